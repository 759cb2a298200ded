/** A source token, an output token, or the weight between the two. Both count from 0. */
export interface Place {
  source?: number;
  output?: number;
}

export function samePlace(a: Place | null, b: Place | null): boolean {
  return a?.source === b?.source && a?.output === b?.output;
}
