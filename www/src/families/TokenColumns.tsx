// Attention's arithmetic as a table with a column for each token that is attended to.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { rounded, roundingOf } from "../language/arithmetic";
import { decimal } from "../language/format";
import type { AttentionSums } from "../protocol/engine";
import { useWording } from "../state/context";
import { Formula } from "../widgets/Formula";
import { reveal } from "../widgets/hooks";

/** The places of a product. The numbers that lead to it have one more. */
export const PLACES = 3;
export const FINER = PLACES + 1;

type Cell = (j: number) => ComponentChildren;
/** `head` is a formula. */
export type TokenRow = [name: string, head: string, cell: Cell];

export const numbers =
  (values: ArrayLike<number> | null | undefined): Cell =>
  (j) =>
    values && decimal(values[j] ?? 0, FINER);

interface Props {
  labels: string[];
  lit: number;
  rows: (TokenRow | false | null | undefined)[];
  /** When one of these changes, the lit column is brought into view. */
  watched: unknown[];
}

export function TokenColumns({ labels, lit, rows, watched }: Props): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const column = scroller.current?.querySelector<HTMLElement>("thead .lit");
    if (column)
      reveal(scroller.current, { left: [column.offsetLeft - 120, column.offsetLeft + 140] });
  }, [lit, ...watched]);
  const row = ([name, head, cell]: TokenRow): JSX.Element => (
    <tr key={name} data-row={name}>
      <th scope="row" data-unsaved={name === "slider" || undefined}>
        <Formula source={head} />
      </th>
      {labels.map((_, j) => (
        <td key={j} class={j === lit ? "lit" : ""}>
          {cell(j)}
        </td>
      ))}
    </tr>
  );
  return (
    <div class="columns" ref={scroller}>
      <table>
        <thead>
          <tr>
            <td />
            {labels.map((label, j) => (
              <th key={j} scope="col" class={j === lit ? "lit" : ""}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{rows.map((each) => each && row(each))}</tbody>
      </table>
    </div>
  );
}

/** Says so where a row's rounded numbers do not add up to its rounded total. */
function RowSum(props: { row: number[]; total: number; places: number }): JSX.Element | null {
  const t = useWording();
  const { row, total, places } = props;
  const rounding = roundingOf(row, total, places);
  if (rounding === 0) return null;
  const sum = decimal(rounded(total, places) - rounding, places);
  return <p class="note">{t("The rounded numbers add up to {sum}.", { sum })}</p>;
}

interface Formulas {
  score: string;
  /** Up to the equals sign before its value. */
  sum: string;
  sums: AttentionSums | undefined;
}

/** How the table's rows follow from each other. */
export function AttentionFormulas({ score, sum, sums }: Formulas): JSX.Element {
  const t = useWording();
  return (
    <dl class="facts">
      <div>
        <dt>{t("Score")}</dt>
        <dd>
          <Formula source={score} />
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
            <Formula source={`${sum} = ${sums ? decimal(sums.context, PLACES) : "…"}`} />
          </span>
          {sums && <RowSum row={sums.products} total={sums.context} places={PLACES} />}
        </dd>
      </div>
    </dl>
  );
}
