// The copy gate, and how it mixes the vocabulary's distribution with the attention.

import type { JSX } from "preact";
import { equation, roundingOf } from "../language/arithmetic";
import { decimal } from "../language/format";
import type { Candidate, CopyGate as Gate, Mixture } from "../protocol/engine";
import { useStore, useTranslation, useWording } from "../state/context";
import type { Scene } from "../trace/scene";
import { Formula } from "../widgets/Formula";

const PLACES = 3;
const SHOWN = 5;
const COLUMNS = ["vocabulary", "attention", "mixed"] as const;

type Row = Record<(typeof COLUMNS)[number], number> & { name: string; parts?: Mixture };

function worked({ generated, copied }: Gate, { mixture, log_p }: Candidate): string {
  const { operands, sign, result } = equation(
    [generated, mixture?.vocabulary ?? 0, copied, mixture?.attention ?? 0],
    (g, vocabulary, rest, attention) => g * vocabulary + rest * attention,
    Math.exp(log_p),
    PLACES,
  );
  const [g, vocabulary, rest, attention] = operands;
  return `${g} × ${vocabulary} + ${rest} × ${attention} ${sign} ${result}`;
}

function Distributions({ rows }: { rows: Row[] }): JSX.Element {
  const t = useWording();
  // Each column is a distribution, so what the listed tokens leave of 1 belongs to the others.
  const rest = (key: (typeof COLUMNS)[number]): number =>
    roundingOf(
      rows.map((row) => row[key]),
      1,
      PLACES,
    );
  return (
    <table class="sums mixture" aria-label={t("The two distributions and their mixture")}>
      <thead>
        <tr>
          <th scope="col">{t("token")}</th>
          <th scope="col" class="decoder">
            {t("vocabulary")}
          </th>
          <th scope="col" class="encoder">
            {t("source")}
          </th>
          <th scope="colgroup" colSpan={2}>
            {t("mixed")}
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            <th scope="row">{row.name}</th>
            {COLUMNS.map((key) => (
              <td key={key} data-value={key}>
                {decimal(row[key], PLACES)}
              </td>
            ))}
            <td>
              <span class="shares">
                <span class="encoder" style={{ width: `${100 * (row.parts?.copied ?? 0)}%` }} />
                <span class="decoder" style={{ width: `${100 * (row.parts?.generated ?? 0)}%` }} />
              </span>
            </td>
          </tr>
        ))}
        <tr>
          <th scope="row">{t("the rest, and rounding")}</th>
          {COLUMNS.map((key) => (
            <td key={key} data-value={key}>
              {decimal(rest(key), PLACES)}
            </td>
          ))}
          <td />
        </tr>
        <tr class="total">
          <th scope="row">{t("all tokens")}</th>
          {COLUMNS.map((key) => (
            <td key={key}>{decimal(1, PLACES)}</td>
          ))}
          <td />
        </tr>
      </tbody>
    </table>
  );
}

/** Shows nothing for a model that does not copy. */
export function CopyGate({ scene, output }: { scene: Scene; output: number }): JSX.Element | null {
  const t = useWording();
  const { change } = useTranslation();
  const { nocopy } = useStore().param;
  const { step, node } = scene.outputs[output] ?? {};
  const gate = step?.copy_gate;
  if (!step || !node || !gate) return null;
  const [shut, { end }] = [scene.trace.spec.changes.no_copying, scene.marks];
  const top = step.top.slice(0, SHOWN);
  const listed = top.some(({ id }) => id === node.token.id) ? top : [...top, node.token];
  const rows = listed.flatMap(({ text, log_p, mixture }) =>
    mixture
      ? { ...mixture, name: scene.label({ text }), mixed: Math.exp(log_p), parts: mixture }
      : [],
  );
  return (
    <section>
      <h3>{t("The copy gate")}</h3>
      <p>
        {t(
          "The gate divides the probability between the vocabulary and the source. A source token gets its share by the attention on it, so the model can write a name that it never learned.",
        )}
      </p>
      <p>
        <Formula source="{g|i} = σ({w} · [{s|i}; {c|i}; embed({y|i−1})] + {b}) = " />
        <b data-value="gate">{decimal(gate.value, PLACES)}</b>
      </p>
      {shut && <p>{t("It is held shut for every token but {end}.", { end })}</p>}
      <p class="result">
        {shut ? (
          <>
            <Formula source={`{k} = (1 − {g|i}) Σ {α|ij}, ${t("where")} {x|j} = `} />
            {end}
            <br />
            <Formula source={`{P}({y|i}) = (1 − {k}) {P|vocab}({y|i}) + {k} [{y|i} = `} />
            {end}]
          </>
        ) : (
          <Formula
            source={`{P}({y|i}) = {g|i} {P|vocab}({y|i}) + (1 − {g|i}) Σ {α|ij}, ${t("where")} {x|j} = {y|i}`}
          />
        )}
        <br />
        <span data-value="mixture">{worked(gate, node.token)}</span>
      </p>
      <Distributions rows={rows} />
      <div class="actions" data-unsaved>
        <button
          type="button"
          class="action"
          aria-pressed={nocopy.value}
          onClick={() => change({ nocopy: !nocopy.value })}
        >
          {t("Shut the gate")}
        </button>
        <span class="note">
          {t(
            "Then the model can copy only {end}, since it may have learned to end its output in that way.",
            { end },
          )}
        </span>
      </div>
    </section>
  );
}
