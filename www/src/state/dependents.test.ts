import { expect, test } from "vitest";
import { readFragment, writeFragment } from "../address/fragment";
import { DEFAULTS, NO_CHANGES } from "../address/params";
import { changesBefore, keeping, withDependents } from "./dependents";

const weight = (prefix) => ({ prefix, source: 2, weight: 0.5 });
const prefix = [7, 8];

test.each([
  { attend: [weight([7])] },
  { hide: [3] },
  { off: [{ attention: "cross", layer: 1, head: 0 }] },
  { uniform: true },
  { nocopy: true },
  { zero: true },
  { donor: "ja" },
])("undoing %j undoes a token that was forced after it, also from a link", (change) => {
  const changed = { ...DEFAULTS, ...change };
  const earlier = { prefix: [], tokens: [7] };
  const force = [earlier, { prefix, tokens: [9], after: changesBefore(changed, prefix) }];
  const { params } = readFragment(writeFragment({ ...changed, force }), [DEFAULTS.model]);
  expect(withDependents(params, { word: "other" }).force).toEqual(force);
  expect(withDependents(params, { ...NO_CHANGES, force }).force).toEqual([earlier]);
});

test("a weight at or after a forced token, or on another path, has not led to it", () => {
  const attend = [weight(prefix), weight([7, 8, 9]), weight([6])];
  expect(changesBefore({ ...DEFAULTS, attend }, prefix)).toEqual([]);
});

test("a weight keeps the picked hypothesis first and its own path next, until it is undone", () => {
  const picked = { ...DEFAULTS, beam: 3, hypothesis: [[7, 8, 9]] };
  const set = { ...picked, attend: [weight(prefix)], hypothesis: keeping(picked, prefix) };
  expect(set.hypothesis).toEqual([[7, 8, 9], prefix]);
  expect(keeping(set, prefix)).toEqual(set.hypothesis);
  expect(withDependents(set, { attend: [] }).hypothesis).toEqual(picked.hypothesis);
});
