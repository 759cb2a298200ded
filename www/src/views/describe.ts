// A run in words, for figures that are seen away from the page.

import type { RunSpec } from "../protocol/engine";
import { FILE } from "../state/link";
import { isChanged } from "../state/spec";
import type { Scene } from "../trace/scene";
import { architecture } from "./format";

export function modelName(model: string): string {
  return model.startsWith(FILE) ? model.slice(FILE.length) : model;
}

export function describeSearch({ beam, sampling, length_penalty }: RunSpec): string {
  if (sampling) return `sampled at temperature ${sampling.temperature} with seed ${sampling.seed}`;
  return beam > 1 ? `beam ${beam}, length penalty ${length_penalty}` : "greedy";
}

export function describeRun({ picture, config }: Scene): string[] {
  const { spec, model, ranking } = picture;
  const changed = isChanged(spec) ? "; with what-if changes" : "";
  return [
    `“${spec.text}” → “${ranking?.[0]?.text ?? "…"}”`,
    `Unrolled, with ${modelName(model)} (${architecture(config)}); ${describeSearch(spec)}${changed}.`,
  ];
}
