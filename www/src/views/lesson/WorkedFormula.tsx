// A step's formula with this run's numbers, and the step's claim about its example.

import type { JSX } from "preact";
import { attempt } from "../../lesson/attempt";
import type { Step, StepData } from "../../lesson/step";
import { useWording } from "../../state/context";
import { Formula } from "../../widgets/Formula";
import { Prose } from "./Prose";

interface Props {
  step: Step;
  data: StepData;
}

export function WorkedFormula({
  step: { formula },
  data,
  bare,
}: Props & { bare?: boolean }): JSX.Element | null {
  const t = useWording();
  if (!formula) return null;
  const { symbols, numbers } = formula;
  const worked = attempt(() => numbers?.(data));
  return (
    <div class="worked">
      <Formula source={typeof symbols === "string" ? symbols : t.said(symbols)} />
      {numbers && !bare && (
        <p aria-busy={worked === undefined}>
          <span class="note">{t("With this run's numbers")}</span>
          <span data-value="worked">{worked ?? "…"}</span>
        </p>
      )}
    </div>
  );
}

export function Claim({ step, data }: Props): JSX.Element | null {
  const { claim } = step;
  if (!claim) return null;
  const holds = attempt(() => claim.holds(data));
  return (
    <div class="claim" aria-busy={holds === undefined}>
      {holds && <Prose text={claim.text} step={step} data={data} />}
    </div>
  );
}
