// Brings a stored run of an older format up to date.

import { DEFAULTS } from "../address/params";
import { LINE_STYLES, RUN_FORMAT, type TrainingRun } from "./run";
import { recipeOf, settingsOf, usualEmbedding } from "./settings";

/** Its `opened` files are described as that release's engine did. */
type SecondFormat = Omit<TrainingRun, "unrolled_run" | "line"> & { unrolled_run: 2 };
type FirstFormat = Omit<
  TrainingRun,
  "unrolled_run" | "line" | "recipe" | "ownPairs" | "checkpoint" | "claim"
> & { unrolled_run: 1 };

export type StoredRun = FirstFormat | SecondFormat | TrainingRun;

/** `undefined` if there is no run, or a later release wrote it. */
export function upToDate(stored: StoredRun | undefined): TrainingRun | undefined {
  if (!stored || stored.unrolled_run > RUN_FORMAT) return undefined;
  if (stored.unrolled_run === RUN_FORMAT) return stored;
  // A setting that is newer than the run had its default.
  const settings = settingsOf({ ...DEFAULTS, ...stored.settings });
  return {
    recipe: recipeOf(settings, usualEmbedding(settings.size)),
    ownPairs: null,
    checkpoint: null,
    claim: "",
    ...stored,
    unrolled_run: RUN_FORMAT,
    line: (stored.number - 1) % LINE_STYLES,
    settings,
    opened: stored.opened.map(({ name, bytes }) => ({ name, bytes })),
  };
}
