// The Steps level: one row of cells a side, and the present step drawn as a computation.

import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { openedOutput } from "../../../trace/focus";
import { useDisplay } from "../../../widgets/display";
import { reveal, useMoved } from "../../../widgets/hooks";
import type { NetworkProps } from "../../family";
import { Computation } from "./Computation";
import { DecoderSide } from "./DecoderSide";
import { EncoderSide } from "./EncoderSide";
import { Alignment, Copies } from "./Lines";
import { layOutSteps } from "./layout";
import { TierNames } from "./TierNames";

export function Steps({
  scene,
  focus,
  pinned,
  size,
  parts,
  ...actions
}: NetworkProps): JSX.Element {
  const { measure } = useDisplay();
  const layout = useMemo(
    () => layOutSteps(scene, size, measure, parts),
    [scene, size, measure, parts],
  );
  const { scale, has, downward, gutter } = layout;
  const moved = useMoved(scene, `${focus.cursor} ${focus.output}`);
  const opened = openedOutput(focus, pinned);
  const resting = focus.stop.kind === "whole" && opened === undefined;
  const aligned = scene.attends && has("weights") && (resting || !has("scores"));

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

  const drawing = { scene, layout, focus, ...actions };
  const [width, height] = [Math.floor(layout.width * scale), Math.floor(layout.height * scale)];
  return (
    <div
      class={`network steps ${downward ? "downward" : ""} ${moved ? "" : "still"}`}
      data-picture
      ref={scroller}
    >
      <svg width={width} height={height} role="none">
        <g transform={`scale(${scale})`}>
          <TierNames
            layout={layout}
            aligned={aligned}
            changed={Boolean(scene.outputs[opened ?? -1]?.step.attention?.applied)}
          />
          <EncoderSide {...drawing} />
          {aligned ? <Alignment {...drawing} /> : <Computation {...drawing} i={opened} />}
          <Copies {...drawing} all={resting} />
          <DecoderSide {...drawing} opened={opened} />
        </g>
      </svg>
    </div>
  );
}
