// Which labels have room, and where.

import type { Point } from "./paths";

/**
 * Every index where labels `pitch` apart do not touch, and otherwise every few. The `active` one
 * is always among them, and its neighbours make way.
 */
export function visibleLabels(
  count: number,
  pitch: number,
  needed: number,
  active?: number,
): number[] {
  const stride = Math.ceil(needed / pitch);
  return Array.from({ length: count }, (_, index) => index).filter(
    (index) =>
      index === active ||
      (index % stride === 0 && (active === undefined || Math.abs(index - active) >= stride)),
  );
}

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const overlap = (a: Bounds, b: Bounds): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** For each point, the left middle of a label that covers no point and no earlier label, if any. */
export function placeLabels(
  points: Point[],
  widths: number[],
  frame: Bounds,
): (Point | undefined)[] {
  const taken = points.map(
    ([x, y]): Bounds => ({ left: x - 3, top: y - 3, right: x + 3, bottom: y + 3 }),
  );
  return points.map(([x, y], index) => {
    const width = widths[index] ?? 0;
    const boundsAt = ([left, middle]: Point): Bounds => ({
      left,
      top: middle - 6.5,
      right: left + width,
      bottom: middle + 6.5,
    });
    const spots: Point[] = [
      [x + 7, y],
      [x - 7 - width, y],
      [x - width / 2, y - 12],
      [x - width / 2, y + 12],
      [x + 4, y - 10],
      [x + 4, y + 10],
    ];
    const free = spots.find((spot) => {
      const box = boundsAt(spot);
      const inside =
        box.left >= frame.left &&
        box.right <= frame.right &&
        box.top >= frame.top &&
        box.bottom <= frame.bottom;
      return inside && !taken.some((other) => overlap(box, other));
    });
    if (free) taken.push(boundsAt(free));
    return free;
  });
}
