// One attention score: its formula, and its sum term by term.

import type { JSX } from "preact";
import { equation, product } from "../../../language/arithmetic";
import type { Wording } from "../../../language/wording";
import type { ScoreKind, ScoreSum, ScoreTerm } from "../../../protocol/engine";
import { useWording } from "../../../state/context";
import type { Scene } from "../../../trace/scene";
import { Formula } from "../../../widgets/Formula";
import { Choice } from "../../../widgets/fields";
import { PLACES, SumTable } from "../../SumTable";
import { designOf, luongOf } from "../design";

function isScored(scene: Scene, score: ScoreKind): boolean {
  const { context } = designOf(scene);
  return context.kind === "attention" && context.score === score;
}

/** The two vectors that a score compares, as formulas. */
function queryAndKey(t: Wording, scene: Scene): [string, string] {
  const { bidirectional } = designOf(scene);
  const state = luongOf(scene) ? "{s|i}" : "{s|i−1}";
  if (isScored(scene, "additive")) return [`{W} ${state}`, "{U} {h|j} + {b}"];
  if (isScored(scene, "general")) return [state, "({W} {h|j})"];
  return [state, bidirectional ? `(${t("forward")} {h|j} + ${t("backward")} {h|j})` : "{h|j}"];
}

export function scoreFormula(t: Wording, scene: Scene): string {
  const [query, key] = queryAndKey(t, scene);
  return isScored(scene, "additive")
    ? `{e|ij} = {v} · tanh(${query} + ${key})`
    : `{e|ij} = ${query} · ${key}`;
}

function working({ query, key, v, product: value }: ScoreTerm): string {
  if (v === null) return equation([query, key], product, value, PLACES).operands.join(" × ");
  const additive = (v: number, query: number, key: number): number => v * Math.tanh(query + key);
  const [factor, ...inner] = equation([v, query, key], additive, value, PLACES).operands;
  return `${factor} × tanh(${inner.join(" + ")})`;
}

interface Props {
  scene: Scene;
  source: number;
  sum: ScoreSum | undefined;
  busy: boolean;
  onPick(source: number): void;
}

export function ScoreSums({ scene, source, sum, busy, onPick }: Props): JSX.Element {
  const t = useWording();
  const [query, key] = queryAndKey(t, scene);
  const additive = isScored(scene, "additive");
  return (
    <section class="score-sum" aria-busy={busy}>
      <h3>
        {t("The score of {token}, term by term", { token: scene.sourceLabels[source] })}{" "}
        <span class="note">{t("rounded")}</span>
      </h3>
      <div class="actions" data-unsaved>
        <Choice
          label={t("Score of")}
          options={Object.fromEntries(scene.sourceLabels.entries())}
          value={String(source)}
          onChange={(to) => onPick(Number(to))}
        />
      </div>
      <p>
        <Formula source={`{q} = ${query},\u2003{k} = ${key.replace(/^\((.*)\)$/, "$1")}`} />
      </p>
      {source >= scene.frame.padding && (
        <p>{t("This is padding, so its score is replaced by −∞, and its weight is 0.")}</p>
      )}
      {sum && (
        <SumTable
          heads={[t("unit"), additive ? "v × tanh(q + k)" : "q × k"]}
          terms={sum.terms.map((term) => ({
            name: String(term.index),
            working: working(term),
            product: term.product,
          }))}
          sum={sum}
          total={[t("score"), sum.score]}
        />
      )}
    </section>
  );
}
