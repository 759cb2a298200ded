/** A source token, an output token, or the weight between the two. Both count from 0. */
export interface Place {
  source?: number;
  output?: number;
}

/** A pin that the cursor has `passed` keeps its inspector open, and lights nothing. */
export interface Pin extends Place {
  passed?: true;
}

export function samePlace(a: Place | null, b: Place | null): boolean {
  return a?.source === b?.source && a?.output === b?.output;
}
