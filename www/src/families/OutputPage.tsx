// From logits to probabilities; any word's rank; and forcing another token.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { isBlank } from "../address/spec";
import { precision, rounded } from "../language/arithmetic";
import { count, decimal, probability, significant } from "../language/format";
import type { Candidate } from "../protocol/engine";
import { useStore, useTranslation, useWording } from "../state/context";
import { idsOf } from "../trace/hypotheses";
import type { Scene } from "../trace/scene";
import { mayChoose } from "../trace/words";
import { useAnswer } from "../widgets/answers";
import { Formula } from "../widgets/Formula";
import { TextField } from "../widgets/fields";
import { CopyGate } from "./CopyGate";
import type { InspectorProps } from "./family";

function Candidates({
  name,
  rows,
  scene: { label, specials },
  taken,
  onForce,
}: {
  name: string;
  rows: Candidate[];
  scene: Scene;
  taken?: number;
  onForce?(id: number): void;
}): JSX.Element {
  const t = useWording();
  return (
    <table class="sums candidates" aria-label={name}>
      <thead>
        <tr>
          {[t("token"), t("rank"), "logit", t("probability")].map((head) => (
            <th key={head} scope="col">
              {head}
            </th>
          ))}
          {onForce && <td />}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ id, text, rank, logit, log_p }, index) => (
          <tr key={index} class={id === taken ? "taken" : ""}>
            <th scope="row">{label({ text })}</th>
            <td>{count(rank)}</td>
            <td>{decimal(logit, 3)}</td>
            <td>{probability(log_p)}</td>
            {onForce && (
              <td data-unsaved>
                {id === taken
                  ? t("taken")
                  : mayChoose(id, specials) && (
                      <button
                        type="button"
                        class="link"
                        aria-label={t("Force {token}", { token: label({ text }) })}
                        onClick={() => onForce(id)}
                      >
                        {t("Force")}
                      </button>
                    )}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function LookUp({ scene, place, params: { word } }: InspectorProps): JSX.Element {
  const t = useWording();
  const { force } = useTranslation();
  const { amend } = useStore();
  const i = place.output ?? 0;
  const query = useMemo(
    () =>
      isBlank(word)
        ? null
        : { spec: scene.trace.spec, prefix: idsOf(scene.outputs.slice(0, i)), word },
    [scene, i, word],
  );
  const { answer, fault, busy } = useAnswer(scene.trace.model, "word", query);
  const ids = answer?.pieces.map(({ id }) => id) ?? [];
  const usable = !busy && ids.length > 0 && ids.every((id) => mayChoose(id, scene.specials));
  return (
    <section aria-busy={busy}>
      <form
        class="actions"
        data-unsaved
        onSubmit={(event) => {
          event.preventDefault();
          if (usable) force(i, ids);
        }}
      >
        <TextField
          label={t("Look up a word")}
          value={word}
          onChange={(word) => amend({ word })}
          hint={t("case can matter")}
        />
        <button type="submit" class="action" disabled={!usable}>
          {t("Force it")}
        </button>
      </form>
      {fault && <p role="alert">{fault}</p>}
      {answer && <Candidates name={t("Looked-up word")} scene={scene} rows={answer.pieces} />}
      {answer && ids.length > 1 && (
        <p class="note">
          {t(
            "That is {count} tokens, each predicted after the one before. Together: {probability}.",
            { count: ids.length, probability: probability(answer.log_p) },
          )}
        </p>
      )}
    </section>
  );
}

/** A token's share of the softmax, with the digits that it takes to work it out. */
function softmax({ logit, log_p, mixture }: Candidate, logTotal: number): string {
  const result = probability(mixture ? logit - logTotal : log_p);
  const total = Math.exp(logTotal);
  const { places, sign } = precision(
    3,
    (places) =>
      probability(rounded(logit, places) - Math.log(Number(total.toPrecision(places + 1)))) ===
      result,
  );
  return `exp(${decimal(logit, places)}) / ${significant(total, places + 1)} ${sign} ${result}`;
}

/** `logits` is the family's formula for them. */
export function OutputPage({
  logits,
  ...props
}: InspectorProps & { logits: string }): JSX.Element | null {
  const t = useWording();
  const { force } = useTranslation();
  const { scene, place } = props;
  const i = place.output ?? 0;
  const { step, node } = scene.outputs[i] ?? {};
  if (!step || !node) return null;
  const { token } = node;
  const listed = step.top.some(({ id }) => id === token.id) ? step.top : [...step.top, token];
  return (
    <>
      <section>
        <p>
          <Formula source={logits} />
        </p>
        <p class="result">
          <Formula
            source={`${step.copy_gate ? "{P|vocab}" : "{P}"}({y|i}) = exp(logit) / Σ exp(logit), ${t("over {count} tokens", { count: count(scene.abilities.target.vocabulary) })}`}
          />
          <br />
          <span data-value="result">{softmax(token, step.log_total)}</span>
        </p>
      </section>
      <CopyGate scene={scene} output={i} />
      <section>
        <p>
          <Formula source={`${t("Entropy:")} −Σ {P} log {P} = `} />
          {t.rich("{entropy} nats, as unsure as a choice among {count} equal tokens.", {
            entropy: <b data-value="entropy">{decimal(step.entropy, 3)}</b>,
            count: significant(Math.exp(step.entropy), 3),
          })}
        </p>
      </section>
      <LookUp {...props} />
      <section>
        <Candidates
          name={t("Likeliest tokens")}
          scene={scene}
          rows={listed}
          taken={token.id}
          onForce={(id) => force(i, [id])}
        />
      </section>
    </>
  );
}
