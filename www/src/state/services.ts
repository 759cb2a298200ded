// What the state of every tab and figure is made from.

import type { ReadonlySignal } from "@preact/signals";
import type { Engines } from "../engine/engines";
import { exampleFor, glossedWords } from "../examples/bank";
import type { Language } from "../language/language";
import { leader } from "../trace/hypotheses";
import { buildScene, type Scene, type TimelineOf } from "../trace/scene";
import type { LiveTrace } from "../trace/trace";

export interface Services {
  engines: Engines;
  /** The scene of the hypothesis that ends in `node`, or else of the best one. */
  sceneOf(trace: LiveTrace, node?: number): Scene;
}

export function createServices(
  engines: Engines,
  timelineOf: TimelineOf,
  language: ReadonlySignal<Language>,
): Services {
  return {
    engines,
    sceneOf(trace, node = leader(trace)) {
      const example = exampleFor(trace.spec.text);
      return buildScene(trace, node, timelineOf, example && glossedWords(example, language.value));
    },
  };
}
