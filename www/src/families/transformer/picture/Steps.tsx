// The Steps level. It has the recurrent model's rows, and attention's lines in place of the arrows
// from cell to cell. The decoder's lines come down from the outputs that it has been fed.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { percent } from "../../../language/format";
import { row } from "../../../layout/row";
import { useWording } from "../../../state/context";
import { type Tense, tense } from "../../../trace/timeline";
import { opens, pointing } from "../../../widgets/pointing";
import { Box, Edge } from "../../../widgets/shapes";
import type { NetworkProps } from "../../family";
import { type Drawing, Frame, Glosses, OutputTokens, SourceTokens, useLayout, xsOf } from "./Frame";
import { type Shown, useShown } from "./heads";
import { CausalMask, Lines } from "./Lines";

/** Where the decoder's first input stands, left of the outputs. */
const START = 26;

function Stacks({
  side,
  when,
  ...drawing
}: Drawing<"encoder" | "decoder"> & {
  side: "encoder" | "decoder";
  when(at: number): Tense;
}): JSX.Element[] {
  const t = useWording();
  const { layout, pointer, zoom } = drawing;
  const { columns, cell } = layout[side];
  const [{ top, middle, height }, letter] = [layout.rows[side], side === "encoder" ? "h" : "s"];
  return columns.map(({ x }, at) => {
    const place = side === "encoder" ? { source: at } : { output: at };
    return (
      <g
        key={at}
        class={`cell ${side} ${when(at)}`}
        data-part={side}
        data-morph={`${letter}${at}`}
        {...(when(at) !== "future" && {
          ...pointing(pointer, place, { open: "cell" }),
          ...(zoom && {
            "data-tip": t("Open it into its numbers"),
            onClick: () => zoom("numbers", place),
          }),
        })}
      >
        <rect class="outline" x={x - cell / 2} y={top} width={cell} height={height} rx={7} />
        <text class="symbol" x={x} y={middle - 1}>
          {letter}
          <tspan class="index" dy={4}>
            {side === "encoder" ? at : at + 1}
          </tspan>
        </text>
      </g>
    );
  });
}

function Shares({ layout, pointer, cross }: Drawing<"shares"> & { cross: Shown }): JSX.Element[] {
  const { lit, count, rows } = cross;
  const weights = lit !== undefined && lit < count ? rows[lit] : undefined;
  return Array.from(weights ?? [], (weight, j) => (
    <text
      key={j}
      class={weight >= 0.2 ? "share large" : "share"}
      x={layout.encoder.columns[j]?.x}
      y={layout.rows.shares.middle}
      {...opens(pointer, { source: j, output: lit ?? 0 }, { open: "attention" })}
    >
      {percent(weight)}
    </text>
  ));
}

export function Steps(props: NetworkProps): JSX.Element {
  const t = useWording();
  const { scene, focus } = props;
  const { timeline, outputWords } = scene;
  const layout = useLayout(props, () => ({
    outputGloss: { height: outputWords ? 16 : 4 },
    output: { height: 26, name: t("Output"), hue: "decoder" },
    own: { height: 40, grows: 1, name: t("Self-attention"), hue: "attention" },
    decoder: { height: 28, name: t("Decoder"), hue: "decoder" },
    cross: { height: 44, grows: 1.3, name: t("Cross-attention"), hue: "attention" },
    shares: { height: 18 },
    encoder: { height: 28, name: t("Encoder"), hue: "encoder" },
    read: { height: 40, grows: 1, name: t("Self-attention"), hue: "attention" },
    source: { height: 26, name: t("Source"), hue: "encoder" },
    gloss: { height: 20 },
  }));
  const { rows } = layout;
  const [sources, outputs, inputs, inlets] = useMemo(() => {
    const outputs = xsOf(layout.decoder);
    return [xsOf(layout.encoder), outputs, [START, ...outputs], outputs.map((x) => x - 11)];
  }, [layout]);
  const { encoder, decoder, cross } = useShown(props);
  const drawing = { ...props, layout };
  const hasShares = cross.lit !== undefined && cross.lit < cross.count;
  const encoding = focus.stop.kind === "encode" ? "now" : tense(1, focus.cursor);
  const decoding = (i: number): Tense =>
    "output" in focus.stop && focus.stop.output === i
      ? "now"
      : tense(timeline.begins(i), focus.cursor);
  return (
    <Frame {...drawing}>
      <Lines
        {...encoder}
        keys={sources}
        queries={sources}
        from={rows.read.bottom}
        to={rows.read.top}
      />
      <Lines
        {...cross}
        keys={sources}
        queries={outputs}
        from={hasShares ? rows.shares.top : rows.shares.bottom}
        to={rows.cross.top}
      />
      <Lines {...decoder} keys={inputs} queries={inlets} from={rows.own.top} to={rows.own.bottom} />
      {outputs.map((x, i) => (
        <Edge
          key={i}
          points={[
            [x, rows.decoder.top],
            [x, rows.output.bottom + 1],
          ]}
          hue="decoder"
          tense={tense(timeline.decodes("predict", i), focus.cursor)}
        />
      ))}
      {decoder.lit !== undefined && (
        <CausalMask
          left={(outputs[decoder.lit] ?? 0) + 14}
          right={layout.decoder.right}
          row={rows.own}
        />
      )}
      <Shares {...drawing} cross={cross} />
      <Stacks {...drawing} side="encoder" when={() => encoding} />
      <Stacks {...drawing} side="decoder" when={decoding} />
      <Box
        class="token neutral first"
        x={START}
        row={row(rows.output.top + 2, 22)}
        width={48}
        label={scene.marks.start}
      />
      <SourceTokens {...drawing} />
      <OutputTokens {...drawing} />
      <Glosses side={layout.encoder} words={scene.words} row={rows.gloss} />
      <Glosses
        side={layout.decoder}
        words={(outputWords ?? []).filter(
          ({ last }) => timeline.decodes("predict", last) <= focus.cursor,
        )}
        row={rows.outputGloss}
      />
    </Frame>
  );
}
