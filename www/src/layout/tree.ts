// Where the search tree's nodes go. Each has a slot of its own, so no two labels can collide.

import type { Branch } from "../trace/tree";
import type { Measure } from "./text";

export interface TreeNode {
  branch: Branch;
  label: string;
  /** Its sum, as its parent's plus its token's log-probability. */
  working: string;
  x: number;
  y: number;
  width: number;
  /** The right end of its parent. */
  from: [x: number, y: number];
}

export interface TreeLayout {
  columns: { x: number; width: number; nodes: TreeNode[] }[];
  /** Where the frame is tall enough, a node has its sum on a second line. */
  stacked: boolean;
  nodeHeight: number;
  root: { x: number; y: number; width: number };
  width: number;
  height: number;
}

const NODE_HEIGHT = { single: 22, stacked: 34 };
const HEAD = 24;
const GAP = 26;

/**
 * Gives each node its own slot, in order and near its wish. It is the mean of a pass from the top
 * and one from the bottom.
 */
function packed(wishes: number[], slots: number): number[] {
  const sweep = (order: number[]): number[] => {
    let least = 0;
    return order.map((wish, index) => {
      const slot = Math.min(Math.max(wish, least), slots - (order.length - index));
      least = slot + 1;
      return slot;
    });
  };
  const mirrored = (values: number[]): number[] =>
    values.map((value) => slots - 1 - value).reverse();
  const up = mirrored(sweep(mirrored(wishes)));
  return sweep(wishes).map((down, index) => (down + (up[index] ?? down)) / 2);
}

export function layOutTree(
  rounds: Branch[][],
  available: number,
  labels: Record<"token" | "working" | "pruned", (branch: Branch) => string>,
  measure: Measure,
): TreeLayout {
  const slots = Math.max(1, ...rounds.map((round) => round.length));
  const room = Math.floor((available - HEAD - 4) / slots);
  const stacked = room >= NODE_HEIGHT.stacked + 2;
  const nodeHeight = NODE_HEIGHT[stacked ? "stacked" : "single"];
  const pitch = Math.max(nodeHeight + 2, Math.min(64, room));
  const top = HEAD + Math.max(0, (available - HEAD - slots * pitch) / 2);
  const yOf = (slot: number): number => Math.round(top + (slot + 0.5) * pitch);
  const root = { x: 12, y: yOf((slots - 1) / 2), width: 52 };
  const placed = new Map([[0, { slot: (slots - 1) / 2, end: root.x + root.width }]]);
  let x = root.x + root.width + GAP;

  const columns = rounds.map((round) => {
    const parentOf = ({ node }: Branch): { slot: number; end: number } =>
      placed.get(node.parent) ?? { slot: 0, end: 0 };
    // Children follow their parents' order, so no two edges cross.
    const ordered = round.toSorted((a, b) => parentOf(a).slot - parentOf(b).slot);
    const found = packed(
      ordered.map((branch) => parentOf(branch).slot),
      slots,
    );
    const needs = ordered.map((branch) => {
      const name =
        measure(labels.token(branch), "600 13px") + measure(labels.pruned(branch), "12px") + 8;
      const working = measure(labels.working(branch), "12px");
      return stacked ? Math.max(name, working) : name + working + 4;
    });
    const width = Math.ceil(Math.max(0, ...needs)) + 16;
    const nodes = ordered.map((branch, index): TreeNode => {
      const [parent, slot] = [parentOf(branch), found[index] ?? 0];
      placed.set(branch.node.id, { slot, end: x + width });
      return {
        branch,
        label: labels.token(branch),
        working: labels.working(branch),
        x,
        y: yOf(slot),
        width,
        from: [parent.end, yOf(parent.slot)],
      };
    });
    const column = { x, width, nodes };
    x += width + GAP;
    return column;
  });
  return {
    columns,
    stacked,
    nodeHeight,
    root,
    width: x - GAP + 12,
    height: Math.max(available, HEAD + slots * pitch + 4),
  };
}
