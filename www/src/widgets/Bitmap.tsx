import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Props {
  box: Box;
  columns: number;
  rows: number;
  part?: string;
  /** Fills in pixels, row by row; those that it leaves are clear. A new function repaints. */
  paint(pixels: Uint32Array): void;
}

/** A grid of values as a canvas of one pixel each, stretched over `box` without smoothing. */
export function Bitmap({ box, columns, rows, part, paint }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (columns < 1 || rows < 1) return;
    const image = new ImageData(columns, rows);
    paint(new Uint32Array(image.data.buffer));
    canvas.current?.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  }, [columns, rows, paint]);
  const style = {
    left: `${box.x}px`,
    top: `${box.y}px`,
    width: `${box.width}px`,
    height: `${box.height}px`,
  };
  return (
    <canvas
      ref={canvas}
      class="bitmap"
      data-part={part}
      width={columns}
      height={rows}
      style={style}
    />
  );
}
