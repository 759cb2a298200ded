import { expect, test } from "vitest";
import { timelineOf } from "../families/recurrent/timeline";

const spell = (stop) =>
  stop.kind === "encode" ? `${stop.layer}${stop.backward ? "←" : "→"}${stop.source}` : stop.kind;

test("a one-way encoder has a stop for each token, and no attention has no attend stop", () => {
  const { stops } = timelineOf({ layers: 2, bidirectional: false, context: "fixed" }, 2, 2);
  expect(stops.map(spell).join(" ")).toBe("tokens 1→0 1→1 handover update predict update predict");
});

test("a two-way encoder goes layer by layer, forward and then backward", () => {
  const { stops } = timelineOf({ layers: 2, bidirectional: true, context: "attention" }, 2, 1);
  expect(stops.map(spell).join(" ")).toBe(
    "tokens 0→0 0→1 0←1 0←0 1→0 1→1 1←1 1←0 handover attend update predict",
  );
});

test("each phase is found at the stop that has it", () => {
  const { stops, phases, begins, decodes } = timelineOf({ layers: 1, context: "attention" }, 2, 2);
  expect(phases.map((phase) => stops[decodes(phase, 1)])).toEqual(
    phases.map((kind) => ({ kind, output: 1 })),
  );
  expect(stops[begins(1) - 1]).toEqual({ kind: "predict", output: 0 });
});

test("in Luong's order, a step updates before it attends", () => {
  const { stops } = timelineOf({ layers: 1, context: "attention", attends: "after" }, 1, 1);
  expect(stops.map(spell).join(" ")).toBe("tokens 0→0 handover update attend predict");
});
