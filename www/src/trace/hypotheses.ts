// The hypotheses of a trace: the best one, and the path to any.

import type { Node, Step } from "../protocol/engine";
import type { Weights } from "./heads";
import type { LiveTrace, PartialTrace } from "./trace";

/**
 * One output position of a hypothesis: the decoder's step, and the token that was taken from it.
 */
export interface Output extends Weights {
  step: Step;
  node: Node;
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
    const { weights, applied } = step.attention ?? {};
    path.push({ step, node, ...(applied ? { weights: applied, computed: weights } : { weights }) });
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
 * the one that lasted longest.
 */
function bestAfter(trace: PartialTrace, prefix: number[]): number | undefined {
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
  return trace.ranking?.find(({ ids }) => startsWith(ids, prefix))?.node ?? longest;
}

/** The best hypothesis with the first of `prefixes` that any has, or else the leader. */
export function bestOf(trace: PartialTrace, prefixes: number[][]): number {
  const found = prefixes.map((prefix) => bestAfter(trace, prefix));
  return found.find((node) => node !== undefined) ?? leader(trace);
}

/** The prefixes that show the hypothesis through `node`. The winner needs none. */
export function prefixesFor(trace: PartialTrace, node: number): number[][] {
  const ids = idsOf(pathTo(trace, node));
  return bestAfter(trace, ids) === leader(trace) ? [] : [ids];
}

/** A hypothesis of a finished search that is not its winner. */
export interface Picked {
  node: number;
  ids: number[];
  /** Its place in the final ranking, from 1, or `null` if it was pruned. */
  rank: number | null;
  text: string;
}

/** The hypothesis that ends in `node`, unless it is the winner or the search is still going. */
export function pickedAt(trace: LiveTrace, node: number): Picked | null {
  if (!trace.ranking || node === leader(trace)) return null;
  const outputs = pathTo(trace, node);
  const place = trace.ranking.findIndex((outcome) => outcome.node === node);
  // The engine writes out only the final beam, so a pruned hypothesis is its tokens in a row.
  const { end } = trace.info.abilities.target.specials;
  const tokens = outputs.flatMap(({ node: { token } }) => (token.id === end ? [] : token.text));
  const joined = tokens.join(trace.info.marks_words[1] ? "" : " ").replace(/[▁ ]+/g, " ");
  const text = trace.ranking[place]?.text ?? joined.trim();
  return { node, ids: idsOf(outputs), rank: place < 0 ? null : place + 1, text };
}

/** The index of the largest value. */
export function peak(values: Float32Array): number {
  return values.indexOf(Math.max(...values));
}
