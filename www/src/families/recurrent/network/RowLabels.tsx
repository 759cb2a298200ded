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
        {rows.decoderCells.map((row, layer, { length }) => (
          <text key={layer} class="half decoder" data-part="decoder" x={x} y={row.middle}>
            {length > 1 ? `${narrow ? t("Dec.") : t("Decoder")} ${layer + 1}` : t("Decoder")}
          </text>
        ))}
        {label(
          "context",
          rows.context,
          t("Context"),
          symbol("c", "i", rows.weights ? "attention" : "encoder"),
        )}
        <text class="aside encoder" data-part="handover" x={width - 2} y={junction}>
          {changed ? t("Changed") : t("Handover")}
        </text>
        {label("weights", rows.weights, t("Weight"), symbol("α", "ij", "attention"))}
        {label("scores", rows.scores, t("Score"), symbol("e", "ij", "attention"))}
        {label("annotation", rows.annotation, t("State"), symbol("h", "j", "encoder"))}
        {rows.encoder.flatMap(({ cells }, layer, { length }) =>
          cells.map((row, direction) => (
            <text
              key={`${layer} ${direction}`}
              class="half encoder"
              data-part="encoder"
              x={x}
              y={row.middle}
            >
              {[
                narrow || (length > 1 && cells.length > 1) ? t("Enc.") : t("Encoder"),
                length > 1 ? layer + 1 : "",
                cells.length > 1 ? ["→", "←"][direction] : "",
              ].join(" ")}
            </text>
          )),
        )}
        {label("embedding", rows.embedding, narrow ? t("Embed.") : t("Embedding"))}
        {label("source", rows.source, t("Source"), symbol("x", "j", "encoder"))}
      </svg>
    );
  },
);
