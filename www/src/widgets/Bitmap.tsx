import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { tiles } from "../export/canvas";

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

interface TileProps extends Pick<Props, "box"> {
  image: ImageData;
  /** The pixels of `image` that this canvas holds. */
  held: Box;
  part: string | undefined;
}

function Tile({ box, image, held, part }: TileProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d", { willReadFrequently: true });
    context?.putImageData(image, -held.x, -held.y);
  }, [image]);
  const [across, down] = [box.width / image.width, box.height / image.height];
  const style = {
    left: `${box.x + held.x * across}px`,
    top: `${box.y + held.y * down}px`,
    width: `${held.width * across}px`,
    height: `${held.height * down}px`,
  };
  return (
    <canvas
      ref={canvas}
      class="bitmap"
      data-part={part}
      width={held.width}
      height={held.height}
      style={style}
    />
  );
}

/**
 * A grid of values as a canvas of one pixel each, stretched over `box` without smoothing. A grid
 * too large for one canvas takes several.
 */
export function Bitmap({ box, columns, rows, part, paint }: Props): JSX.Element | null {
  const image = useMemo(() => {
    if (columns < 1 || rows < 1) return null;
    const painted = new ImageData(columns, rows);
    paint(new Uint32Array(painted.data.buffer));
    return painted;
  }, [columns, rows, paint]);
  if (!image) return null;
  const boxes = tiles(image.height).flatMap(({ from: y, size: height }) =>
    tiles(image.width).map(({ from: x, size: width }) => ({ x, y, width, height })),
  );
  return (
    <>
      {boxes.map((held, index) => (
        <Tile key={index} box={box} image={image} held={held} part={part} />
      ))}
    </>
  );
}
