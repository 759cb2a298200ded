import type { JSX } from "preact";
import type { Box } from "./Bitmap";

interface Props {
  box: Box;
  row: number;
  /** The height of a row. */
  pitch: number;
  radius: number;
}

/** Outlines one row of a heat map. */
export function RowMarker({ box, row, pitch, radius }: Props): JSX.Element {
  return (
    <rect
      class="marker row"
      x={box.x - 1}
      y={box.y + row * pitch}
      width={box.width + 2}
      height={pitch}
      rx={radius}
    />
  );
}
