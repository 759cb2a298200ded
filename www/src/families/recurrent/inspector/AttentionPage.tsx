// One step of attention: score, softmax, weight, weighted sum. A column for each source token.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { decimal } from "../../../language/format";
import { useStore, useTranslation, useWording } from "../../../state/context";
import { idsOf, peak, startsWith } from "../../../trace/hypotheses";
import { useAnswer } from "../../../widgets/answers";
import { Formula } from "../../../widgets/Formula";
import { Counter } from "../../../widgets/fields";
import { reveal } from "../../../widgets/hooks";
import { ValueLegend } from "../../../widgets/Legend";
import { Vector } from "../../../widgets/Vector";
import type { InspectorProps } from "../../family";
import { HideButton } from "../../HideButton";

export function AttentionPage({ scene, place, params, width }: InspectorProps): JSX.Element | null {
  const t = useWording();
  const { setWeight, change } = useTranslation();
  const { amend } = useStore();
  const i = place.output ?? 0;
  const { step, weights } = scene.outputs[i] ?? {};
  const { annotations } = scene.trace.encoding;
  const unit = Math.min(params.unit, (step?.context?.length ?? 1) - 1);
  const query = useMemo(
    () =>
      step?.attention && weights
        ? {
            scores: [...step.attention.scores],
            weights: [...weights],
            states: annotations.map((h) => h[unit] ?? 0),
          }
        : null,
    [step, weights, annotations, unit],
  );
  const { answer: sums, busy } = useAnswer(scene.trace.model, "attention", query);
  const scroller = useRef<HTMLDivElement>(null);
  const lit = place.source ?? (step?.attention ? peak(step.attention.weights) : 0);
  useEffect(() => {
    const column = scroller.current?.querySelector<HTMLElement>("thead .lit");
    if (column) reveal(scroller.current, "left", column.offsetLeft - 120, column.offsetLeft + 140);
  }, [lit]);
  if (!step?.attention || !step.context || !weights || !query) return null;

  const { applied } = step.attention;
  const row = (name: string, head: string, cell: (j: number) => ComponentChildren): JSX.Element => (
    <tr data-row={name}>
      <th scope="row">
        <Formula source={head} />
      </th>
      {scene.sourceLabels.map((_, j) => (
        <td key={j} class={j === lit ? "lit" : ""}>
          {cell(j)}
        </td>
      ))}
    </tr>
  );
  const numbers =
    (values: ArrayLike<number> | undefined, write = decimal) =>
    (j: number) =>
      values && write(values[j] ?? 0);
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
        disabled={params.hide.includes(j)}
        onInput={(event) => setWeight(i, j, event.currentTarget.valueAsNumber)}
      />
    </span>
  );
  return (
    <>
      <section aria-busy={busy}>
        <div class="columns" ref={scroller}>
          <table>
            <thead>
              <tr>
                <td />
                {scene.sourceLabels.map((label, j) => (
                  <th key={j} scope="col" class={j === lit ? "lit" : ""}>
                    {label}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {row("score", `${t("score")} {e|ij}`, numbers(step.attention.scores))}
              {row(
                "exponential",
                "exp({e|ij} − {m})",
                numbers(sums?.exponentials, (value) => decimal(value, 3)),
              )}
              {row(
                "weight",
                applied ? t("computed") : `${t("weight")} {α|ij}`,
                numbers(step.attention.weights),
              )}
              {row("slider", t("drag it"), slider)}
              {applied && row("applied", `${t("applied")} {α|ij}`, numbers(applied))}
              {row("state", `{h|j}[${unit}]`, numbers(query.states))}
              {row(
                "product",
                `{α|ij} × {h|j}[${unit}]`,
                numbers(sums?.products, (value) => decimal(value, 3)),
              )}
            </tbody>
          </table>
        </div>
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
        <dl class="facts">
          <div>
            <dt>{t("Score")}</dt>
            <dd>
              <Formula source="{e|ij} = {v} · tanh({W} {s|i−1} + {U} {h|j} + {b})" />
            </dd>
          </div>
          <div>
            <dt>{t("Softmax")}</dt>
            <dd>
              <Formula
                source={`{α|ij} = exp({e|ij} − {m}) / ${sums ? decimal(sums.total, 3) : "…"}, ${t("the sum of that row")}`}
              />
              <br />
              <Formula
                source={`{m} = ${sums ? decimal(sums.largest) : "…"}, ${t("the largest score")}`}
              />
            </dd>
          </div>
          <div>
            <dt>{t("Weighted sum")}</dt>
            <dd data-value="context">
              <Formula
                source={`{c|i}[${unit}] = Σ {α|ij} × {h|j}[${unit}] = ${sums ? decimal(sums.context, 3) : "…"}`}
              />
            </dd>
          </div>
        </dl>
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
    </>
  );
}
