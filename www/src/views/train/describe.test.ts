import { expect, test } from "vitest";
import { DEFAULTS } from "../../address/params";
import { wordingIn } from "../../language/wording";
import { upToDate } from "../../train/older";
import { labelOf } from "../../train/pairs";
import { LINE_STYLES } from "../../train/run";
import { recipeOf, settingsOf } from "../../train/settings";
import { describeTraining } from "./describe";
import { lineStyle } from "./line-styles";

const t = wordingIn("en");

function label(changes, ownPairs = null) {
  const settings = settingsOf({ ...DEFAULTS, ...changes });
  return describeTraining(t, { settings, recipe: recipeOf(settings), ownPairs });
}

test("runs on different pairs, or with different tokens or attention, have different labels", () => {
  const own = (target, files = []) => labelOf({ files }, [["ja", target]]);
  const labels = [
    label({ task: "own" }, own("yes")),
    label({ task: "own" }, own("yep")),
    label({ task: "own" }, own("yes", [{ name: "a.tsv" }])),
    label({ task: "own" }, own("yep", [{ name: "a.tsv" }])),
    label({ task: "own", tokens: "words" }, own("yes")),
    label({ task: "own", attends: "after" }, own("yes")),
  ];
  expect(new Set(labels).size).toBe(labels.length);
  expect(labels[2]).toMatch(/^a\.tsv #[0-9a-f]{6}, word pieces, GRU 1 × 32/);
});

test("a run in format 1 says how it differs from today's, and what its pairs were like", () => {
  const { score, attends, input_feeding, ...settings } = settingsOf(DEFAULTS);
  const old = { unrolled_run: 1, facts: { pairs: 9, held_out: 1 }, samples: [{ source: "ja" }] };
  const describe = (task) =>
    describeTraining(t, upToDate({ ...old, opened: [], settings: { ...settings, task } }));
  expect(describe("digits")).toBe(label({}));
  expect(describe("numbers")).toBe(`${label({ task: "numbers" })}, embedding 16`);
  expect(describe("own")).toContain("10 pairs such as “ja”");
});

test("no two lines of a chart have the same style", () => {
  const styles = Array.from({ length: LINE_STYLES }, (_, index) => lineStyle(index));
  expect(new Set(styles).size).toBe(25);
});
