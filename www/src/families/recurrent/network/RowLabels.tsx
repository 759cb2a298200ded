// The names of the network's rows. They stay in place while a long sentence scrolls.

import type { JSX } from "preact";
import type { Row } from "../../../layout/row";
import { useWording } from "../../../state/context";
import { memo } from "../../../widgets/hooks";
import type { Hue, NetworkPart } from "../../../widgets/shapes";
import type { Rows } from "../layout/rows";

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
    const t = useWording();
    const narrow = width < 90;
    const x = narrow ? 8 : 14;
    const label = (
      part: NetworkPart,
      row: Row | null,
      name: string,
      mark?: JSX.Element,
    ): JSX.Element | null =>
      row && (
        <text x={x} y={row.middle} data-part={part}>
          {name} {mark}
        </text>
      );
    const side = (hue: Hue, [name, short]: [string, string], layers: Row[]): JSX.Element[] =>
      layers.map((row, layer) => (
        <text key={layer} class={`half ${hue}`} data-part={hue} x={x} y={row.middle}>
          {layers.length > 1 ? `${narrow ? short : name} ${layer + 1}` : name}
        </text>
      ));
    return (
      <svg class="row-labels" width={width} height={rows.height} aria-hidden="true">
        {label("output", rows.output, t("Output"), symbol("y", "i", "decoder"))}
        {label("probability", rows.probability, narrow ? t("Prob.") : t("Probability"))}
        {label(
          "state",
          rows.attentional,
          narrow ? t("Attn.") : t("Attn. state"),
          symbol("s̃", "i", "decoder"),
        )}
        {label("state", rows.decoderState, t("State"), symbol("s", "i", "decoder"))}
        {side("decoder", [t("Decoder"), t("Dec.")], rows.decoderCells)}
        {label(
          "context",
          rows.context,
          t("Context"),
          symbol("c", "i", rows.weights ? "attention" : "encoder"),
        )}
        <text class="aside encoder" data-part="handover" x={width - 2} y={junction - 7}>
          {changed ? t("first state") : t("final states")}
        </text>
        <text class="aside encoder" data-part="handover" x={width - 2} y={junction + 7}>
          {changed ? t("changed:") : t("become")}
        </text>
        {label("weights", rows.weights, t("Weight"), symbol("α", "ij", "attention"))}
        {label("annotation", rows.annotation, t("State"), symbol("h", "j", "encoder"))}
        {side(
          "encoder",
          [t("Encoder"), t("Enc.")],
          rows.encoder.map(({ block }) => block),
        )}
        {label("embedding", rows.embedding, narrow ? t("Embed.") : t("Embedding"))}
        {label("source", rows.source, t("Source"), symbol("x", "j", "encoder"))}
      </svg>
    );
  },
);
