// One step of attention: score, softmax, weight, weighted sum. A column for each source token.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { equation, product, rounded, roundingOf } from "../../../language/arithmetic";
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
import { ScoreSums, scoreFormula } from "./ScoreSums";

/** The places of a product. The numbers that lead to it have one more. */
const PLACES = 3;
const FINER = PLACES + 1;

/** Says so where a row's rounded numbers do not add up to its rounded total. */
function RowSum({
  row,
  total,
  places,
}: {
  row: number[];
  total: number;
  places: number;
}): JSX.Element | null {
  const t = useWording();
  const rounding = roundingOf(row, total, places);
  if (rounding === 0) return null;
  const sum = decimal(rounded(total, places) - rounding, places);
  return <p class="note">{t("The rounded numbers add up to {sum}.", { sum })}</p>;
}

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
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const column = scroller.current?.querySelector<HTMLElement>("thead .lit");
    if (column)
      reveal(scroller.current, { left: [column.offsetLeft - 120, column.offsetLeft + 140] });
    // The columns get their width when the sums arrive.
  }, [lit, i, width, Boolean(sums)]);
  if (!step?.attention || !step.context || !weights || !query) return null;

  const { applied } = step.attention;
  const row = (name: string, head: string, cell: (j: number) => ComponentChildren): JSX.Element => (
    <tr data-row={name}>
      <th scope="row" data-unsaved={name === "slider" || undefined}>
        <Formula source={head} />
      </th>
      {scene.sourceLabels.map((_, j) => (
        <td key={j} class={j === lit ? "lit" : ""}>
          {cell(j)}
        </td>
      ))}
    </tr>
  );
  const numbers = (values: ArrayLike<number> | undefined) => (j: number) =>
    values && decimal(values[j] ?? 0, FINER);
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
              {row("exponential", "exp({e|ij} − {m})", numbers(sums?.exponentials))}
              {row(
                "weight",
                applied ? t("computed") : `${t("weight")} {α|ij}`,
                applied ? numbers(step.attention.weights) : factor(0),
              )}
              {row("slider", t("drag it"), slider)}
              {applied && row("applied", `${t("applied")} {α|ij}`, factor(0))}
              {row("state", `{h|j}[${unit}]`, factor(1))}
              {row("product", `{α|ij} × {h|j}[${unit}]`, (j) => sums && products[j]?.result)}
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
              <Formula source={scoreFormula(t, scene.config)} />
            </dd>
          </div>
          <div>
            <dt>{t("Softmax")}</dt>
            <dd>
              <Formula
                source={`{α|ij} = exp({e|ij} − {m}) / ${sums ? decimal(sums.total, FINER) : "…"}, ${t("the sum of that row")}`}
              />
              <br />
              <Formula
                source={`{m} = ${sums ? decimal(sums.largest, FINER) : "…"}, ${t("the largest score")}`}
              />
              {sums && <RowSum row={sums.exponentials} total={sums.total} places={FINER} />}
            </dd>
          </div>
          <div>
            <dt>{t("Weighted sum")}</dt>
            <dd>
              <span data-value="context">
                <Formula
                  source={`{c|i}[${unit}] = Σ {α|ij} × {h|j}[${unit}] = ${sums ? decimal(sums.context, PLACES) : "…"}`}
                />
              </span>
              {sums && <RowSum row={sums.products} total={sums.context} places={PLACES} />}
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
