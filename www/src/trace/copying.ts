// Which outputs were copied, and from where.

import type { Output } from "./hypotheses";

/**
 * The source position that an output was copied from. It counts as copied when the source gave it
 * more probability than the vocabulary did. Of several equal tokens, the most attended is taken.
 */
export function copiedFrom(
  source: { id: number }[],
  { node, weights }: Output,
): number | undefined {
  const { id, mixture } = node.token;
  if (!mixture || !weights || mixture.copied <= mixture.generated) return undefined;
  const own = weights.map((weight, j) => (source[j]?.id === id ? weight : 0));
  return own.indexOf(Math.max(...own));
}
