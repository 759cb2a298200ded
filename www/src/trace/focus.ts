// What the views light up, given the cursor and what the user points at.

import type { Place } from "../state/link";
import { peak } from "./picture";
import type { Scene } from "./scene";
import type { Stop } from "./timeline";

export interface Focus {
  cursor: number;
  stop: Stop;
  /** The output whose attention and probabilities are shown. */
  output: number | undefined;
  /** The source token that is lit: the one pointed at, being read, or most attended to. */
  source: number | undefined;
  /** The part of what is pointed at that exists, and has happened. */
  pointed: Place;
}

/** Of the outputs so far, the one that gives a source token the most weight. */
function keenestReader(
  scene: Scene,
  cursor: number,
  source: number | undefined,
): number | undefined {
  if (source === undefined || scene.config.context !== "attention") return undefined;
  const attended = scene.outputs.filter((_, i) => scene.timeline.decodes("attend", i) <= cursor);
  const weights = Float32Array.from(attended, ({ weights }) => weights?.[source] ?? 0);
  return weights.length > 0 ? peak(weights) : undefined;
}

export function focusOf(scene: Scene, cursor: number, place: Place | null): Focus {
  const { timeline, outputs, sourceLabels } = scene;
  const stop = timeline.stops[cursor] ?? { kind: "tokens" };
  const pointed: Place = {};
  if (place?.source !== undefined && place.source < sourceLabels.length) {
    pointed.source = place.source;
  }
  if (
    place?.output !== undefined &&
    place.output < outputs.length &&
    timeline.decodes("attend", place.output) <= cursor
  ) {
    pointed.output = place.output;
  }
  const output =
    pointed.output ??
    keenestReader(scene, cursor, pointed.source) ??
    ("output" in stop ? stop.output : undefined);
  const weights = output === undefined ? undefined : outputs[output]?.weights;
  const source = pointed.source ?? ("source" in stop ? stop.source : weights && peak(weights));
  return { cursor, stop, output, source, pointed };
}
