// What the state of every tab and figure is made from.

import type { ReadonlySignal } from "@preact/signals";
import { type Described, languagesOf, siteModel } from "../engine/catalogue";
import type { Engines } from "../engine/engines";
import { exampleFor, glossedWords } from "../examples/bank";
import { type Language, localeOf } from "../language/language";
import { automaticGlosses } from "../trace/glosses";
import type { OpenHead } from "../trace/heads";
import { leader } from "../trace/hypotheses";
import { buildScene, type Scene } from "../trace/scene";
import type { LiveTrace } from "../trace/trace";

export interface Services {
  engines: Engines;
  /** One of the site's models, or one of the user's. */
  modelOf(name: string): Described | undefined;
  /** The scene of the hypothesis that ends in `node`, or else of the best one. */
  sceneOf(trace: LiveTrace, node?: number, head?: OpenHead | null): Scene;
}

export function createServices(engines: Engines, language: ReadonlySignal<Language>): Services {
  return {
    engines,
    modelOf: (name) => siteModel(name) ?? engines.models.ownModels.peek()[name],
    sceneOf(trace, node = leader(trace), head) {
      return buildScene(
        trace,
        node,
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
