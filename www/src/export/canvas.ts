// Canvases of a size that every browser accepts.

/** iOS refuses a canvas whose area is over this squared. */
export const SAFE_SIDE = 4096;
/** Browsers refuse a longer side, whatever the area. */
const LONGEST_SIDE = 16_000;

export interface Extent {
  width: number;
  height: number;
}

/** `size` times `wanted`, or as near to that as one canvas can hold, in whole pixels. */
export function fitCanvas({ width, height }: Extent, wanted: number): Extent {
  const scale = Math.min(
    wanted,
    LONGEST_SIDE / Math.max(width, height),
    SAFE_SIDE / Math.sqrt(width * height),
  );
  const pixels = (length: number): number => Math.max(1, Math.floor(scale * length));
  return { width: pixels(width), height: pixels(height) };
}

/** Cuts a length into runs that each fit a side of a canvas. */
export function tiles(length: number): { from: number; size: number }[] {
  return Array.from({ length: Math.ceil(length / SAFE_SIDE) }, (_, index) => {
    const from = index * SAFE_SIDE;
    return { from, size: Math.min(SAFE_SIDE, length - from) };
  });
}

/** A new canvas, which enlarges what is drawn on it without smoothing. */
export function createCanvas({ width, height }: Extent): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (!context) throw new Error(`no canvas of ${width} × ${height}`);
  context.imageSmoothingEnabled = false;
  return context;
}

/** iOS also limits the memory of all canvases together, and is slow to collect it. */
export function release(canvas: HTMLCanvasElement): void {
  Object.assign(canvas, { width: 0, height: 0 });
}
