import { expect, test } from "vitest";
import { timelineOf } from "./timeline";

const [PLAIN, BAHDANAU] = [
  ["update", "predict"],
  ["attend", "update", "predict"],
];
const passesOf = (layers, ...orders) =>
  layers.flatMap((layer) => orders.map((order) => ({ layer, order })));
const spell = ({ kind, layer, backward, source }) =>
  kind !== "encode"
    ? kind
    : source === undefined
      ? layer
      : `${layer}${backward ? "←" : "→"}${source}`;
const spelled = (passes, phases, outputs) =>
  timelineOf({ passes, phases }, 2, outputs).stops.map(spell).join(" ");

test("a one-way encoder has a stop for each token, and no attention has no attend stop", () => {
  expect(spelled(passesOf([1], "forward"), PLAIN, 2)).toBe(
    "tokens 1→0 1→1 handover update predict update predict",
  );
});

test("a two-way encoder goes layer by layer, forward and then backward", () => {
  expect(spelled(passesOf([0, 1], "forward", "backward"), BAHDANAU, 1)).toBe(
    "tokens 0→0 0→1 0←1 0←0 1→0 1→1 1←1 1←0 handover attend update predict",
  );
});

test("a pass over all positions at once has one stop, and a step keeps its phases' order", () => {
  expect(spelled(passesOf([0, 1], "at_once"), ["update", "attend", "predict"], 1)).toBe(
    "tokens 0 1 handover update attend predict",
  );
});

test.each([
  ["a lower layer of a one-way encoder", passesOf([1], "forward"), [0, 0, 1], "1→1"],
  ["what lies under the first layer", passesOf([0, 1], "at_once"), [-1, 0, 1], "tokens"],
  ["a backward cell", passesOf([0, 1], "forward", "backward"), [1, 1, 0], "1←0"],
  ["a position of a Transformer's layer", passesOf([0, 1, 2], "at_once"), [1, 0, 1], 1],
])("%s is found at the stop that computes it", (_, passes, cell, expected) => {
  const { stops, encodes } = timelineOf({ passes, phases: PLAIN }, 2, 0);
  expect(spell(stops[encodes(...cell)])).toBe(expected);
});

test("each phase is found at the stop that has it", () => {
  const { stops, phases, begins, decodes } = timelineOf(
    { passes: passesOf([0], "forward"), phases: BAHDANAU },
    2,
    2,
  );
  expect(phases.map((phase) => stops[decodes(phase, 1)])).toEqual(
    phases.map((kind) => ({ kind, output: 1 })),
  );
  expect(stops[begins(1) - 1]).toEqual({ kind: "predict", output: 0 });
});
