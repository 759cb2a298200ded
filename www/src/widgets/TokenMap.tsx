// A heat map with a column for each source token, a row for each output.

import type { JSX } from "preact";
import { useCallback, useId, useMemo } from "preact/hooks";
import { visibleLabels } from "../layout/labels";
import { fitted, type Measure } from "../layout/text";
import { useWording } from "../state/context";
import type { Focus } from "../trace/focus";
import type { Scene } from "../trace/scene";
import { AsTable } from "./AsTable";
import { Bitmap, type Box } from "./Bitmap";
import { Cells } from "./Cells";
import { useDisplay } from "./display";
import type { Size } from "./hooks";
import { type Pointer, pointing } from "./pointing";
import { RowMarker } from "./RowMarker";
import type { Ramp } from "./ramps";

export interface MapProps {
  scene: Scene;
  focus: Focus;
  pointer: Pointer;
  size: Size;
}

interface Props extends MapProps {
  name: string;
  /** A new function repaints the map. Where it gives nothing, the cell is grey. */
  value(source: number, output: number): number | undefined;
  ramp: Ramp;
  tip(source: number, output: number): string;
  /** The rows to mark. */
  changed?: boolean[];
}

const FONT = "600 12px";
/** In a small map, a longer label is cut short. */
const LONGEST = 76;
const SLANT = 58;
const [RISE, RUN] = [Math.sin((SLANT * Math.PI) / 180), Math.cos((SLANT * Math.PI) / 180)];

function layOut(
  scene: Scene,
  size: Size,
  measure: Measure,
): { box: Box; sources: string[]; outputs: string[] } {
  const [sources = [], outputs = []] = [scene.sourceLabels, scene.outputLabels].map((labels) =>
    labels.map((label) =>
      fitted(label, Math.max(LONGEST, Math.min(size.width, size.height) / 4), FONT, measure),
    ),
  );
  const widest = (labels: string[]): number =>
    Math.max(0, ...labels.map((label) => measure(label, FONT)));
  const [left, top] = [Math.ceil(widest(outputs)) + 8, Math.ceil(widest(sources) * RISE) + 12];
  const right = Math.ceil(widest(sources.slice(-4)) * RUN) + 6;
  const across = Math.min(50, (size.width - left - right) / sources.length);
  const down = Math.min(
    Math.max(across, 14),
    (size.height - top - 8) / Math.max(1, outputs.length),
  );
  const whole = (pitch: number): number => (pitch >= 8 ? Math.floor(pitch) : pitch);
  const [width, height] = [
    whole(Math.min(across, down * 1.6)) * sources.length,
    whole(down) * outputs.length,
  ];
  const x = left + Math.floor((size.width - left - right - width) / 2);
  const y = top + Math.max(0, Math.floor((size.height - top - height) / 2) - 4);
  return { box: { x, y, width, height }, sources, outputs };
}

/** The size at which a map has room for every label, or `size` if that is larger. */
export function sizeForAllLabels({ sourceLabels, outputs }: Scene, size: Size): Size {
  const needed = (labels: number): number => Math.max(400, 220 + 17 * labels);
  return {
    width: Math.max(size.width, needed(sourceLabels.length)),
    height: Math.max(size.height, needed(outputs.length)),
  };
}

