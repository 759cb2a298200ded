// A run in words, for the captions of saved figures.

import { FILE, NO_CHANGES } from "../address/params";
import { paramsOf } from "../address/spec";
import { examplePhoto, fileNameOf } from "../examples/photos";
import { describeModel } from "../families";
import type { Wording } from "../language/wording";
import type { RunSpec } from "../protocol/engine";
import { layerIn } from "../trace/heads";
import type { Scene } from "../trace/scene";
import { listChanges } from "./whatif/listed";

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

export function describeRun(t: Wording, scene: Scene): string[] {
  const { trace, config, picked, text, head } = scene;
  const { spec, model, ranking } = trace;
  const example = examplePhoto(spec.text);
  const photo = example ? `${t("Photo")} (${example.credit})` : fileNameOf(spec.text);
  const winner = ranking?.[0]?.text;
  const changes = listChanges(t, { ...NO_CHANGES, ...paramsOf(spec) }, scene);
  return [
    `${config.photo ? photo : `“${spec.text}”`} → “${text ?? "…"}”`,
    picked &&
      (picked.rank === null
        ? t("This hypothesis was pruned. The winner is “{winner}”", { winner })
        : t("This is hypothesis {rank}. The winner is “{winner}”", { rank: picked.rank, winner })),
    changes.length > 0 &&
      t("What-if changes: {changes}.", { changes: changes.map(({ text }) => text).join(t("; ")) }),
    head &&
      t("The attention shown is that of layer {layer}, head {head}.", {
        layer: layerIn(config, "cross", head.layer) + 1,
        head: head.head + 1,
      }),
    t("Unrolled, with {model} ({architecture}); {search}.", {
      model: modelName(model),
      architecture: describeModel(t, config).architecture,
      search: describeSearch(t, spec),
    }),
  ].filter((note) => typeof note === "string");
}
