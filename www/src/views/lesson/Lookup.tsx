// One-hot × matrix: how a token's id picks its row of the embedding matrix.

import type { JSX } from "preact";
import { count, decimal } from "../../language/format";
import type { SourceToken } from "../../protocol/engine";
import { useTranslation, useWording } from "../../state/context";
import type { Scene } from "../../trace/scene";
import { useDisplay } from "../../widgets/display";
import { Formula } from "../../widgets/Formula";
import { useSize } from "../../widgets/hooks";

type Row = SourceToken & { j: number };

/** The chosen token and those nearest to it in the sentence, in the order of their ids. */
function rowsOf({ trace }: Scene, chosen: number, most: number): Row[] {
  const near = trace.encoding.tokens
    .map((token, j) => ({ ...token, j }))
    .sort((a, b) => Math.abs(a.j - chosen) - Math.abs(b.j - chosen));
  return near
    .filter((row) => near.find(({ id }) => id === row.id) === row)
    .slice(0, most)
    .sort((a, b) => a.id - b.id);
}

export function Lookup({ scene, chosen }: { scene: Scene; chosen: number }): JSX.Element {
  const t = useWording();
  const ramp = useDisplay().signedRamp.value;
  const { togglePin } = useTranslation();
  const [frame, { width, height }] = useSize<HTMLElement>();
  const { vocabulary } = scene.frame;
  const embedding = scene.trace.encoding.tokens[0]?.embedding.length ?? 0;
  const rows = rowsOf(scene, chosen, Math.max(2, Math.min(7, Math.floor((height - 130) / 46))));
  const units = Math.min(embedding, Math.max(3, Math.floor((width - 260) / 62)));
  const values = (vector: Float32Array | undefined): JSX.Element => (
    <>
      {Array.from(vector?.subarray(0, units) ?? [], (value, unit) => (
        <td key={unit} class="value" style={ramp.swatch(value)}>
          {decimal(value)}
        </td>
      ))}
      <td>…</td>
    </>
  );
  const skipped = (
    <tr class="skipped">
      <td colSpan={2} />
      <td class="hot">⋮</td>
      <td />
      <td colSpan={units}>⋮</td>
    </tr>
  );
  return (
    <figure
      class="card stage lookup encoder"
      aria-label={t("One-hot vector times matrix")}
      ref={frame}
    >
      <table data-part="embedding source">
        <thead>
          <tr>
            <th scope="col">{t("Token")}</th>
            <th scope="col">{t("Id")}</th>
            <th scope="col">{t("One-hot")}</th>
            <td />
            <th scope="col" colSpan={units + 1}>
              <Formula source={`{E}: ${count(vocabulary)} × ${embedding}`} />
            </th>
          </tr>
        </thead>
        {rows.map(({ id, j, embedding }, index) => (
          <tbody key={id}>
            {id > (rows[index - 1]?.id ?? -1) + 1 && skipped}
            <tr class={j === chosen ? "chosen" : ""}>
              <th scope="row">
                <button
                  type="button"
                  aria-pressed={j === chosen}
                  onClick={() => j === chosen || togglePin({ source: j })}
                >
                  {scene.sourceLabels[j]}
                </button>
              </th>
              <td>{id}</td>
              <td class="hot">{j === chosen ? 1 : 0}</td>
              <td>×</td>
              {values(embedding)}
            </tr>
          </tbody>
        ))}
        <tfoot>
          {(rows.at(-1)?.id ?? 0) < vocabulary - 1 && skipped}
          <tr class="chosen">
            <th scope="row" colSpan={3}>
              {t("Sum of the rows")}
            </th>
            <td>=</td>
            {values(scene.trace.encoding.tokens[chosen]?.embedding)}
          </tr>
        </tfoot>
      </table>
    </figure>
  );
}
