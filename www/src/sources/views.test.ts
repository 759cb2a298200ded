import { expect, test } from "vitest";
import { sourceViewOf } from "./views";

const sceneOf = (card, more = {}) => ({
  abilities: { source: { kind: "text" } },
  trace: { info: { card, architecture: {} }, spec: { text: "a" } },
  ...more,
});

test.each([
  [{ languages: ["de", "en"] }, {}, "The whole translation."],
  [{ name: "headlines-gru" }, {}, "The whole output."],
  [null, { picked: { rank: 2 } }, "The whole translation."],
  [null, { picked: { rank: null } }, "An unfinished output."],
  [null, { stopped: "loop" }, "An unfinished output."],
])("the output of %j with %j is captioned “%s”", (card, more, heading) => {
  expect(sourceViewOf(sceneOf(card, more)).whole).toBe(heading);
});

test("T5's output is a translation only if its text asks for one", () => {
  const info = { card: null, architecture: { layer: { style: { form: "t5" } } } };
  const headingOf = (text) =>
    sourceViewOf(sceneOf(null, { trace: { info, spec: { text } } })).whole;
  expect(["summarize: a", "translate English to German: a"].map(headingOf)).toEqual([
    "The whole output.",
    "The whole translation.",
  ]);
});
