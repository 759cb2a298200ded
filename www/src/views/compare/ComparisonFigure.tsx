// A comparison alone, for an iframe.

import type { ComponentChildren, JSX } from "preact";
import { FigureFrame } from "../FigureFrame";
import { Sentences, Timeline } from "./CompareTab";
import { Lanes } from "./Lanes";

/** `children` are notices. */
export function ComparisonFigure({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <FigureFrame header={<Sentences />} notices={children} timeline={<Timeline />}>
      <Lanes />
    </FigureFrame>
  );
}
