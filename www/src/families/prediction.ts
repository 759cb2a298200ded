import type { Wording } from "../language/wording";
import { sourceViewOf } from "../sources/views";
import type { Scene } from "../trace/scene";

/** Why the token was taken, where that needs saying, or else what follows from it. */
export function afterPrediction(t: Wording, scene: Scene, i: number): string {
  const { outputs, forced, trace, specials } = scene;
  const node = outputs[i]?.node;
  if (forced[i]) return t("You forced it.");
  if (node?.token.id === specials.end && node.fate !== "pruned") return t(sourceViewOf(scene).ends);
  if (node?.fate === "cut_off")
    return t("The model has not ended its output, which is stopped here.");
  if (trace.ranking && i === outputs.length - 1) return t("The search went no further this way.");
  if (node?.token.rank === 1) return t("That token is its next input.");
  if (forced.includes(true, i)) return t("It stays, to lead to the token that you forced.");
  return trace.spec.sampling
    ? t("It is not the likeliest token, but it was drawn.")
    : t("It is not the likeliest token, but the search takes it.");
}
