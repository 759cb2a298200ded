// The regions of a photo.

import type { Focus } from "../../../trace/focus";
import type { Scene } from "../../../trace/scene";
import type { Box } from "../../../widgets/Bitmap";
import type { Size } from "../../../widgets/hooks";

/** Regions along one side. */
export const gridOf = ({ abilities: { source } }: Scene): number =>
  source.kind === "photo" ? source.grid : 1;

/** Region j of a box. They count line by line. */
export function regionIn(scene: Scene, { x, y, width, height }: Box, j: number): Box {
  const grid = gridOf(scene);
  const [across, down] = [width / grid, height / grid];
  return {
    x: x + (j % grid) * across,
    y: y + Math.floor(j / grid) * down,
    width: across,
    height: down,
  };
}

/** The largest size of the photo's shape that fits. A panorama is squeezed, so that its regions show. */
export function fitted(scene: Scene, room: Size): Size {
  const { picture } = scene.trace;
  const shape = Math.min(2, Math.max(0.5, picture ? picture.width / picture.height : 1));
  const width = Math.max(gridOf(scene), Math.floor(Math.min(room.width, room.height * shape)));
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
