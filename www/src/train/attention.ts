// The settings that choose between Bahdanau's attention and Luong's.

import { DEFAULTS, type Params, pick } from "../address/params";
import type { Wording } from "../language/wording";

const KEYS = ["score", "attends", "input_feeding"] as const;
type AttentionOptions = Pick<Params, (typeof KEYS)[number]>;
type Chosen = Pick<Params, "context"> & Partial<AttentionOptions>;

export const SCORES = {
  additive: "additive score",
  dot: "dot score",
  general: "general score",
} as const;

/** The options that take effect. One that the model has no use for has its default. */
export function attentionOf(settings: Chosen): AttentionOptions {
  const chosen = settings.context === "attention" ? settings : {};
  const { score, attends, input_feeding } = { ...pick(DEFAULTS, KEYS), ...chosen };
  return { score, attends, input_feeding: input_feeding && attends === "after" };
}

export function hasDefaultAttention(settings: Chosen): boolean {
  const options = attentionOf(settings);
  return KEYS.every((key) => options[key] === DEFAULTS[key]);
}

/** The items of a run's label that tell its attention from the default. */
export function describeAttention(t: Wording, settings: Chosen): (string | false)[] {
  const { score, attends, input_feeding } = attentionOf(settings);
  return [
    attends === "after" && t("Luong's order"),
    !hasDefaultAttention(settings) && t(SCORES[score]),
    input_feeding && t("input feeding"),
  ];
}