export function TokenMap({
  scene,
  focus,
  pointer,
  size,
  name,
  value,
  ramp,
  tip,
  changed,
}: Props): JSX.Element {
  const t = useWording();
  const { measure } = useDisplay();
  const { box, sources, outputs } = useMemo(
    () => layOut(scene, size, measure),
    [scene, size, measure],
  );
  const [across, down] = [box.width / sources.length, box.height / Math.max(1, outputs.length)];
  const reached = (phase: "attend" | "predict"): number =>
    outputs.filter((_, i) => scene.timeline.decodes(phase, i) <= focus.cursor).length;
  const [attended, predicted] = [reached("attend"), reached("predict")];
  const paint = useCallback(
    (pixels: Uint32Array) => {
      for (let cell = 0; cell < attended * sources.length; cell++) {
        const found = value(cell % sources.length, Math.floor(cell / sources.length));
        if (found !== undefined) pixels[cell] = ramp.pixel(found);
      }
    },
    [value, sources, attended, ramp],
  );
  // Labels of one character stay upright, which is easier to read.
  const characters = sources.slice(1, -1).every((label) => [...label].length === 1);
  const upright = (j: number): boolean => characters && j > 0 && j < sources.length - 1;
  const grid = useId();
  const { source, output, pointed } = focus;
  return (
    <div class="plot">
      <svg class="map overlay" width={size.width} height={size.height} aria-hidden="true">
        <rect class="unreached" {...box} />
      </svg>
      <Bitmap box={box} columns={sources.length} rows={outputs.length} paint={paint} />
      <svg
        class="map"
        width={size.width}
        height={size.height}
        role="img"
        aria-label={t("{name}: a row for each output, a column for each source token", { name })}
      >
        {Math.min(across, down) >= 8 ? (
          <>
            <pattern
              id={grid}
              x={box.x}
              y={box.y}
              width={across}
              height={down}
              patternUnits="userSpaceOnUse"
            >
              <rect class="grout" x={-0.5} y={-0.5} width={across + 1} height={down + 1} rx={5} />
              <rect
                class="frame"
                x={1.25}
                y={1.25}
                width={across - 2.5}
                height={down - 2.5}
                rx={3}
                fill="none"
              />
            </pattern>
            <rect {...box} fill={`url(#${grid})`} />
          </>
        ) : (
          <rect class="frame" {...box} fill="none" />
        )}
        {visibleLabels(sources.length, across, 14, source).map((j) => (
          <text
            key={j}
            class={`axis encoder ${j === source ? "lit" : ""}`}
            transform={`translate(${box.x + (j + 0.5) * across - 1} ${box.y - (upright(j) ? 9 : 6)}) rotate(${upright(j) ? 0 : -SLANT})`}
            text-anchor={upright(j) ? "middle" : "start"}
            {...pointing(pointer, { source: j })}
          >
            {sources[j]}
          </text>
        ))}
        {visibleLabels(predicted, down, 12, output).map((i) => (
          <text
            key={i}
            class={`axis decoder ${i === output ? "lit" : ""}`}
            x={box.x - 6}
            y={box.y + (i + 0.5) * down}
            text-anchor="end"
            {...pointing(pointer, { output: i })}
          >
            {outputs[i]}
          </text>
        ))}
        {output !== undefined && (
          <RowMarker box={box} row={output} pitch={down} radius={Math.min(4, down / 3)} />
        )}
        {pointed.source !== undefined && (
          <rect
            class="marker column"
            x={box.x + pointed.source * across}
            y={box.y - 1}
            width={across}
            height={box.height + 2}
            rx={Math.min(4, across / 3)}
          />
        )}
        {changed
          ?.slice(0, attended)
          .map(
            (is, i) =>
              is && (
                <circle
                  key={i}
                  class="changed"
                  cx={box.x + box.width + 7}
                  cy={box.y + (i + 0.5) * down}
                  r={Math.min(3, down / 2)}
                />
              ),
          )}
        <Cells
          box={box}
          columns={sources.length}
          rows={outputs.length}
          tip={(j, i) => (i < attended ? tip(j, i) : "")}
          onHover={(source, output) => pointer.hover({ source, output })}
          onLeave={() => pointer.hover(null)}
          onPick={(source, output) => pointer.pin({ source, output }, { open: "attention" })}
        />
      </svg>
      <AsTable
        name={name}
        table={() => ({
          columns: scene.sourceLabels,
          rows: scene.outputLabels
            .slice(0, attended)
            .map((label, i) => (i < predicted ? label : i + 1)),
          value,
        })}
      />
    </div>
  );
}
