// One step of attention: score, softmax, weight, weighted sum. A column for each source token.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { equation, product } from "../../../language/arithmetic";
import { useStore, useTranslation, useWording } from "../../../state/context";
import { idsOf, peak, startsWith } from "../../../trace/hypotheses";
import { useAnswer } from "../../../widgets/answers";
import { Counter } from "../../../widgets/fields";
import { ValueLegend } from "../../../widgets/Legend";
import { Vector } from "../../../widgets/Vector";
import type { InspectorProps } from "../../family";
import { HideButton } from "../../HideButton";
import { AttentionFormulas, FINER, numbers, PLACES, TokenColumns } from "../../TokenColumns";
import { scoreText } from "../score";
import { ScoreSums, scoreFormula } from "./ScoreSums";

export function AttentionPage({ scene, place, params, width }: InspectorProps): JSX.Element | null {
  const t = useWording();
  const { setWeight, change } = useTranslation();
  const { amend } = useStore();
  const i = place.output ?? 0;
  const { step, weights } = scene.outputs[i] ?? {};
  const { annotations, handover } = scene.trace.encoding;
  const unit = Math.min(params.unit, (step?.context?.length ?? 1) - 1);
  const pinned =
    place.source !== undefined && place.source < annotations.length ? place.source : undefined;
  const lit = pinned ?? (step?.attention ? peak(step.attention.weights) : 0);
  const before = scene.outputs[i - 1]?.step.cells ?? handover;
  const query = useMemo(
    () =>
      step?.attention && weights
        ? {
            scores: [...step.attention.scores],
            weights: [...weights],
            states: annotations.map((h) => h[unit] ?? 0),
            score: {
              previous_state: [...(before.at(-1)?.state ?? [])],
              state: [...(step.cells.at(-1)?.state ?? [])],
              annotation: [...(annotations[lit] ?? [])],
            },
          }
        : null,
    [step, weights, annotations, unit, before, lit],
  );
  const { answer: sums, busy } = useAnswer(scene.trace.model, "attention", query);
  if (!step?.attention || !step.context || !weights || !query) return null;

  const { applied } = step.attention;
  const products = query.weights.map((weight, j) =>
    equation([weight, query.states[j] ?? 0], product, sums?.products[j] ?? 0, PLACES),
  );
  const factor = (index: number) => (j: number) => products[j]?.operands[index];
  // The slider that is being dragged shows the requested weight, since the new run comes a moment
  // later.
  const dragged = params.attend.findLast(
    ({ prefix }) => prefix.length === i && startsWith(idsOf(scene.outputs), prefix),
  );
  const slider = (j: number): JSX.Element => (
    <span class="weight-bar">
      <span style={{ height: `${100 * (weights[j] ?? 0)}%` }} />
      <input
        type="range"
        aria-label={t("Weight of {token}", { token: scene.sourceLabels[j] })}
        min={0}
        max={1}
        step={0.01}
        value={dragged?.source === j ? dragged.weight : weights[j]}
        disabled={params.hide.includes(j) || j >= scene.frame.padding}
        onInput={(event) => setWeight(i, j, event.currentTarget.valueAsNumber)}
      />
    </span>
  );
  return (
    <>
      <section aria-busy={busy}>
        <TokenColumns
          labels={scene.sourceLabels}
          lit={lit}
          // The columns get their width when the sums arrive.
          watched={[i, width, Boolean(sums)]}
          rows={[
            ["score", `${t("score")} {e|ij}`, (j) => scoreText(query.scores[j] ?? 0, FINER)],
            ["exponential", "exp({e|ij} − {m})", numbers(sums?.exponentials)],
            applied
              ? ["weight", t("computed"), numbers(step.attention.weights)]
              : ["weight", `${t("weight")} {α|ij}`, factor(0)],
            ["slider", t("drag it"), slider],
            applied && ["applied", `${t("applied")} {α|ij}`, factor(0)],
            ["state", `{h|j}[${unit}]`, factor(1)],
            ["product", `{α|ij} × {h|j}[${unit}]`, (j) => sums && products[j]?.result],
          ]}
        />
        <div class="actions" data-unsaved>
          <button
            type="button"
            class="action"
            aria-pressed={params.uniform}
            onClick={() => change({ uniform: !params.uniform })}
          >
            {t("Uniform weights")}
          </button>
          <HideButton
            scene={scene}
            params={params}
            source={lit}
            onClick={() => amend({ pin: { source: lit, output: i } })}
          />
        </div>
      </section>
      <section aria-busy={busy}>
        <AttentionFormulas
          score={scoreFormula(t, scene)}
          sum={`{c|i}[${unit}] = Σ {α|ij} × {h|j}[${unit}]`}
          sums={sums}
        />
      </section>
      <section>
        <h3>{t("The context, all {count} units", { count: step.context.length })}</h3>
        <Vector
          name={t("Context")}
          values={step.context}
          width={width}
          unit={unit}
          onPick={(unit) => amend({ unit })}
        />
        <div class="actions" data-unsaved>
          <Counter
            label={t("Unit")}
            value={unit}
            max={step.context.length - 1}
            onChange={(unit) => amend({ unit })}
          />
          <ValueLegend />
        </div>
      </section>
      <ScoreSums
        scene={scene}
        source={lit}
        sum={sums?.score}
        busy={busy}
        onPick={(source) => amend({ pin: { source, output: i } })}
      />
    </>
  );
}
