// Where attention leaves the source's order.

import { peak } from "./hypotheses";
import type { Scene } from "./scene";

/** The output whose largest weight lies farthest ahead in the source. */
export function farthestAhead({ outputs, sourceLabels }: Scene): number {
  const ahead = Float32Array.from(
    outputs,
    ({ weights }, i) => (weights ? peak(weights) : 0) / sourceLabels.length - i / outputs.length,
  );
  return Math.max(0, peak(ahead));
}
