// The drawing surface of the Steps level, which keeps what is in focus in view.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { reveal, useMoved } from "../../widgets/hooks";
import type { Focused } from "./marks";

export function StepsFrame({
  scene,
  layout,
  focus,
  over,
  children,
}: Focused & { over?: ComponentChildren; children: ComponentChildren }): JSX.Element {
  const { scale, downward, gutter } = layout;
  const moved = useMoved(scene, `${focus.cursor} ${focus.output}`);

  // Only a sentence that is far longer than the frame scrolls.
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const ends = [
      layout.source.centres[focus.source ?? -1],
      layout.output.centres[focus.output ?? -1],
    ];
    for (const u of ends) {
      if (
        u !== undefined &&
        focus.pointed.output === undefined &&
        focus.pointed.source === undefined
      )
        reveal(scroller.current, {
          [downward ? "top" : "left"]: [scale * (u - 50), scale * (u + gutter + 40)],
        });
    }
  }, [layout, focus.cursor]);

  const [width, height] = [Math.floor(layout.width * scale), Math.floor(layout.height * scale)];
  return (
    <div
      class={`network steps ${downward ? "downward" : ""} ${moved ? "" : "still"}`}
      data-picture
      ref={scroller}
    >
      <svg width={width} height={height} role="none">
        <g transform={`scale(${scale})`}>{children}</g>
      </svg>
      {over}
    </div>
  );
}
