// One head's weights as lines from the positions that are seen to the queries that see them.

import type { JSX } from "preact";
import { curve } from "../../../layout/paths";
import type { Row } from "../../../layout/row";
import { useWording } from "../../../state/context";
import { memo } from "../../../widgets/hooks";

/** The least weight that is drawn for the query in focus, and for the others. */
const LEAST = { lit: 0.01, faint: 0.1 };

interface Props {
  /** A row of weights for each query. */
  rows: (Float32Array | undefined)[];
  keys: number[];
  queries: number[];
  /** The heights at which lines start and end. */
  from: number;
  to: number;
}

function fan({ rows, keys, queries, from, to }: Props, i: number, lit: boolean): JSX.Element[] {
  return Array.from(rows[i] ?? []).flatMap((weight, j) =>
    weight < LEAST[lit ? "lit" : "faint"] ? (
      []
    ) : (
      <path
        key={`${i} ${j}`}
        d={curve([keys[j] ?? 0, from], [queries[i] ?? 0, to])}
        stroke-width={0.6 + (lit ? 7 : 3.5) * weight}
        stroke-opacity={lit ? 0.3 + 0.6 * weight : undefined}
      />
    ),
  );
}

const Trail = memo((props: Props & { count: number }) =>
  props.rows.slice(0, props.count).flatMap((_, i) => fan(props, i, false)),
);

/** The first `count` queries are drawn faintly, and the `lit` one in full. */
export function Lines({
  lit,
  count,
  kind,
  ...props
}: Props & { lit: number | undefined; count: number; kind: string }): JSX.Element {
  return (
    <g class="head-lines" data-part="weights" data-attention={kind}>
      <g class={lit === undefined ? "trail" : "trail behind"}>
        <Trail {...props} count={count} />
      </g>
      {lit !== undefined && lit < count && <g class="lit">{fan(props, lit, true)}</g>}
    </g>
  );
}

/** Covers the positions after the query's own. */
export function CausalMask(props: { left: number; right: number; row: Row }): JSX.Element | null {
  const t = useWording();
  const { left, right, row } = props;
  if (right - left < 20) return null;
  return (
    <g class="causal-mask">
      <rect x={left} y={row.top + 4} width={right - left} height={row.height - 8} rx={6} />
      {right - left > 90 && (
        <text x={Math.min(left + 70, (left + right) / 2)} y={row.middle}>
          {t("causal mask")}
        </text>
      )}
    </g>
  );
}
