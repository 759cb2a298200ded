// What the views light up, given the cursor and what the user points at.

import { peak } from "./hypotheses";
import type { Place } from "./place";
import type { Scene } from "./scene";
import { type Stop, WHOLE } from "./timeline";

export interface Focus {
  cursor: number;
  stop: Stop;
  /** The output whose attention and probabilities are shown. */
  output: number | undefined;
  /** The source token that is lit: the one pointed at, being read, or most attended to. */
  source: number | undefined;
  /** What the user points at, without any position that the run lacks or has not reached. */
  pointed: Place;
}

/** Of the outputs so far, the one that gives a source token the most weight. */
function mostAttentiveOutput(
  scene: Scene,
  cursor: number,
  source: number | undefined,
): number | undefined {
  if (source === undefined || !scene.attends) return undefined;
  const attended = scene.outputs.filter((_, i) => scene.timeline.decodes("attend", i) <= cursor);
  const weights = Float32Array.from(attended, ({ weights }) => weights?.[source] ?? 0);
  return weights.length > 0 ? peak(weights) : undefined;
}

export function focusOf(scene: Scene, cursor: number, place: Place | null): Focus {
  const { timeline, outputs, sourceLabels } = scene;
  const stop = timeline.stops[cursor] ?? WHOLE;
  const pointed: Place = {};
  if (place?.source !== undefined && place.source < sourceLabels.length) {
    pointed.source = place.source;
  }
  if (
    place?.output !== undefined &&
    place.output < outputs.length &&
    timeline.begins(place.output) <= cursor
  ) {
    pointed.output = place.output;
  }
  const output =
    pointed.output ??
    mostAttentiveOutput(scene, cursor, pointed.source) ??
    ("output" in stop ? stop.output : undefined);
  const attended = output !== undefined && timeline.decodes("attend", output) <= cursor;
  const weights = attended ? outputs[output]?.weights : undefined;
  const source = pointed.source ?? ("source" in stop ? stop.source : weights && peak(weights));
  return { cursor, stop, output, source, pointed };
}

/** The stop of the output that a pin has opened, or else the cursor's. */
export function openedStop(
  { timeline }: Scene,
  { cursor, stop, output }: Focus,
  pinned: Place | null,
): number {
  const opens = pinned?.output !== undefined && timeline.begins(pinned.output) <= cursor;
  const atCursor = "output" in stop && stop.output === output;
  return opens && output !== undefined && !atCursor ? timeline.decodes("predict", output) : cursor;
}

/**
 * The output whose step is drawn as a computation. At the stop for the whole run, pointing only
 * lights lines, and it takes a pin to open a step.
 */
export function openedOutput({ stop, output }: Focus, pinned: Place | null): number | undefined {
  return stop.kind === "whole" && pinned?.output === undefined ? undefined : output;
}
