// A photo, lit where an output's attention is strong, and darkened where it is weak.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Size } from "../../../widgets/hooks";

/** How much black covers a region with no weight, and how much white the one with the largest. */
const [DARKEST, LIGHTEST] = [0.72, 0.42];

interface Props extends Size {
  picture: HTMLCanvasElement | undefined;
  weights: Float32Array | undefined;
}

function shade(weights: Float32Array): HTMLCanvasElement {
  const grid = Math.sqrt(weights.length);
  const [image, most] = [new ImageData(grid, grid), Math.max(...weights)];
  weights.forEach((weight, j) => {
    const [dark, light] = [DARKEST * (1 - weight / most), LIGHTEST * (weight / most) ** 2];
    const grey = (255 * light) / (dark + light);
    image.data.set([grey, grey, grey, 255 * (dark + light)], 4 * j);
  });
  const canvas = Object.assign(document.createElement("canvas"), { width: grid, height: grid });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

export function PhotoCanvas({ picture, weights, width, height }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [across, down] = [2 * width, 2 * height];
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d", { willReadFrequently: true });
    if (!context || !picture) return;
    context.drawImage(picture, 0, 0, across, down);
    // Stretching blends each region into its neighbours, whose fields of view overlap too.
    if (weights) context.drawImage(shade(weights), 0, 0, across, down);
  }, [picture, weights, across, down]);
  return (
    <canvas
      ref={canvas}
      class="photo"
      width={across}
      height={down}
      style={{ width: `${width}px`, height: `${height}px` }}
    />
  );
}
