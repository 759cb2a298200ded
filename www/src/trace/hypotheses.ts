// The hypotheses of a trace: the best one, and the path to any.

import type { Node, Step } from "../protocol/engine";
import type { PartialTrace } from "./trace";

/**
 * One output position of a hypothesis: the decoder's step, and the token that was taken from it.
 */
export interface Output {
  step: Step;
  node: Node;
  /** The attention weights that made the context: those applied, or else those computed. */
  weights: Float32Array | undefined;
}

/** The node of the best hypothesis so far. */
export function leader(trace: PartialTrace): number {
  return trace.ranking?.[0]?.node ?? trace.rounds.at(-1)?.beam[0] ?? 0;
}

/** The outputs that lead to a node. */
export function pathTo(trace: PartialTrace, last: number): Output[] {
  const path: Output[] = [];
  let id = last;
  for (const round of trace.rounds.toReversed()) {
    const node = round.nodes.find((each) => each.id === id);
    const step = node && round.steps.find((each) => each.node === node.parent);
    if (!node || !step) continue;
    path.push({ step, node, weights: step.attention?.applied ?? step.attention?.weights });
    id = node.parent;
  }
  return path.reverse();
}

export function idsOf(outputs: Output[]): number[] {
  return outputs.map(({ node }) => node.token.id);
}

export function startsWith(ids: number[], prefix: number[]): boolean {
  return prefix.every((id, index) => ids[index] === id);
}

/**
 * The best hypothesis that starts with `prefix`: one of the final beam if there is one, and else
 * the one that lasted longest. Where none starts so, it is the leader.
 */
export function bestAfter(trace: PartialTrace, prefix: number[]): number {
  if (prefix.length === 0) return leader(trace);
  let family = [0];
  let longest: number | undefined;
  trace.rounds.forEach(({ nodes }, round) => {
    const fits = (node: Node): boolean =>
      family.includes(node.parent) && (prefix[round] ?? node.token.id) === node.token.id;
    // After the prefix, only tokens that entered the beam are followed.
    family = nodes
      .filter((node) => fits(node) && (round < prefix.length || node.fate !== "pruned"))
      .map(({ id }) => id);
    if (round + 1 >= prefix.length) longest = family[0] ?? longest;
  });
  return (
    trace.ranking?.find(({ ids }) => startsWith(ids, prefix))?.node ?? longest ?? leader(trace)
  );
}

/** The index of the largest value. */
export function peak(values: Float32Array): number {
  return values.indexOf(Math.max(...values));
}
