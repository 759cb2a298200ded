import { expect, test } from "vitest";
import { DEFAULTS } from "../address/params";
import { wordingIn } from "../language/wording";
import { hasDefaultAttention } from "./attention";
import { describeSettings, recipeOf } from "./settings";

const EVERY = ["initial", "attention"].flatMap((context) =>
  ["additive", "dot", "general"].flatMap((score) =>
    ["before", "after"].flatMap((attends) =>
      [false, true].map((input_feeding) => ({
        ...DEFAULTS,
        context,
        score,
        attends,
        input_feeding,
      })),
    ),
  ),
);
const label = (settings) => describeSettings(wordingIn("en"), settings);

test("two runs have the same label exactly if they train the same model", () => {
  const labels = EVERY.map(label);
  const models = EVERY.map((settings) => JSON.stringify(recipeOf(settings).model));
  expect(labels.map((each) => labels.indexOf(each))).toEqual(
    models.map((each) => models.indexOf(each)),
  );
  // One without attention, three in Bahdanau's order, and six in Luong's.
  expect(new Set(models).size).toBe(10);
});

test("a run that was stored without the options has the default attention", () => {
  const { score: _, attends: __, input_feeding: ___, ...stored } = DEFAULTS;
  expect([label(stored), hasDefaultAttention(stored)]).toEqual([label(DEFAULTS), true]);
});
