// What the decoder gets from the encoder.

import type { Scene } from "../../trace/scene";
import { joined } from "./cells";
import { designOf } from "./design";

/** The parts of the one vector through which a model without attention passes the whole sentence. */
export function summaryParts(scene: Scene): Float32Array[] {
  const { trace } = scene;
  const [forward, backward] = trace.encoding.cells.at(-1) ?? [];
  const parts =
    designOf(scene).context.kind === "fixed"
      ? [forward?.at(-1)?.state, backward?.[0]?.state]
      : trace.encoding.handover.flatMap((layer) => [layer.state, layer.cell_state]);
  return parts.flatMap((values) => values ?? []);
}

export function passed(scene: Scene): Float32Array[] {
  return scene.attends
    ? scene.trace.encoding.annotations.slice(0, scene.frame.padding)
    : [Float32Array.from(joined(summaryParts(scene)))];
}
