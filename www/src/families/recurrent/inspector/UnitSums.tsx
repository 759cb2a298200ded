// One unit's arithmetic: each gate's sum term by term, and the state that the gates give.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { equation, product } from "../../../language/arithmetic";
import type { Wording } from "../../../language/wording";
import type { CellType, GateSum, Term } from "../../../protocol/engine";
import { useWording } from "../../../state/context";
import { useAnswer } from "../../../widgets/answers";
import { Formula } from "../../../widgets/Formula";
import { PLACES, SumTable } from "../../SumTable";
import { type CellView, joined } from "../cells";
import { CIRCUITS, type Gate } from "./circuits";

const SQUASH = { σ: (x: number): number => 1 / (1 + Math.exp(-x)), tanh: Math.tanh };

/** The symbols of a cell's new state and of its last one. */
function stateSymbols({ side, direction }: CellView): [string, string] {
  return side === "decoder" ? ["{s|i}", "{s|i−1}"] : ["{h|j}", direction ? "{h|j+1}" : "{h|j−1}"];
}

function inputSymbol(t: Wording, from: CellView["inputs"][number]["from"]): string {
  if (from === "embedding") return "embed";
  if (from === "context") return "{c|i}";
  return from === "attentional" ? "{s̃|i−1}" : from.replace("below", t("below"));
}

/** All that the cell reads beside its state, such as [embed; c]. */
function inputSymbols(t: Wording, { inputs }: CellView): string {
  const symbols = inputs.map(({ from }) => inputSymbol(t, from)).join("; ");
  return inputs.length > 1 ? `[${symbols}]` : symbols;
}

function origin(t: Wording, cell: CellView, { from_state, index }: Term): string {
  if (from_state) return `${stateSymbols(cell)[1]}[${index}]`;
  const [first, second] = cell.inputs;
  const size = first?.values.length ?? 0;
  const { from = "embedding" } = (index < size ? first : second) ?? {};
  return `${inputSymbol(t, from)}[${index < size ? index : index - size}]`;
}

function working(term: Term): string {
  const factors = [term.weight, term.value, term.reset].filter((factor) => factor !== null);
  return equation(factors, product, term.product, PLACES).operands.join(" × ");
}

function Sum({
  gate,
  sum,
  cell,
  open,
}: {
  gate: Gate;
  sum: GateSum;
  cell: CellView;
  open: boolean;
}): JSX.Element {
  const t = useWording();
  const squashed = equation([sum.pre_activation], SQUASH[gate.squash], sum.value, PLACES);
  const reset = sum.terms.some((term) => term.reset !== null) ? " × r" : "";
  return (
    <details class="gate-sum" open={open}>
      <summary>
        <b>{t(gate.name)}</b>
        <span>
          {gate.squash}(<span data-value="pre-activation">{squashed.operands}</span>){" "}
          {squashed.sign} <b data-value="gate">{squashed.result}</b>
        </span>
      </summary>
      <p>
        <Formula
          source={gate.formula
            .replace("H", stateSymbols(cell)[1])
            .replace("X", inputSymbols(t, cell))}
        />
      </p>
      <SumTable
        heads={[t("from"), t("weight × value") + reset]}
        terms={sum.terms.map((term) => ({
          name: origin(t, cell, term),
          working: working(term),
          product: term.product,
        }))}
        sum={sum}
        total={[t("pre-activation"), sum.pre_activation]}
      />
    </details>
  );
}

/** Each equation twice: in symbols, and with this unit's numbers. */
function results(
  t: Wording,
  kind: CellType,
  cell: CellView,
  unit: number,
): [symbols: string, numbers: string][] {
  const { record, previous } = cell;
  const [now, last] = stateSymbols(cell);
  const of = (values: Float32Array | null | undefined): number => values?.[unit] ?? 0;
  const [first = 0, second = 0, third = 0, fourth = 0] = record.gates.map(of);
  /** In `form`, `#0` stands for the first operand. */
  const worked = (
    form: string,
    operands: number[],
    compute: (...operands: number[]) => number,
    value: number,
  ): string => {
    const written = equation(operands, compute, value, PLACES);
    const left = form.replace(/#(\d)/g, (_, index) => written.operands[index] ?? "");
    return `${left} ${written.sign} ${written.result}`;
  };
  if (kind === "gru") {
    return [
      [
        `${now} = (1 − {z}) × {n} + {z} × ${last}`,
        worked(
          "(1 − #0) × #1 + #0 × #2",
          [second, third, of(previous.state)],
          (z, n, state) => (1 - z) * n + z * state,
          of(record.state),
        ),
      ],
    ];
  }
  if (kind === "lstm") {
    return [
      [
        `${t("cell state")} = {f} × ${t("last cell state")} + {i} × {g}`,
        worked(
          "#0 × #1 + #2 × #3",
          [second, of(previous.cell_state), first, third],
          (f, state, i, g) => f * state + i * g,
          of(record.cell_state),
        ),
      ],
      [
        `${now} = {o} × tanh(${t("cell state")})`,
        worked(
          "#0 × tanh(#1)",
          [fourth, of(record.cell_state)],
          (o, state) => o * Math.tanh(state),
          of(record.state),
        ),
      ],
    ];
  }
  return [];
}

export function UnitSums({
  model,
  kind,
  cell,
  unit,
}: {
  model: string;
  kind: CellType;
  cell: CellView;
  unit: number;
}): JSX.Element {
  const t = useWording();
  const query = useMemo(() => {
    const { side, layer, direction, inputs, previous } = cell;
    return {
      side,
      layer,
      direction,
      unit,
      input: joined(inputs.map(({ values }) => values)),
      state: [...previous.state],
    };
  }, [cell, unit]);
  const { answer, busy } = useAnswer(model, "unit", query);
  return (
    <section aria-busy={busy}>
      <h3>
        {t("Unit {unit}, term by term", { unit })} <span class="note">{t("rounded")}</span>
      </h3>
      {CIRCUITS[kind].gates.map((gate, index) => {
        const sum = answer?.gates[index];
        return sum && <Sum key={gate.name} gate={gate} sum={sum} cell={cell} open={index === 0} />;
      })}
      {results(t, kind, cell, unit).map(([symbols, numbers]) => (
        <p key={symbols} class="result">
          <Formula source={symbols} />
          <br />
          <span data-value="result">{numbers}</span>
        </p>
      ))}
    </section>
  );
}
