// The search as a tree: what each hypothesis is, and what had become of it by a given round.

import type { Node } from "../protocol/engine";
import type { LiveTrace } from "./trace";

export interface Branch {
  node: Node;
  /** The round that made it, from 0. */
  round: number;
  /** The round in which it, or the last of its descendants, left the beam; `null` if one stayed. */
  prunedIn: number | null;
}

/** By round. */
export function branchesOf({ rounds }: LiveTrace): Branch[][] {
  const branches = rounds.map(({ nodes }, round) =>
    nodes.map((node): Branch => ({ node, round, prunedIn: round })),
  );
  const byId = new Map(branches.flat().map((branch) => [branch.node.id, branch]));
  rounds.forEach(({ beam }, round) => {
    const next = round + 1 < rounds.length ? round + 1 : null;
    for (const id of beam) {
      for (
        let held = byId.get(id);
        held && held.prunedIn !== next;
        held = byId.get(held.node.parent)
      ) {
        held.prunedIn = next;
      }
    }
  });
  return branches;
}

export type Standing = "kept" | "finished" | "missed" | "dropped";

/**
 * A "missed" node never entered the beam. A "dropped" one did, but all its descendants have left
 * it.
 */
export function standing({ node, prunedIn }: Branch, round: number): Standing {
  if (node.fate === "pruned") return "missed";
  if (prunedIn !== null && prunedIn <= round) return "dropped";
  return node.fate === "alive" ? "kept" : "finished";
}
