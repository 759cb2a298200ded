// The heights of the unrolled network's rows. Data flows upward, so the output is at the top.

import { type Row, row } from "../../../layout/row";
import type { Model } from "../../family";
import { designOf, luongOf } from "../design";

export interface Rows {
  /** Only where the outputs have glosses. */
  outputGloss: Row | null;
  output: Row;
  probability: Row;
  /** Only a model that attends after its update has an attentional state. */
  attentional: Row | null;
  decoderState: Row;
  /** By layer. */
  decoderCells: Row[];
  /** The row of the line that feeds an output back into the decoder. */
  loop: Row;
  /** Below the cells if they read it, and else above the state that chooses it. */
  context: Row | null;
  /** Between the two halves: attention's lines, or the one vector that replaces them. */
  band: Row;
  weights: Row | null;
  scores: Row | null;
  annotation: Row;
  /** For each layer: its background block, and a row of cells for each direction. */
  encoder: { block: Row; cells: Row[] }[];
  embedding: Row;
  source: Row;
  gloss: Row;
  height: number;
}

const STRIP = 12;

/** `spacing` multiplies the gaps between rows, and `extra` is added to the band's height. */
function stack(model: Model, glossed: boolean, spacing: number, extra: number): Rows {
  const design = designOf(model);
  let y = 0;
  const next = (gap: number, height: number): Row => {
    const placed = row(Math.round(y + gap * spacing), height);
    y = placed.bottom;
    return placed;
  };
  const fromTop = <Item>(count: number, place: (first: boolean) => Item): Item[] =>
    Array.from({ length: count }, (_, index) => place(index === 0)).reverse();

  const attends = design.context.kind === "attention";
  const outputGloss = glossed ? next(2, 18) : null;
  const output = next(glossed ? 0 : 8, 26);
  const probability = next(4, 20);
  const luong = luongOf(model);
  const attentional = luong ? next(11, STRIP) : null;
  const contextAbove = luong ? next(11, STRIP) : null;
  const decoderState = next(luong ? 16 : 12, STRIP);
  const decoderCells = fromTop(design.layers, () => next(12, 26));
  const loop = next(6, luong?.input_feeding ? 18 : 14);
  const context = design.context.kind === "initial" ? null : (contextAbove ?? next(4, STRIP));
  const band = next(0, (attends ? 44 : 76) + extra);
  const weights = attends ? next(0, 22) : null;
  const scores = attends ? next(5, 16) : null;
  const annotation = next(attends ? 5 : 0, STRIP);
  const encoder = fromTop(design.layers, (first) => {
    const top = next(first ? 7 : 4, 0).top;
    const cells = fromTop(design.bidirectional ? 2 : 1, () => next(5, 22));
    return { block: row(top, next(5, 0).top - top), cells };
  });
  const embedding = next(7, STRIP);
  const source = next(8, 26);
  const gloss = next(0, 22);
  const height = next(2, 0).top;
  return {
    outputGloss,
    output,
    probability,
    attentional,
    decoderState,
    decoderCells,
    loop,
    context,
    band,
    weights,
    scores,
    annotation,
    encoder,
    embedding,
    source,
    gloss,
    height,
  };
}

/** Fills the `available` height. If a deep model needs more, the diagram scrolls. */
export function rowsFor(model: Model, glossed: boolean, available: number): Rows {
  const tight = stack(model, glossed, 1, 0).height;
  const spare = Math.max(0, available - tight);
  const gaps = stack(model, glossed, 2, 0).height - tight;
  const spacing = 1 + Math.min(1.2, (0.5 * spare) / gaps);
  return stack(
    model,
    glossed,
    spacing,
    Math.max(0, Math.floor(available - stack(model, glossed, spacing, 0).height)),
  );
}
