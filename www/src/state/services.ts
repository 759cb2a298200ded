// What the state of every tab and figure is made from.

import type { ReadonlySignal } from "@preact/signals";
import { shipped } from "../engine/catalogue";
import type { Engines } from "../engine/engines";
import { exampleFor, glossedWords } from "../examples/bank";
import type { Language } from "../language/language";
import { leader } from "../trace/hypotheses";
import { buildScene, type Scene, type TimelineOf } from "../trace/scene";
import type { LiveTrace } from "../trace/trace";

export interface Services {
  engines: Engines;
  /** The card of a shipped model, or of one of the user's. */
  cardOf(model: string): unknown;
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
    cardOf: (model) => (shipped(model) ?? engines.models.ownModels.peek()[model])?.card,
    sceneOf(trace, node = leader(trace)) {
      const example = exampleFor(trace.spec.text);
      return buildScene(trace, node, timelineOf, example && glossedWords(example, language.value));
    },
  };
}
