import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { upToDate } from "./older";

const FIRST = JSON.parse(readFileSync("tests/compatibility/0.1.0/run.json", "utf8"));

test("a run of format 1 keeps its curves and files, and gets the later settings' defaults", () => {
  const { unrolled_run, opened, ...kept } = FIRST;
  const run = upToDate(FIRST);
  expect(run).toMatchObject({ ...kept, unrolled_run: 3, checkpoint: null, ownPairs: null });
  expect(run.line).toBe(FIRST.number - 1);
  expect(run.settings).toMatchObject({ score: "additive", attends: "before" });
  expect(run.recipe.model).toMatchObject({ cell: "gru", embedding: 16, hidden: 16 });
  expect(run.opened).toEqual([{ name: opened[0].name, bytes: opened[0].bytes }]);
});

test("a run of format 2 keeps its own recipe, checkpoint and claim", () => {
  const own = { recipe: { rate: 1 }, checkpoint: { update: 3 }, claim: "a", ownPairs: {} };
  const { recipe, checkpoint, claim, ownPairs } = upToDate({ ...FIRST, unrolled_run: 2, ...own });
  expect({ recipe, checkpoint, claim, ownPairs }).toEqual(own);
});

test("today's run is left as it is, and a later release's is not read", () => {
  const run = { ...FIRST, unrolled_run: 3 };
  expect(upToDate(run)).toBe(run);
  expect(upToDate({ ...FIRST, unrolled_run: 4 })).toBeUndefined();
});
