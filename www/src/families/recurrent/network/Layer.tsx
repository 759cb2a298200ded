// Keeping the network quick to redraw.

import type { ComponentChildren, JSX } from "preact";
import type { NetworkPart } from "../../../widgets/shapes";
import type { NetworkLayout } from "../layout/network";

/**
 * One SVG of the stack that makes up the network; all share its coordinates. A browser repaints
 * a whole SVG for any change in it, so each column has its own.
 */
export function Layer({
  layout,
  part,
  children,
}: {
  part?: NetworkPart;
  layout: NetworkLayout;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <svg
      class="layer"
      role="none"
      data-part={part}
      width={layout.width}
      height={layout.rows.height}
      font-size={layout.fontSize}
    >
      {children}
    </svg>
  );
}

/**
 * A cursor that changes only when it passes one of `stops`, so that a column whose tenses are the
 * same is not drawn again.
 */
export function coarseCursor(stops: number[], cursor: number): number {
  return stops.includes(cursor)
    ? cursor
    : Math.max(-1, ...stops.filter((stop) => stop < cursor)) + 0.5;
}
