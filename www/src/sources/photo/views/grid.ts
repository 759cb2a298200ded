// The regions of a photo.

import type { Focus } from "../../../trace/focus";
import type { Scene } from "../../../trace/scene";
import type { Box } from "../../../widgets/Bitmap";
import type { Size } from "../../../widgets/hooks";

/** Regions along one side. */
export const GRID = 7;

/** Region j of a box. They count line by line. */
export function regionIn({ x, y, width, height }: Box, j: number): Box {
  const [across, down] = [width / GRID, height / GRID];
  return {
    x: x + (j % GRID) * across,
    y: y + Math.floor(j / GRID) * down,
    width: across,
    height: down,
  };
}

/** The largest size of the photo's shape that fits. A panorama is squeezed, so that its regions show. */
export function fitted({ trace: { picture } }: Scene, room: Size): Size {
  const shape = Math.min(2, Math.max(0.5, picture ? picture.width / picture.height : 1));
  const width = Math.max(GRID, Math.floor(Math.min(room.width, room.height * shape)));
  return { width, height: Math.floor(width / shape) };
}

/** The output whose weights light the photo. Pointing at a region alone lights none. */
export function litOutput(
  { timeline }: Scene,
  { pointed, stop, cursor }: Focus,
): number | undefined {
  const i = pointed.output ?? ("output" in stop ? stop.output : undefined);
  return i !== undefined && timeline.decodes("attend", i) <= cursor ? i : undefined;
}
