import type { JSX } from "preact";
import type { Box } from "./Bitmap";
import { useDisplay } from "./display";
import { memo } from "./hooks";

interface Props extends Box {
  values: Float32Array;
  columns: number;
  rows: number;
}

/** A vector's first units as coloured squares inside an SVG, row by row. */
export const ValueGrid = memo(({ values, columns, rows, ...box }: Props): JSX.Element => {
  const ramp = useDisplay().signedRamp.value;
  const [across, down] = [box.width / columns, box.height / rows];
  const gap = Math.min(across, down) * 0.12;
  return (
    <g class="value-grid">
      {Array.from(values.subarray(0, columns * rows), (value, unit) => (
        <rect
          key={unit}
          x={box.x + (unit % columns) * across + gap / 2}
          y={box.y + Math.floor(unit / columns) * down + gap / 2}
          width={across - gap}
          height={down - gap}
          rx={1.5 * gap}
          style={{ fill: ramp.swatch(value).background }}
        />
      ))}
    </g>
  );
});
