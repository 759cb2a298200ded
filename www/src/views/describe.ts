// A run in words, for the captions of saved figures.

import { FILE } from "../address/params";
import { isChanged } from "../address/spec";
import { describeModel } from "../families";
import type { Wording } from "../language/wording";
import type { RunSpec } from "../protocol/engine";
import type { Scene } from "../trace/scene";

export function modelName(model: string): string {
  return model.startsWith(FILE) ? model.slice(FILE.length) : model;
}

export function describeSearch(t: Wording, { beam, sampling, length_penalty }: RunSpec): string {
  if (sampling)
    return t("sampled at temperature {temperature} with seed {seed}", {
      temperature: sampling.temperature,
      seed: sampling.seed,
    });
  return beam > 1
    ? t("beam {beam}, length penalty {penalty}", { beam, penalty: length_penalty })
    : t("greedy");
}

export function describeRun(t: Wording, { trace, config }: Scene): string[] {
  const { spec, model, ranking } = trace;
  const changed = isChanged(spec) ? t("; with what-if changes") : "";
  return [
    `“${spec.text}” → “${ranking?.[0]?.text ?? "…"}”`,
    t("Unrolled, with {model} ({architecture}); {search}{changed}.", {
      model: modelName(model),
      architecture: describeModel(t, config).architecture,
      search: describeSearch(t, spec),
      changed,
    }),
  ];
}
