// The values that each of the network's strips shows, and the stop at which they appear.

import { type Row, row } from "../../../layout/row";
import type { Scene } from "../../../trace/scene";
import { designOf } from "../design";
import { summaryParts } from "../passed";
import type { NetworkLayout } from "./network";

export type VectorKind =
  "embedding" | "annotation" | "context" | "state" | "attentional" | "bottleneck";

export interface Strip {
  kind: VectorKind;
  /** The source or output position. */
  index: number;
  left: number;
  width: number;
  /** The parts stand side by side in equal widths. Each shows its first units. */
  parts: { values: Float32Array; stop: number }[];
}

export interface StripRow {
  row: Row;
  strips: Strip[];
}

/** The strip of the one vector that a model without attention passes on. */
export function bottleneckOf(scene: Scene, layout: NetworkLayout): StripRow | null {
  const { timeline } = scene;
  if (scene.attends) return null;
  const parts = summaryParts(scene).map((values) => ({ values, stop: timeline.handover }));
  const width = 96;
  const centre = Math.round(
    (layout.encoder.left + Math.min(layout.encoder.right, layout.viewport)) / 2,
  );
  const { band } = layout.rows;
  const top =
    Math.round(band.top + band.height * (designOf(scene).context.kind === "fixed" ? 0.5 : 0.3)) - 8;
  return {
    row: row(top, 16),
    strips: [{ kind: "bottleneck", index: 0, left: centre - width / 2, width, parts }],
  };
}

export function stripRows(scene: Scene, layout: NetworkLayout): StripRow[] {
  const { trace, outputs, timeline } = scene;
  const { rows, encoder, decoder, strip: width } = layout;
  const along = (
    side: typeof encoder,
    kind: VectorKind,
    parts: (index: number) => [Float32Array | null | undefined, number][],
  ): Strip[] =>
    side.columns.map(({ x }, index) => ({
      kind,
      index,
      left: x - width / 2,
      width,
      parts: parts(index).flatMap(([values, stop]) => (values ? [{ values, stop }] : [])),
    }));
  const top = designOf(scene).layers - 1;
  const sweeps = trace.encoding.cells[top] ?? [];
  const contexts = along(decoder, "context", (i) => [
    [outputs[i]?.step.context, timeline.decodes("attend", i)],
  ]);
  return [
    {
      row: rows.embedding,
      strips: along(encoder, "embedding", (j) => [
        [trace.encoding.tokens[j]?.embedding, timeline.encodes(0, 0, j)],
      ]),
    },
    {
      row: rows.annotation,
      strips: along(encoder, "annotation", (j) =>
        sweeps.map((sweep, direction) => [sweep[j]?.state, timeline.encodes(top, direction, j)]),
      ),
    },
    bottleneckOf(scene, layout),
    rows.context && {
      row: rows.context,
      strips: contexts.map((strip) => byDirection(strip, sweeps.length)),
    },
    {
      row: rows.decoderState,
      strips: along(decoder, "state", (i) => [
        [outputs[i]?.step.cells[top]?.state, timeline.decodes("update", i)],
      ]),
    },
    rows.attentional && {
      row: rows.attentional,
      strips: along(decoder, "attentional", (i) => [
        [outputs[i]?.step.attentional, timeline.decodes("predict", i)],
      ]),
    },
  ].filter((found) => found !== null);
}

/** A context shows the same units as the states that it is made of. */
function byDirection(strip: Strip, directions: number): Strip {
  const parts = strip.parts.flatMap(({ values, stop }) => {
    const size = values.length / directions;
    return Array.from({ length: directions }, (_, part) => ({
      values: values.subarray(part * size, (part + 1) * size),
      stop,
    }));
  });
  return { ...strip, parts };
}
