// A training run as it is stored. docs/formats.md describes the formats.

import { DEFAULTS } from "../address/params";
import type { Facts, ModelInfo, Recipe, Sample } from "../protocol/engine";
import { recipeOf, type Settings, settingsOf, usualEmbedding } from "./settings";

/** The held-out scores after so many updates and seconds. */
export interface Check {
  update: number;
  seconds: number;
  loss: number;
  exact: number;
}

/** Tells one set of the user's own pairs from another. */
export interface PairsLabel {
  /** Empty for pasted text. */
  files: string[];
  fingerprint: string;
}

/** Run format 1, which release 0.1.0 wrote. */
interface FirstFormat {
  unrolled_run: 1;
  /** When it began, in milliseconds since 1970. */
  id: number;
  number: number;
  settings: Settings;
  facts: Facts;
  /** One for each update. */
  losses: number[];
  checks: Check[];
  samples: Sample[];
  /** The newest weights that were saved, as a model file. */
  model: { name: string; bytes: Uint8Array<ArrayBuffer> } | null;
  /** The files that were opened in the Translate tab, which links may name. */
  opened: { name: string; bytes: Uint8Array; info: ModelInfo }[];
}

/** Run format 2. */
export interface TrainingRun extends Omit<FirstFormat, "unrolled_run"> {
  unrolled_run: 2;
  /** A run goes on with its own recipe, even if the page's defaults have changed since. */
  recipe: Partial<Recipe>;
  ownPairs: PairsLabel | null;
  /** From where the run can go on. It is `null` once the run has finished or diverged. */
  checkpoint: { update: number; bytes: Uint8Array } | null;
  /** A random mark of the session that trained it last. Only that session may save it. */
  claim: string;
}

export type StoredRun = FirstFormat | TrainingRun;

/** A stored run in today's format, or `undefined` if a later release wrote it. */
export function migrated(stored: StoredRun): TrainingRun | undefined {
  if (stored.unrolled_run !== 1 && stored.unrolled_run !== 2) return undefined;
  // A setting that is newer than the run had its default.
  const settings = settingsOf({ ...DEFAULTS, ...stored.settings });
  if (stored.unrolled_run === 2) return { ...stored, settings };
  const recipe = recipeOf(settings, usualEmbedding(settings.size));
  return {
    ...stored,
    unrolled_run: 2,
    settings,
    recipe,
    ownPairs: null,
    checkpoint: null,
    claim: "",
  };
}

/** The share of exact outputs at which a task counts as learned, in the engine's 32 bits. */
export const LEARNED = Math.fround(0.95);

/** The first check at which the task was learned. */
export function learnedAt({ checks }: Pick<TrainingRun, "checks">): Check | undefined {
  return checks.find(({ exact }) => exact >= LEARNED);
}
