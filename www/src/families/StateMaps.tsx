// Every hidden state as a heat map, step × unit, for each layer and direction.

import type { JSX } from "preact";
import { useCallback, useEffect, useRef } from "preact/hooks";
import type { Opening } from "../address/params";
import { decimal } from "../language/format";
import { fitted } from "../layout/text";
import { useWording } from "../state/context";
import { AsTable } from "../widgets/AsTable";
import { Bitmap } from "../widgets/Bitmap";
import { Cells } from "../widgets/Cells";
import { useDisplay } from "../widgets/display";
import { reveal } from "../widgets/hooks";
import { pointing } from "../widgets/pointing";
import { RowMarker } from "../widgets/RowMarker";
import type { MapProps } from "../widgets/TokenMap";

/** The states of one layer in one direction. */
export interface Sweep {
  title: string;
  side: "source" | "output";
  /** What a click opens, besides its unit. */
  opening: Omit<Opening, "open">;
  /** What the values are divided by for their colours, if the title says so. */
  divisor?: number;
  /** The size of its states, where that is not the same as in the other maps. */
  units?: number | undefined;
  rows: { label: string; values: Float32Array; stop: number; labelStop: number }[];
}

const TITLE = 22;
const FONT = "600 12px";

interface Props extends Omit<MapProps, "scene" | "size"> {
  sweep: Sweep;
  units: number;
  width: number;
  pitch: number;
}

function StateMap({ sweep, units, focus, pointer, width, pitch }: Props): JSX.Element {
  const t = useWording();
  const { signedRamp, measure } = useDisplay();
  const { rows, side, opening, divisor = 1 } = sweep;
  // Where there is room for it, each unit has a whole number of pixels.
  const room = width - 58;
  const mapWidth = units <= room ? units * Math.floor(room / units) : room;
  const box = { x: width - mapWidth - 2, y: TITLE, width: mapWidth, height: pitch * rows.length };
  const latest = Math.max(0, ...rows.map((row) => row.stop).filter((stop) => stop <= focus.cursor));
  const ramp = signedRamp.value;
  const paint = useCallback(
    (pixels: Uint32Array) => {
      rows.forEach(({ values, stop }, row) => {
        if (stop <= latest)
          pixels.set(
            Uint32Array.from(values, (value) => ramp.pixel(value / divisor)),
            row * units,
          );
      });
    },
    [rows, units, latest, ramp],
  );
  const tip = (unit: number, index: number): string => {
    const row = rows[index];
    if (!row || row.stop > latest) return "";
    return t("Step {number}, unit {unit}: {value}", {
      number: index + 1,
      unit,
      value: decimal(row.values[unit] ?? 0, 3),
    });
  };
  const lit = focus[side];
  const hue = side === "source" ? "encoder" : "decoder";
  return (
    <div class="plot">
      <svg
        class="map"
        width={width}
        height={box.y + box.height + 4}
        role="img"
        aria-label={t("{title}: {count} steps by {units} units", {
          title: sweep.title,
          count: rows.length,
          units,
        })}
      >
        <text class={`title ${hue}`} y={11}>
          {sweep.title}
        </text>
        <text class="note" x={width - 2} y={11} text-anchor="end">
          {t("{count} steps × {units} units", {
            count: rows.length,
            units,
          })}
        </text>
        <rect class="unreached" {...box} />
        {rows.map((row, index) => {
          return (
            (pitch >= 12 || index === lit) &&
            row.labelStop <= focus.cursor && (
              <text
                key={index}
                class={`axis ${hue} ${index === lit ? "lit" : ""}`}
                x={box.x - 5}
                y={box.y + Math.max(5, Math.min((index + 0.5) * pitch, box.height - 4))}
                text-anchor="end"
                {...pointing(pointer, { [side]: index })}
              >
                {fitted(row.label, box.x - 5, FONT, measure)}
              </text>
            )
          );
        })}
        <Cells
          box={box}
          columns={units}
          rows={rows.length}
          tip={tip}
          onHover={(_, index) => pointer.hover({ [side]: index })}
          onLeave={() => pointer.hover(null)}
          onPick={(unit, index) =>
            pointer.pin({ [side]: index }, { open: "cell", ...opening, unit })
          }
        />
      </svg>
      <Bitmap box={box} columns={units} rows={rows.length} paint={paint} />
      <svg class="map overlay" width={width} height={box.y + box.height + 4} aria-hidden="true">
        <rect class="frame" {...box} fill="none" />
        {lit !== undefined && <RowMarker box={box} row={lit} pitch={pitch} radius={2} />}
      </svg>
      <AsTable
        name={sweep.title}
        table={() => {
          const reached = rows.filter(
            ({ labelStop, stop }) => Math.max(labelStop, stop) <= focus.cursor,
          );
          return {
            columns: reached.map(({ label }) => label),
            rows: Array.from({ length: units }, (_, unit) => unit),
            value: (step, unit) => reached[step]?.values[unit],
          };
        }}
      />
    </div>
  );
}

export function StateMaps({
  sweeps,
  units,
  focus,
  pointer,
  size,
}: MapProps & { sweeps: Sweep[]; units: number }): JSX.Element {
  const steps = sweeps.reduce((sum, sweep) => sum + sweep.rows.length, 0);
  // All maps are shown at once if their labels fit. Otherwise they scroll, and each map fits whole.
  const longest = Math.max(...sweeps.map((sweep) => sweep.rows.length));
  const fitAll = (size.height - sweeps.length * (TITLE + 4)) / steps;
  const fitOne = (size.height - 2 * TITLE) / longest;
  const pitch = Math.floor(Math.min(18, Math.max(1, fitAll, Math.min(12, fitOne))));
  const scroller = useRef<HTMLDivElement>(null);
  const pointedSide = (["output", "source"] as const).find((side) => side in focus.pointed);
  const active = pointedSide
    ? sweeps.findLastIndex((sweep) => sweep.side === pointedSide)
    : sweeps.findLastIndex((sweep) => sweep.rows.some((row) => row.stop <= focus.cursor));
  useEffect(() => {
    const map = scroller.current?.children[active];
    if (map instanceof HTMLElement && !scroller.current?.matches(":hover"))
      reveal(scroller.current, { top: [map.offsetTop, map.offsetTop + map.offsetHeight] });
  }, [active, pitch]);
  const overflows = steps * pitch + sweeps.length * (TITLE + 4) > size.height;
  return (
    <div class="state-maps" ref={scroller} tabindex={overflows ? 0 : undefined}>
      {sweeps.map((sweep) => (
        <StateMap
          key={sweep.title}
          sweep={sweep}
          units={sweep.units ?? units}
          focus={focus}
          pointer={pointer}
          width={size.width + 4}
          pitch={pitch}
        />
      ))}
    </div>
  );
}
