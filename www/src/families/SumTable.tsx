// A sum, term by term. It adds up exactly as it is written.

import type { JSX } from "preact";
import { roundingOf } from "../language/arithmetic";
import { count, decimal } from "../language/format";
import { useWording } from "../state/context";
import { Formula } from "../widgets/Formula";

export const PLACES = 4;

type Line = [name: string, value: number];

interface Props {
  /** The heads of the first two columns. */
  heads: [string, string];
  /** The largest terms. `name` is a formula, and `working` is the term in numbers. */
  terms: { name: string; working: string; product: number }[];
  sum: { rest: number; rest_count: number; bias?: number };
  total: Line;
}

export function SumTable({ heads, terms, sum, total }: Props): JSX.Element {
  const t = useWording();
  const others: Line[] = [];
  if (sum.rest_count > 0)
    others.push([t("the other {count} products", { count: count(sum.rest_count) }), sum.rest]);
  if (sum.bias !== undefined) others.push([t("bias"), sum.bias]);
  const values = [...terms.map(({ product }) => product), ...others.map(([, value]) => value)];
  const rounding = roundingOf(values, total[1], PLACES);
  if (rounding !== 0) others.push([t("rounding"), rounding]);
  const line = ([name, value]: Line, kind: string): JSX.Element => (
    <tr key={name} class={kind}>
      <th colSpan={2} scope="row">
        {name}
      </th>
      <td data-value={kind}>{decimal(value, PLACES)}</td>
    </tr>
  );
  return (
    <table class="sums">
      <thead>
        <tr>
          {[...heads, t("product")].map((head) => (
            <th key={head} scope="col">
              {head}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {terms.map(({ name, working, product }) => (
          <tr key={name}>
            <th scope="row">
              <Formula source={name} />
            </th>
            <td>{working}</td>
            <td data-value="term">{decimal(product, PLACES)}</td>
          </tr>
        ))}
        {others.map((each) => line(each, "term"))}
        {line(total, "total")}
      </tbody>
    </table>
  );
}
