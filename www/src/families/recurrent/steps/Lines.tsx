// Lines that run straight from the source's side to the output's: the alignment, and copies.

import type { JSX } from "preact";
import { percent } from "../../../language/format";
import { arrowhead, route } from "../../../layout/paths";
import { useWording } from "../../../state/context";
import { useDisplay } from "../../../widgets/display";
import { labelPlace } from "../../steps/layout";
import type { Focused } from "../../steps/marks";
import { cellTier } from "../../steps/tiers";
import { lineLook } from "./Computation";
import { flowPath } from "./edges";
import { stepAt } from "./plan";

/** A weight below this gets no line, as the caption says. */
const FAINTEST = 0.05;

/** Every output's attention at once. What is in focus is strong, and shows its largest weight. */
export function Alignment({ scene, layout, focus }: Focused): JSX.Element | null {
  const { tiers, source, output } = layout;
  if (!tiers.encoder || !tiers.decoder) return null;
  const from = cellTier(tiers.encoder, source.cell).high + 1;
  const to = cellTier(tiers.decoder, output.cell).low - 1;
  const { pointed } = focus;
  const bySource = pointed.output === undefined && pointed.source !== undefined;
  const widest = source.cell < 16 ? 4.5 : 8;
  const lines = scene.outputs.flatMap(({ weights }, i) =>
    weights && scene.timeline.decodes("attend", i) <= focus.cursor
      ? [...weights].flatMap((weight, j) =>
          weight >= FAINTEST || (i === focus.output && j === focus.source)
            ? [{ i, j, weight }]
            : [],
        )
      : [],
  );
  const strength = ({ i, j }: { i: number; j: number }): number => {
    if (focus.output === undefined) return 0.75;
    return (bySource ? j === pointed.source : i === focus.output) ? 1 : 0.25;
  };
  const main = lines.find(({ i, j }) => i === focus.output && j === focus.source);
  const [x, y] = layout.at(
    ((source.centres[main?.j ?? 0] ?? 0) + stepAt(layout, main?.i ?? 0)) / 2,
    (from + to) / 2,
  );
  return (
    <g class="alignment attention" data-part="weights">
      {lines.map((line) => (
        <path
          key={`${line.i} ${line.j}`}
          d={flowPath(layout, [source.centres[line.j] ?? 0, from], [stepAt(layout, line.i), to])}
          data-strongest={line === main || undefined}
          {...lineLook(line.weight ** 1.3, widest, strength(line))}
        />
      ))}
      {main && (
        <g class="weight lit">
          <rect x={x - 22} y={y - 11} width={44} height={22} rx={11} />
          <text x={x} y={y}>
            {percent(main.weight)}
          </text>
        </g>
      )}
    </g>
  );
}

/**
 * A line from each source token that was copied to the output that it became. Unless `all` are
 * wanted, only the output in focus has its line.
 */
export function Copies({ scene, layout, focus, all }: Focused & { all: boolean }): JSX.Element[] {
  const t = useWording();
  const { measure } = useDisplay();
  const { tiers, source, output } = layout;
  const { encoder, decoder } = tiers;
  return scene.copiedFrom.flatMap((j, i) => {
    if (j === undefined || !encoder || !decoder || !tiers.output) return [];
    const lit = focus.output === i;
    if (scene.timeline.decodes("predict", i) > focus.cursor || !(lit || all)) return [];
    const [from, to] = [source.centres[j] ?? 0, stepAt(layout, i)];
    const [below, above] = [from + source.cell / 2 + 4, to + output.cell / 2 + 5];
    const start = layout.at(from + 5, labelPlace(layout, "source", j).high + 1);
    const corner = layout.at(above, decoder.high);
    const end = layout.at(to + 5, labelPlace(layout, "output", i).low - 1);
    // The label stands after the line. Where the picture ends, it stands before the weight's band.
    const half = layout.downward ? 7 : measure(t("copied"), "600 12px") / 2;
    const after = (below + above) / 2 + half + 5;
    const beside = after + half < layout.end ? after : (from + to) / 2 - half - 12;
    const [x, y] = layout.at(beside, (encoder.high + decoder.low) / 2 + 26);
    const path = [
      route([start, layout.at(below, encoder.low), layout.at(below, encoder.high)]),
      flowPath(layout, [below, encoder.high], [above, decoder.low]),
      route([layout.at(above, decoder.low), corner, end]),
    ];
    return (
      <g key={i} class={`copy ${lit ? "lit" : ""}`}>
        <path class="line" d={path.join("")} />
        <path class="head" d={arrowhead(corner, end)} />
        {lit && (
          <text x={x} y={y}>
            {t("copied")}
          </text>
        )}
      </g>
    );
  });
}
