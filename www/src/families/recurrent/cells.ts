// One cell of a scene, with what went into it.

import type { CellRecord, Side } from "../../protocol/engine";
import type { Place } from "../../trace/place";
import type { Scene } from "../../trace/scene";
import { designOf, luongOf } from "./design";

export interface CellView {
  side: Side;
  layer: number;
  direction: number;
  /** Its source or output position. */
  index: number;
  record: CellRecord;
  previous: CellRecord;
  /**
   * What it read besides its state, in order. "below" is the layer below, which may have two
   * directions.
   */
  inputs: {
    from: "embedding" | "context" | "attentional" | "below" | "below→" | "below←";
    values: Float32Array;
  }[];
  /** The same layer and direction at every position. */
  along: CellRecord[];
}

export function joined(parts: Float32Array[]): number[] {
  return parts.flatMap((part) => [...part]);
}

/** A layer or direction that the model lacks gives the nearest that it has. */
export function cellAt(
  scene: Scene,
  place: Place,
  wantedLayer: number,
  wantedDirection: number,
): CellView | undefined {
  const { outputs } = scene;
  const { layers, hidden, bidirectional } = designOf(scene);
  const { cells, tokens, handover } = scene.trace.encoding;
  const layer = Math.min(wantedLayer, layers - 1);
  const named = (
    from: CellView["inputs"][number]["from"],
    values: Float32Array | null | undefined,
  ): CellView["inputs"] => (values ? [{ from, values }] : []);

  if (place.output !== undefined) {
    const index = place.output;
    const along = outputs.flatMap(({ step }) => step.cells[layer] ?? []);
    const [step, record, previous] = [
      outputs[index]?.step,
      along[index],
      along[index - 1] ?? handover[layer],
    ];
    if (!step || !record || !previous) return undefined;
    const beside = luongOf(scene)
      ? named("attentional", step.input_feed)
      : named("context", step.context);
    const inputs =
      layer > 0
        ? named("below", step.cells[layer - 1]?.state)
        : [...named("embedding", step.embedding), ...beside];
    return { side: "decoder", layer, direction: 0, index, record, previous, inputs, along };
  }

  const index = place.source ?? 0;
  const direction = bidirectional ? wantedDirection : 0;
  const along = cells[layer]?.[direction] ?? [];
  const record = along[index];
  if (!record) return undefined;
  const zeros = new Float32Array(hidden);
  const previous = along[direction ? index + 1 : index - 1] ?? {
    state: zeros,
    cell_state: record.cell_state && zeros,
    gates: [],
  };
  const below = (cells[layer - 1] ?? []).flatMap((sweep, way) =>
    named(bidirectional ? (way ? "below←" : "below→") : "below", sweep[index]?.state),
  );
  const inputs = layer > 0 ? below : named("embedding", tokens[index]?.embedding);
  return { side: "encoder", layer, direction, index, record, previous, inputs, along };
}
