// What the state of every tab and figure is made from.

import type { ReadonlySignal } from "@preact/signals";
import { languagesOf, siteModel } from "../engine/catalogue";
import type { Engines } from "../engine/engines";
import { exampleFor, glossedWords } from "../examples/bank";
import { type Language, localeOf } from "../language/language";
import { automaticGlosses } from "../trace/glosses";
import type { OpenHead } from "../trace/heads";
import { leader } from "../trace/hypotheses";
import { buildScene, type Scene, type TimelineOf } from "../trace/scene";
import type { LiveTrace } from "../trace/trace";

export interface Services {
  engines: Engines;
  /** The card of one of the site's models, or of one of the user's. */
  cardOf(model: string): unknown;
  /** The scene of the hypothesis that ends in `node`, or else of the best one. */
  sceneOf(trace: LiveTrace, node?: number, head?: OpenHead | null): Scene;
}

export function createServices(
  engines: Engines,
  timelineOf: TimelineOf,
  language: ReadonlySignal<Language>,
): Services {
  return {
    engines,
    cardOf: (model) => (siteModel(model) ?? engines.models.ownModels.peek()[model])?.card,
    sceneOf(trace, node = leader(trace), head) {
      return buildScene(
        trace,
        node,
        timelineOf,
        (side, text) => {
          const example = side === "source" && exampleFor(text);
          if (example) return glossedWords(example, language.value);
          const written = languagesOf(trace.info.card)?.[side === "source" ? 0 : 1];
          const tables =
            written && engines.dictionaries.tables(written, localeOf(language.value).glosses);
          return tables ? automaticGlosses(text, tables) : undefined;
        },
        head,
      );
    },
  };
}
