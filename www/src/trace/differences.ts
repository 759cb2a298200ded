import { diffArrays } from "diff";

/** For each of `ours`, whether it lies outside the longest run of items shared with `theirs`. */
export function differing<Item>(ours: Item[], theirs: Item[]): boolean[] {
  return diffArrays(theirs, ours).flatMap((part) =>
    part.removed ? [] : part.value.map(() => part.added),
  );
}
