// A Transformer's stops: each layer of the encoder, the handover, and three phases of each step.

import type { Config } from "../../protocol/engine";
import type { Phase, Stop, Timeline } from "../../trace/timeline";

/** Self-attention, cross-attention, and the feed-forward network with the output layer. */
const PHASES: Phase[] = ["update", "attend", "predict"];

export function timelineOf({ layers }: Config, _sources: number, outputs: number): Timeline {
  const handover = 1 + layers;
  const begins = (output: number): number => handover + 1 + output * PHASES.length;
  const stops: Stop[] = [
    { kind: "tokens" },
    ...Array.from({ length: layers }, (_, layer): Stop => ({ kind: "encode", layer })),
    { kind: "handover" },
    ...Array.from({ length: outputs }, (_, output) =>
      PHASES.map((kind) => ({ kind, output })),
    ).flat(),
  ];
  return {
    stops,
    phases: PHASES,
    handover,
    encodes: (layer) => 1 + layer,
    begins,
    decodes: (phase, output) => begins(output) + PHASES.indexOf(phase),
  };
}
