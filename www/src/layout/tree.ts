// Where the search tree's nodes go. Each has a slot of its own, so no two labels can collide.

import type { Candidate } from "../protocol/engine";
import type { Branch } from "../trace/tree";
import type { Measure } from "./text";

export interface TreeNode {
  branch: Branch;
  label: string;
  x: number;
  y: number;
  width: number;
  /** The right end of its parent. */
  from: [x: number, y: number];
}

export interface TreeLayout {
  columns: { x: number; width: number; nodes: TreeNode[] }[];
  root: { x: number; y: number; width: number };
  width: number;
  height: number;
}

export const NODE_HEIGHT = 22;
const HEAD = 24;
const GAP = 26;

/** What follows the token of a hypothesis that was pruned in this round. */
export function prunedMark(round: number): string {
  return ` ×${round + 1}`;
}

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
  labels: { token(token: Candidate): string; sum(sum: number): string },
  measure: Measure,
): TreeLayout {
  const slots = Math.max(1, ...rounds.map((round) => round.length));
  const pitch = Math.max(NODE_HEIGHT + 3, Math.min(36, Math.floor((available - HEAD) / slots)));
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
    const needs = ordered.map(
      ({ node, round, prunedIn }) =>
        measure(labels.token(node.token), "600 13px") +
        (prunedIn === null || prunedIn === round ? 0 : measure(prunedMark(prunedIn), "12px")) +
        measure(labels.sum(node.sum), "12px"),
    );
    const width = Math.ceil(Math.max(0, ...needs)) + 22;
    const nodes = ordered.map((branch, index): TreeNode => {
      const [parent, slot] = [parentOf(branch), found[index] ?? 0];
      placed.set(branch.node.id, { slot, end: x + width });
      return {
        branch,
        label: labels.token(branch.node.token),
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
    root,
    width: x - GAP + 12,
    height: Math.max(available, HEAD + slots * pitch + 4),
  };
}
