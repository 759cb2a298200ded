// The stops of a run, in the order of computation.

import type { Config } from "../protocol/engine";

export type Phase = "attend" | "update" | "predict";

export type Stop =
  | { kind: "tokens" }
  /** A one-way encoder does all its layers at one stop; `layer` is then the top one. */
  | { kind: "encode"; source: number; layer: number; backward: boolean }
  | { kind: "handover" }
  | { kind: Phase; output: number };

export interface Timeline {
  stops: Stop[];
  handover: number;
  /** The stop at which an encoder cell computes. `direction` is 0 forward, 1 backward. */
  encodes(layer: number, direction: number, source: number): number;
  /** The stop of a phase. Without attention, "attend" falls together with "update". */
  decodes(phase: Phase, output: number): number;
}

export function timelineOf(config: Config, sources: number, outputs: number): Timeline {
  const { layers, bidirectional } = config;
  const phases: Phase[] =
    config.context === "attention" ? ["attend", "update", "predict"] : ["update", "predict"];
  const handover = 1 + sources * (bidirectional ? 2 * layers : 1);

  const encodes = (layer: number, direction: number, source: number): number =>
    bidirectional
      ? 1 + (2 * layer + direction) * sources + (direction ? sources - 1 - source : source)
      : 1 + source;
  const decodes = (phase: Phase, output: number): number =>
    handover + 1 + output * phases.length + Math.max(0, phases.indexOf(phase));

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
  return { stops, handover, encodes, decodes };
}

export type Tense = "past" | "now" | "future";

export function tense(stop: number, cursor: number): Tense {
  if (stop === cursor) return "now";
  return stop < cursor ? "past" : "future";
}
