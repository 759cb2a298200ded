// SVG paths between points.

import { linkHorizontal, linkVertical } from "d3-shape";

export type Point = [x: number, y: number];

const [upright, level] = [linkVertical(), linkHorizontal()];

/** A curve that leaves and arrives vertically. */
export function curve(source: Point, target: Point): string {
  return upright({ source, target }) ?? "";
}

/** A curve that leaves and arrives horizontally. */
export function sideways(source: Point, target: Point): string {
  return level({ source, target }) ?? "";
}

function toward(from: Point, to: Point, distance: number): Point {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
  const share = Math.min(distance, length / 2) / length;
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** Straight runs with rounded corners. */
export function route(points: Point[], radius = 6): string {
  return points
    .map((point, index) => {
      const [before, after] = [points[index - 1], points[index + 1]];
      if (!before) return `M${point}`;
      if (!after) return `L${point}`;
      return `L${toward(point, before, radius)}Q${point} ${toward(point, after, radius)}`;
    })
    .join("");
}

/** An arrowhead whose tip is `to`. */
export function arrowhead(from: Point, to: Point): string {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const [x, y] = [to[0] - 5.5 * dx, to[1] - 5.5 * dy];
  return `M${to}L${x - 3.2 * dy},${y + 3.2 * dx}L${x + 3.2 * dy},${y - 3.2 * dx}Z`;
}
