// The lower half: source tokens, embeddings, encoder cells and their states.

import type { JSX } from "preact";
import type { Column } from "../../../layout/columns";
import { useWording } from "../../../state/context";
import type { Focus } from "../../../trace/focus";
import type { Scene } from "../../../trace/scene";
import { tense } from "../../../trace/timeline";
import { UNK } from "../../../trace/words";
import { memo } from "../../../widgets/hooks";
import { asButton, opens, type Pointer, pointing } from "../../../widgets/pointing";
import { Box, Edge } from "../../../widgets/shapes";
import type { NetworkLayout } from "../layout/network";
import { coarseCursor, Layer } from "./Layer";

interface Shared {
  scene: Scene;
  layout: NetworkLayout;
  pointer: Pointer;
}

interface ColumnProps extends Shared {
  column: Column;
  j: number;
  cursor: number;
  lit: boolean;
}

const SourceColumn = memo(({ scene, layout, pointer, column, j, cursor, lit }: ColumnProps) => {
  const t = useWording();
  const { rows, encoder } = layout;
  const { x } = column;
  const half = encoder.cell / 2;
  const when = (layer: number, direction: number) =>
    tense(scene.timeline.encodes(layer, direction, j), cursor);
  const label = scene.sourceLabels[j] ?? "";
  const unknown = scene.trace.encoding.tokens[j]?.id === UNK;
  const hidden = rows.weights && scene.trace.spec.changes.hidden.includes(j);
  const top = (rows.weights ?? rows.annotation).top;
  return (
    <Layer layout={layout}>
      <g class="column source" {...pointing(pointer, { source: j }, { open: "token" })}>
        <rect
          class="reach"
          x={column.left}
          y={top}
          width={column.right - column.left}
          height={rows.gloss.bottom - top}
        />
        <Edge
          part="embedding"
          points={[
            [x, rows.source.top],
            [x, rows.embedding.bottom],
          ]}
          hue="plain"
          tense={when(0, 0)}
          kind="bare"
        />
        {rows.encoder.map(({ cells }, layer) => {
          const below = rows.encoder[layer - 1]?.cells.at(-1)?.top ?? rows.embedding.top;
          return (
            <Edge
              part="encoder"
              key={layer}
              points={[
                [x, below],
                [x, cells[0]?.bottom ?? 0],
              ]}
              hue="plain"
              tense={when(layer, 0)}
            />
          );
        })}
        {rows.encoder.map(({ cells }, layer) =>
          cells[0] && cells[1] ? (
            <Edge
              part="encoder"
              key={layer}
              points={[
                [x, cells[0].top],
                [x, cells[1].bottom],
              ]}
              hue="plain"
              tense={when(layer, 1)}
              kind="bare"
            />
          ) : null,
        )}
        <Edge
          part="annotation"
          points={[
            [x, rows.encoder.at(-1)?.cells.at(-1)?.top ?? 0],
            [x, rows.annotation.bottom + 1],
          ]}
          hue="plain"
          tense={when(rows.encoder.length - 1, 0)}
        />
        {rows.encoder.flatMap(({ cells }, layer) =>
          cells.map((row, direction) => {
            const sign = direction ? -1 : 1;
            const previous = encoder.columns[j - sign];
            const at = when(layer, direction);
            return (
              <g key={`${layer} ${direction}`} data-part="encoder">
                {previous && (
                  <Edge
                    points={[
                      [previous.x + sign * half, row.middle],
                      [x - sign * half, row.middle],
                    ]}
                    hue="encoder"
                    tense={at}
                  />
                )}
                <Box
                  class={`cell encoder ${at}`}
                  {...opens(pointer, { source: j }, { open: "cell", layer, direction })}
                  x={x}
                  row={row}
                  width={encoder.cell}
                  label={scene.config.cell.toUpperCase()}
                />
              </g>
            );
          }),
        )}
        <Box
          class={`token encoder ${lit ? "lit" : ""} ${unknown ? "unknown" : ""} ${hidden ? "changed hidden" : ""}`}
          x={x}
          data-part="source"
          row={rows.source}
          width={column.pill}
          label={label}
          {...asButton(t("Source token {token}", { token: label }))}
        />
      </g>
    </Layer>
  );
});

const Glosses = memo(({ scene, layout }: Omit<Shared, "pointer">) => {
  const { columns } = layout.encoder;
  const { top } = layout.rows.gloss;
  return scene.words.map(({ first, last, gloss }) => {
    const [start, end] = [columns[first], columns[last]];
    if (!start || !end) return null;
    const [left, right] = [start.x - start.pill / 2 + 3, end.x + end.pill / 2 - 3];
    return (
      <g key={first} class="gloss">
        {last > first && <path d={`M${left},${top + 2}v3H${right}v-3`} />}
        {gloss && (
          <text x={(start.left + end.right) / 2} y={top + 14}>
            {gloss}
          </text>
        )}
      </g>
    );
  });
});

export function Encoder({ focus, ...shared }: Shared & { focus: Focus }): JSX.Element {
  const { scene, layout } = shared;
  const stops = (j: number): number[] =>
    layout.rows.encoder.flatMap(({ cells }, layer) =>
      cells.map((_, direction) => scene.timeline.encodes(layer, direction, j)),
    );
  return (
    <>
      <Layer layout={layout} part="source">
        <Glosses scene={scene} layout={layout} />
      </Layer>
      {layout.encoder.columns.map((column, j) => (
        <SourceColumn
          key={j}
          {...shared}
          column={column}
          j={j}
          cursor={coarseCursor(stops(j), focus.cursor)}
          lit={focus.source === j}
        />
      ))}
    </>
  );
}
