// A small drawing of one run: its source, how the decoder sees it, and its output.

import type { JSX } from "preact";
import { FIRST_OUTPUT } from "../../address/params";
import { percent } from "../../language/format";
import type { ColumnLayout } from "../../layout/columns";
import { curve, type Point } from "../../layout/paths";
import { row } from "../../layout/row";
import { useWording } from "../../state/context";
import { peak } from "../../trace/hypotheses";
import type { Scene } from "../../trace/scene";
import { Box } from "../../widgets/shapes";

interface Props {
  scene: Scene;
  layout: ColumnLayout;
  height: number;
  cursor: number;
  /** Which tokens differ from the other run's. */
  marked: { sources: boolean[]; outputs: boolean[] };
}

export function LanePicture({ scene, layout, height, cursor, marked }: Props): JSX.Element {
  const t = useWording();
  const { encoder, decoder } = layout;
  // A low row has thinner tokens, which leaves room for the lines between them.
  const [thickness, gap] = height < 100 ? [18, 2] : [24, 4];
  const [outputs, sources] = [row(gap - 1, thickness), row(height - thickness - gap, thickness)];
  const [top, bottom] = [outputs.bottom + gap + 5, sources.top - 1];
  const current = cursor - FIRST_OUTPUT;
  const waist: Point = [
    (encoder.left + Math.min(encoder.right, layout.viewport)) / 2,
    (top + bottom) / 2,
  ];
  const [first, last] = [encoder.columns[0]?.x ?? 0, encoder.columns.at(-1)?.x ?? 0];
  const weights = scene.outputs[current]?.weights;
  // Without attention, the sentence reaches either every step or only the first.
  const reached = scene.outputs[0]?.step.context ? current + 1 : Math.min(1, current + 1);
  return (
    <svg
      class="lane-picture"
      width={layout.width}
      height={height}
      font-size={layout.fontSize}
      role="img"
      aria-label={t("Source tokens below, output tokens above")}
    >
      {!scene.attends && (
        <g class={`funnel ${cursor < FIRST_OUTPUT - 1 ? "future" : ""}`}>
          <path
            class="wash"
            d={`${curve([first, bottom], [waist[0] - 10, waist[1]])}L${curve([waist[0] + 10, waist[1]], [last, bottom]).slice(1)}Z`}
          />
          {decoder.columns.slice(0, Math.max(0, reached)).map(({ x }, i) => (
            <path
              key={i}
              class={`thread ${i === current ? "now" : ""}`}
              d={curve(waist, [x, top])}
            />
          ))}
          <rect class="waist" x={waist[0] - 14} y={waist[1] - 4} width={28} height={8} rx={3} />
        </g>
      )}
      {scene.outputs.slice(0, Math.max(0, current + 1)).map(({ weights }, i) => (
        <g key={i} class="trail" style={{ strokeOpacity: i === current ? 0.85 : undefined }}>
          {Array.from(
            weights ?? [],
            (weight, j) =>
              weight >= (i === current ? 0.02 : 0.2) && (
                <path
                  key={j}
                  d={curve([encoder.columns[j]?.x ?? 0, bottom], [decoder.columns[i]?.x ?? 0, top])}
                  stroke-width={0.5 + (i === current ? 6 : 3) * weight}
                />
              ),
          )}
        </g>
      ))}
      {encoder.columns.map(({ x, pill }, j) => (
        <Box
          key={j}
          class={`token encoder ${cursor === 1 || (weights && peak(weights) === j) ? "lit" : ""} ${marked.sources[j] ? "changed" : ""}`}
          x={x}
          row={sources}
          width={pill}
          label={scene.sourceLabels[j] ?? ""}
        />
      ))}
      {decoder.columns.map(({ x, pill }, i) => {
        const p = Math.exp(scene.outputs[i]?.node.token.log_p ?? 0);
        const state =
          i > current
            ? "future"
            : `${i === current ? "lit" : ""} ${marked.outputs[i] ? "changed" : ""}`;
        return (
          <g
            key={i}
            data-tip={i > current ? undefined : `${scene.outputLabels[i]}: ${percent(p, 1)}`}
          >
            <Box
              class={`token decoder ${state}`}
              x={x}
              row={outputs}
              width={pill}
              label={scene.outputLabels[i] ?? ""}
            />
            <g class={`probability ${i > current ? "future" : ""}`}>
              <rect
                class="track"
                x={x - 15}
                y={outputs.bottom + gap}
                width={30}
                height={4}
                rx={2}
              />
              <rect
                class="bar"
                x={x - 15}
                y={outputs.bottom + gap}
                width={30 * p}
                height={4}
                rx={2}
              />
            </g>
          </g>
        );
      })}
    </svg>
  );
}
