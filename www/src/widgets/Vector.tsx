import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import { decimal } from "../language/format";
import { useWording } from "../state/context";
import { AsTable } from "./AsTable";
import { Bitmap } from "./Bitmap";
import { Cells } from "./Cells";
import { useDisplay } from "./display";

interface Props {
  name: string;
  values: Float32Array;
  width: number;
  /** Units in a row; a longer vector goes on in the next. */
  across?: number;
  /** What the values are divided by for their colours. */
  divisor?: number;
  /** The unit that is marked. */
  unit?: number;
  onPick?(unit: number): void;
}

/** All of a vector. Pointing at a unit gives its value. */
export function Vector({
  name,
  values,
  width,
  across = 64,
  divisor = 1,
  unit,
  onPick,
}: Props): JSX.Element {
  const t = useWording();
  const { signedRamp } = useDisplay();
  const columns = Math.min(across, values.length);
  const rows = Math.ceil(values.length / columns);
  const pitch = (width - 2) / columns;
  const tall = rows === 1 ? 14 : Math.round(Math.max(5, Math.min(14, pitch)));
  const box = { x: 1, y: 2, width: width - 2, height: rows * tall };
  const ramp = signedRamp.value;
  const paint = useCallback(
    (pixels: Uint32Array) =>
      pixels.set(Uint32Array.from(values, (value) => ramp.pixel(value / divisor))),
    [values, divisor, ramp],
  );
  const tip = (column: number, row: number): string => {
    const value = values[row * columns + column];
    return value === undefined
      ? ""
      : t("{name}, unit {unit}: {value}", {
          name,
          unit: row * columns + column,
          value: decimal(value, 4),
        });
  };
  return (
    <div class="plot vector">
      <Bitmap box={box} columns={columns} rows={rows} paint={paint} />
      <svg
        class="map"
        width={width}
        height={box.height + 4}
        role="img"
        aria-label={t("{name}: {count} numbers", { name, count: values.length })}
      >
        <rect class="frame" {...box} fill="none" />
        {unit !== undefined && (
          <rect
            class="marker"
            x={box.x + (unit % columns) * pitch - 1}
            y={box.y + Math.floor(unit / columns) * tall - 1}
            width={pitch + 2}
            height={tall + 2}
            rx={1}
          />
        )}
        <Cells
          box={box}
          columns={columns}
          rows={rows}
          tip={tip}
          onPick={(column, row) => onPick?.(Math.min(values.length - 1, row * columns + column))}
        />
      </svg>
      <AsTable
        name={name}
        table={() => ({
          columns: [t("value")],
          rows: [...values.keys()],
          value: (_, unit) => values[unit],
        })}
      />
    </div>
  );
}
