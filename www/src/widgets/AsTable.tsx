// A heat map as a table, for a screen reader or a keyboard. Its button shows only when it has the
// focus.

import type { JSX } from "preact";
import { decimal } from "../language/format";
import { useWording } from "../state/context";
import { Popup } from "./Popup";

interface Table {
  columns: (string | number)[];
  rows: (string | number)[];
  value(column: number, row: number): number | undefined;
}

export function AsTable({ name, table }: { name: string; table(): Table }): JSX.Element {
  const t = useWording();
  const draw = ({ columns, rows, value }: Table): JSX.Element => (
    <section aria-label={name} tabindex={0}>
      <table class="sums">
        <caption>{name}</caption>
        <thead>
          <tr>
            <td />
            {columns.map((column, index) => (
              <th key={index} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((head, row) => (
            <tr key={row}>
              <th scope="row">{head}</th>
              {columns.map((_, column) => {
                const found = value(column, row);
                return <td key={column}>{found !== undefined && decimal(found, 3)}</td>;
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
  return (
    <span class="as-table" data-unsaved>
      <Popup
        class="table"
        title={name}
        label={`${t("Read as a table")}: ${name}`}
        button={t("Read as a table")}
      >
        {() => draw(table())}
      </Popup>
    </span>
  );
}
