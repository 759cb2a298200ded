// A line from each source token that was copied to the output that it became.

import type { JSX } from "preact";
import { arrowhead, curve, type Point, route } from "../../../layout/paths";
import { useWording } from "../../../state/context";
import type { Focus } from "../../../trace/focus";
import type { Scene } from "../../../trace/scene";
import { takes } from "../../../trace/scene";
import { useDisplay } from "../../../widgets/display";
import type { NetworkLayout } from "../layout/network";
import { Layer } from "./Layer";

interface Props {
  scene: Scene;
  layout: NetworkLayout;
  focus: Focus;
}

export function Copies({ scene, layout, focus }: Props): JSX.Element | null {
  const t = useWording();
  const { rows, encoder, decoder } = layout;
  const { measure } = useDisplay();
  if (!takes(scene, "no_copying")) return null;
  const lastLabel = layout.width - measure(t("copied"), "600 12px") / 2 - 2;
  return (
    <Layer layout={layout} part="output">
      {decoder.columns.map((to, i) => {
        const from = encoder.columns[scene.copiedFrom[i] ?? -1];
        if (!from || scene.timeline.decodes("predict", i) > focus.cursor) return null;
        // The line runs between the columns, where it covers no number.
        const start: Point = [from.x + from.pill / 2, rows.source.middle];
        const below: Point = [Math.min(from.right, from.x + 60), rows.band.bottom];
        const above: Point = [Math.min(to.right, to.x + 60), rows.band.top];
        const corner: Point = [above[0], rows.output.middle];
        const end: Point = [to.x + to.pill / 2, rows.output.middle];
        const path = [
          route([start, [below[0], start[1]], below]),
          curve(below, above),
          route([above, corner, end]),
        ];
        return (
          <g key={i} class={`copy ${focus.output === i ? "lit" : ""}`}>
            <path class="line" d={path.join("")} />
            <path class="head" d={arrowhead(corner, end)} />
            {focus.output === i && (
              <text x={Math.min((below[0] + above[0]) / 2, lastLabel)} y={rows.band.middle}>
                {t("copied")}
              </text>
            )}
          </g>
        );
      })}
    </Layer>
  );
}
