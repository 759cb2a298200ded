import { diffArrays } from "diff";

/** For each item of two lists, whether it lies outside the longest sequence that they share. */
export function differences<Item>(first: Item[], second: Item[]): [boolean[], boolean[]] {
  const parts = diffArrays(first, second);
  return [
    parts.flatMap(({ added, removed, value }) => (added ? [] : value.map(() => removed))),
    parts.flatMap(({ added, removed, value }) => (removed ? [] : value.map(() => added))),
  ];
}
