// One unit's arithmetic: each gate's sum term by term, and the state that the gates give.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { count, decimal } from "../../../language/format";
import type { Wording } from "../../../language/wording";
import type { CellKind, GateSum, Term } from "../../../protocol/engine";
import { useWording } from "../../../state/context";
import { useAnswer } from "../../../widgets/answers";
import { Formula } from "../../../widgets/Formula";
import { type CellView, joined } from "../cells";
import { CIRCUITS, type Gate } from "./circuits";

const four = (value: number): string => decimal(value, 4);

/** The symbols of a cell's new state and of its last one. */
function stateSymbols({ side, direction }: CellView): [string, string] {
  return side === "decoder" ? ["{s|i}", "{s|i−1}"] : ["{h|j}", direction ? "{h|j+1}" : "{h|j−1}"];
}

function origin(t: Wording, cell: CellView, { from_state, index }: Term): string {
  if (from_state) return `${stateSymbols(cell)[1]}[${index}]`;
  const [first, second] = cell.inputs;
  const size = first?.values.length ?? 0;
  const { from = "embedding" } = (index < size ? first : second) ?? {};
  const symbol =
    from === "embedding"
      ? "embed"
      : from === "context"
        ? "{c|i}"
        : from.replace("below", t("below"));
  return `${symbol}[${index < size ? index : index - size}]`;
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
  const line = (name: string, value: number, kind: string): JSX.Element => (
    <tr class={kind}>
      <th colSpan={2} scope="row">
        {name}
      </th>
      <td data-value={kind}>{four(value)}</td>
    </tr>
  );
  return (
    <details class="gate-sum" open={open}>
      <summary>
        <b>{t(gate.name)}</b>
        <span>
          {gate.squash}(<span data-value="pre-activation">{four(sum.pre_activation)}</span>) ={" "}
          <b data-value="gate">{four(sum.value)}</b>
        </span>
      </summary>
      <p>
        <Formula
          source={gate.formula.replace("X", t("input")).replace("H", stateSymbols(cell)[1])}
        />
      </p>
      <table class="sums">
        <thead>
          <tr>
            <th scope="col">{t("from")}</th>
            <th scope="col">
              {t("weight × value")}
              {sum.terms.some((term) => term.reset !== null) && " × r"}
            </th>
            <th scope="col">{t("product")}</th>
          </tr>
        </thead>
        <tbody>
          {sum.terms.map((term) => (
            <tr key={`${term.from_state} ${term.index}`}>
              <th scope="row">
                <Formula source={origin(t, cell, term)} />
              </th>
              <td>
                {[term.weight, term.value, term.reset]
                  .filter((factor) => factor !== null)
                  .map(four)
                  .join(" × ")}
              </td>
              <td data-value="term">{four(term.product)}</td>
            </tr>
          ))}
          {sum.rest_count > 0 &&
            line(
              t("the other {count} {count|product|products}", { count: count(sum.rest_count) }),
              sum.rest,
              "term",
            )}
          {line(t("bias"), sum.bias, "term")}
          {line(t("pre-activation"), sum.pre_activation, "total")}
        </tbody>
      </table>
    </details>
  );
}

/** Each equation twice: in symbols, and with this unit's numbers. */
function results(
  t: Wording,
  kind: CellKind,
  cell: CellView,
  unit: number,
): [symbols: string, numbers: string][] {
  const { record, previous } = cell;
  const [now, last] = stateSymbols(cell);
  const of = (values: Float32Array | null | undefined): string => four(values?.[unit] ?? 0);
  const [first, second, third, fourth] = record.gates.map(of);
  if (kind === "gru") {
    return [
      [
        `${now} = (1 − {z}) × {n} + {z} × ${last}`,
        `(1 − ${second}) × ${third} + ${second} × ${of(previous.state)} = ${of(record.state)}`,
      ],
    ];
  }
  if (kind === "lstm") {
    return [
      [
        `${t("cell state")} = {f} × ${t("last cell state")} + {i} × {g}`,
        `${second} × ${of(previous.cell_state)} + ${first} × ${third} = ${of(record.cell_state)}`,
      ],
      [
        `${now} = {o} × tanh(${t("cell state")})`,
        `${fourth} × tanh(${of(record.cell_state)}) = ${of(record.state)}`,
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
  kind: CellKind;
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
        {t("Unit {unit}, term by term", { unit })}{" "}
        <span class="note">{t("rounded to four places")}</span>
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
