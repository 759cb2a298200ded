import { expect, test } from "vitest";
import { NO_CHANGES } from "../../address/params";
import { wordingIn } from "../../language/wording";
import { listChanges } from "./listed";

const chips = (params, changes, { attends = true, kind = "text" } = {}) =>
  listChanges(
    wordingIn("en"),
    { ...NO_CHANGES, ...params },
    {
      abilities: { source: { kind }, changes },
      attends,
      outputs: [],
      sourceLabels: ["a", "b"],
      trace: { info: { card: null, architecture: {} }, spec: { changes: {} } },
    },
  ).map(({ text }) => text);

test.each([
  [{ zero: true }, "zero_handover", "First state zeroed", " (not in this model)"],
  [{ donor: "ja" }, "donor_handover", "First state from “ja”", " (not in this model)"],
  [
    { nocopy: true },
    "no_copying",
    "Copy gate shut, except for the end token",
    " (this model does not copy)",
  ],
])("the chip of %j says so if the model does not take it", (params, kind, text, remark) => {
  expect(chips(params, [kind])).toEqual([text]);
  expect(chips(params, ["forced"])).toEqual([text + remark]);
});

test("a model without attention says why it hides nothing", () => {
  expect(chips({ hide: [1] }, [], { attends: false })).toEqual(["b hidden (no attention here)"]);
});

test("hidden tokens have a chip each, and hidden regions share one", () => {
  expect(chips({ hide: [0, 1] }, ["hidden"])).toEqual(["a hidden", "b hidden"]);
  expect(chips({ hide: [0, 1] }, ["hidden"], { kind: "photo" })).toEqual(["2 regions hidden"]);
});
