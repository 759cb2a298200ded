// A run in words, which tell it from every run on other pairs or with other settings.

import { count } from "../../language/format";
import type { Wording } from "../../language/wording";
import type { TrainingRun } from "../../train/run";
import { describeSettings, recipeOf } from "../../train/settings";

export const TOKEN_KINDS = {
  pieces: "word pieces",
  words: "words",
  characters: "characters",
} as const;

function describePairs(t: Wording, { ownPairs, facts, samples }: TrainingRun): string {
  // A run in format 1 does not know where its pairs came from.
  if (!ownPairs) {
    return t("{count} pairs such as “{source}”", {
      count: count(facts.pairs + facts.held_out),
      source: samples[0]?.source,
    });
  }
  const name = ownPairs.files.join(" + ") || t("pasted text");
  return `${name} #${ownPairs.fingerprint}`;
}

export function describeTraining(t: Wording, run: TrainingRun): string {
  const { settings, recipe } = run;
  const isOwn = settings.task === "own";
  const embedding = recipe.model?.embedding;
  return t.listed([
    isOwn && describePairs(t, run),
    isOwn && t(TOKEN_KINDS[settings.tokens]),
    describeSettings(t, settings),
    embedding !== recipeOf(settings).model?.embedding && t("embedding {size}", { size: embedding }),
  ]);
}
