// When the model attends, how it scores, and whether it feeds its attentional state back.

import type { JSX } from "preact";
import { useStore, useWording } from "../../state/context";
import { Choice } from "../../widgets/fields";

const SCORE_TIPS = {
  additive: "A small layer compares the decoder's state s with each source state h.",
  dot: "The score is the dot product of the decoder's state s and a source state h. It has no weights to learn.",
  general: "The score is s · W h: a dot product, with a learned matrix between the two states.",
} as const;

const ORDER_TIPS = {
  before: "The last state chooses the context, and the cell then reads that context.",
  after: "The cell makes the new state first, and that state chooses the context.",
} as const;

export function AttentionControls(): JSX.Element | null {
  const t = useWording();
  const { params, amend } = useStore();
  const { context, score, attends, input_feeding } = params.value;
  if (context !== "attention") return null;
  return (
    <>
      <span data-tip={t(ORDER_TIPS[attends])}>
        <Choice
          label={t("Order")}
          options={{
            before: t("attend, then update (Bahdanau)"),
            after: t("update, then attend (Luong)"),
          }}
          value={attends}
          onChange={(attends) => amend({ attends })}
        />
      </span>
      <span data-tip={t(SCORE_TIPS[score])}>
        <Choice
          label={t("Score")}
          options={{ additive: t("additive"), dot: t("dot product"), general: t("general") }}
          value={score}
          onChange={(score) => amend({ score })}
        />
      </span>
      {attends === "after" && (
        <span
          data-tip={t(
            "With input feeding, the cell also reads the last step's attentional state, and so learns where attention has been.",
          )}
        >
          <Choice
            label={t("Input feeding")}
            options={{ off: t("off"), on: t("on") }}
            value={input_feeding ? "on" : "off"}
            onChange={(to) => amend({ input_feeding: to === "on" })}
          />
        </span>
      )}
    </>
  );
}
