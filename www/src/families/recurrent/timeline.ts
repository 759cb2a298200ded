// A recurrent model's stops: each encoder cell, the handover, and each phase of each decoder step.

import type { Config } from "../../protocol/engine";
import type { Phase, Stop, Timeline } from "../../trace/timeline";

/** The order of a decoder step. The timeline, the drawing and the inspector all follow it. */
export function phasesOf({ context, attends }: Config): Phase[] {
  if (context !== "attention") return ["update", "predict"];
  return attends === "after" ? ["update", "attend", "predict"] : ["attend", "update", "predict"];
}

/** The inspector's page that shows each phase. */
export const PHASE_PARTS = { attend: "attention", update: "cell", predict: "output" } as const;

export function timelineOf(config: Config, sources: number, outputs: number): Timeline {
  const { layers, bidirectional } = config;
  const phases = phasesOf(config);
  const handover = 1 + sources * (bidirectional ? 2 * layers : 1);

  const encodes = (layer: number, direction: number, source: number): number =>
    bidirectional
      ? 1 + (2 * layer + direction) * sources + (direction ? sources - 1 - source : source)
      : 1 + source;
  const begins = (output: number): number => handover + 1 + output * phases.length;
  const decodes = (phase: Phase, output: number): number =>
    begins(output) + Math.max(0, phases.indexOf(phase));

  const stops: Stop[] = [{ kind: "tokens" }];
  for (let layer = 0; layer < layers; layer++) {
    for (const direction of bidirectional ? [0, 1] : [0]) {
      for (let source = 0; source < sources; source++) {
        stops[encodes(layer, direction, source)] = {
          kind: "encode",
          source,
          layer,
          backward: direction === 1,
        };
      }
    }
  }
  stops.push({ kind: "handover" });
  for (let output = 0; output < outputs; output++) {
    stops.push(...phases.map((kind) => ({ kind, output })));
  }
  return { stops, phases, handover, encodes, begins, decodes };
}
