// The upper half: decoder cells, their states, probabilities and output tokens.

import type { JSX } from "preact";
import { percent } from "../../../language/format";
import type { Column } from "../../../layout/columns";
import type { Point } from "../../../layout/paths";
import { useWording } from "../../../state/context";
import type { Focus } from "../../../trace/focus";
import type { Scene } from "../../../trace/scene";
import { tense } from "../../../trace/timeline";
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
  i: number;
  cursor: number;
  lit: boolean;
}

/** From the last output, or from <sos>, into the bottom of this column's first cell. */
function feedback({ rows, decoder, handoverX }: NetworkLayout, i: number, x: number): Point[] {
  const entry = x - (rows.context ? decoder.cell / 2 - 9 : 0);
  const end: Point[] = [
    [entry, rows.loop.middle],
    [entry, rows.decoderCells[0]?.bottom ?? 0],
  ];
  const previous = decoder.columns[i - 1];
  if (!previous) return [[handoverX + 46, rows.loop.middle], ...end];
  const { middle } = rows.output;
  return [
    [previous.x + previous.pill / 2, middle],
    [previous.right, middle],
    [previous.right, rows.loop.middle],
    ...end,
  ];
}

const OutputColumn = memo(({ scene, layout, pointer, column, i, cursor, lit }: ColumnProps) => {
  const t = useWording();
  const { rows, decoder, strip } = layout;
  const { x } = column;
  const { begins, decodes } = scene.timeline;
  const first = tense(begins(i), cursor);
  const update = tense(decodes("update", i), cursor);
  const predict = tense(decodes("predict", i), cursor);
  const half = decoder.cell / 2;
  const previous = decoder.columns[i - 1];
  const probability = Math.exp(scene.outputs[i]?.node.token.log_p ?? 0);
  const label = scene.outputLabels[i] ?? "";
  const bottom = (rows.context ?? rows.loop).bottom;
  return (
    <Layer layout={layout}>
      <g
        class={`column output ${first}`}
        {...(first !== "future" &&
          pointing(pointer, { output: i }, { open: predict === "future" ? "cell" : "output" }))}
      >
        <rect
          class="reach"
          x={column.left}
          y={rows.output.top}
          width={column.right - column.left}
          height={bottom - rows.output.top}
        />
        <Edge
          part="loop"
          points={feedback(layout, i, x)}
          hue="decoder"
          tense={update}
          kind="loop"
        />
        {!previous && (
          <text
            data-part="loop"
            class={`start ${update}`}
            x={layout.handoverX + 5}
            y={rows.loop.middle}
          >
            {"<sos>"}
          </text>
        )}
        {rows.context && (
          <Edge
            part="context"
            points={[
              [x, rows.context.top],
              [x, rows.decoderCells[0]?.bottom ?? 0],
            ]}
            hue={rows.weights ? "attention" : "encoder"}
            tense={update}
          />
        )}
        {rows.decoderCells.map((row, layer) => (
          <g key={layer} data-part="decoder">
            {previous && (
              <Edge
                points={[
                  [previous.x + half, row.middle],
                  [x - half, row.middle],
                ]}
                hue="decoder"
                tense={update}
              />
            )}
            <Edge
              points={[
                [x, row.top],
                [x, rows.decoderCells[layer + 1]?.bottom ?? rows.decoderState.bottom + 1],
              ]}
              hue="plain"
              tense={update}
            />
            <Box
              class={`cell decoder ${update}`}
              {...(update !== "future" && opens(pointer, { output: i }, { open: "cell", layer }))}
              x={x}
              row={row}
              width={decoder.cell}
              label={scene.config.cell.toUpperCase()}
            />
          </g>
        ))}
        <Edge
          part="probability"
          points={[
            [x, rows.decoderState.top],
            [x, rows.probability.bottom + 1],
          ]}
          hue="plain"
          tense={predict}
        />
        <g class={`probability ${predict}`} data-part="probability">
          <text x={x} y={rows.probability.top + 7}>
            {percent(probability)}
          </text>
          <rect
            class="track"
            x={x - strip / 2}
            y={rows.probability.bottom - 5}
            width={strip}
            height={5}
            rx={2.5}
          />
          <rect
            class="bar"
            x={x - strip / 2}
            y={rows.probability.bottom - 5}
            width={strip * probability}
            height={5}
            rx={2.5}
          />
        </g>
        <Box
          class={`token decoder ${predict} ${lit ? "lit" : ""} ${scene.forced[i] && predict !== "future" ? "changed" : ""}`}
          x={x}
          data-part="output"
          row={rows.output}
          width={column.pill}
          label={label}
          {...(predict !== "future" && {
            ...asButton(t("Output token {token}", { token: label })),
            ...opens(pointer, { output: i }, { open: "token" }),
          })}
        />
      </g>
    </Layer>
  );
});

export function Decoder({ focus, ...shared }: Shared & { focus: Focus }): JSX.Element {
  const { scene, layout } = shared;
  const stops = (i: number): number[] =>
    scene.timeline.phases.map((phase) => scene.timeline.decodes(phase, i));
  return (
    <>
      {layout.decoder.columns.map((column, i) => (
        <OutputColumn
          key={i}
          {...shared}
          column={column}
          i={i}
          cursor={coarseCursor(stops(i), focus.cursor)}
          lit={focus.output === i}
        />
      ))}
    </>
  );
}
