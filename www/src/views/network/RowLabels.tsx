// The names of the network's rows. They stay in place while a long sentence scrolls.

import type { JSX } from "preact";
import type { Row, Rows } from "../../layout/rows";
import { memo } from "../figure/hooks";
import type { Hue } from "./parts";

export function gutterWidth(figureWidth: number): number {
  return figureWidth < 560 ? 76 : 90;
}

function symbol(letter: string, index: string, hue: Hue): JSX.Element {
  return (
    <tspan class={`symbol ${hue}`}>
      {letter}
      <tspan class="index" dy={3}>
        {index}
      </tspan>
    </tspan>
  );
}

export const RowLabels = memo(
  ({
    rows,
    width,
    junction,
    changed,
  }: {
    rows: Rows;
    width: number;
    junction: number;
    changed: boolean;
  }) => {
    const narrow = width < 90;
    const x = narrow ? 8 : 14;
    const label = (row: Row | null, name: string, mark?: JSX.Element): JSX.Element | null =>
      row && (
        <text x={x} y={row.middle}>
          {name} {mark}
        </text>
      );
    const side = (hue: Hue, name: string, layers: Row[]): JSX.Element[] =>
      layers.map((row, layer) => (
        <text key={layer} class={`half ${hue}`} x={x} y={row.middle}>
          {layers.length > 1 ? `${narrow ? `${name.slice(0, 3)}.` : name} ${layer + 1}` : name}
        </text>
      ));
    return (
      <svg class="row-labels" width={width} height={rows.height} aria-hidden="true">
        {label(rows.output, "Output", symbol("y", "i", "decoder"))}
        {label(rows.probability, narrow ? "Prob." : "Probability")}
        {label(rows.decoderState, "State", symbol("s", "i", "decoder"))}
        {side("decoder", "Decoder", rows.decoderCells)}
        {label(rows.context, "Context", symbol("c", "i", rows.weights ? "attention" : "encoder"))}
        <text class="aside encoder" x={width - 2} y={junction - 7}>
          {changed ? "first state" : "final states"}
        </text>
        <text class="aside encoder" x={width - 2} y={junction + 7}>
          {changed ? "changed:" : "become"}
        </text>
        {label(rows.weights, "Weight", symbol("α", "ij", "attention"))}
        {label(rows.annotation, "State", symbol("h", "j", "encoder"))}
        {side(
          "encoder",
          "Encoder",
          rows.encoder.map(({ block }) => block),
        )}
        {label(rows.embedding, narrow ? "Embed." : "Embedding")}
        {label(rows.source, "Source", symbol("x", "j", "encoder"))}
      </svg>
    );
  },
);
