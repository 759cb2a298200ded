// The unrolled network: a function of the scene and the focus.

import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { type Column, layOutNetwork, type NetworkLayout } from "../../layout/network";
import { stripRows } from "../../layout/strips";
import { measure } from "../../layout/text";
import type { Focus } from "../../trace/focus";
import type { Scene } from "../../trace/scene";
import { reveal, type Size } from "../figure/hooks";
import type { Pointer } from "../figure/pointing";
import { Attention } from "./Attention";
import { Decoder } from "./Decoder";
import { Encoder } from "./Encoder";
import { Handover, junctionOf } from "./Handover";
import { seenFrom } from "./parts";
import { gutterWidth, RowLabels } from "./RowLabels";
import { StripFrames, StripValues } from "./Strips";

interface Props {
  scene: Scene;
  focus: Focus;
  pointer: Pointer;
  size: Size;
}

/** Room for a scroll bar, so that one appearing does not call for the other. */
const SCROLL_BAR = 10;

function layOut(scene: Scene, width: number, height: number): NetworkLayout {
  const plain = layOutNetwork(scene, width, height, measure);
  const [wide, tall] = [plain.width > width, plain.rows.height > height];
  if (!wide && !tall) return plain;
  return layOutNetwork(scene, width - (tall ? SCROLL_BAR : 0), height - SCROLL_BAR, measure);
}

function Spotlight({
  column,
  top,
  bottom,
  hue,
}: {
  column: Column | undefined;
  top: number;
  bottom: number;
  hue: string;
}): JSX.Element | null {
  if (!column) return null;
  const width = Math.min(column.right - column.left - 4, Math.max(84, column.pill + 12));
  return (
    <rect
      class={`spotlight ${hue}`}
      x={column.x - width / 2}
      y={top}
      width={width}
      height={bottom - top}
      rx={10}
    />
  );
}

export function Network({ scene, focus, pointer, size }: Props): JSX.Element {
  const gutter = gutterWidth(size.width);
  const layout = useMemo(
    () => layOut(scene, size.width - gutter, size.height),
    [scene, size, gutter],
  );
  const strips = useMemo(() => stripRows(scene, layout), [scene, layout]);
  const { rows, encoder, decoder } = layout;
  const { stop, cursor } = focus;

  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const column =
      "source" in stop
        ? encoder.columns[stop.source]
        : "output" in stop
          ? decoder.columns[stop.output]
          : undefined;
    const margin = layout.viewport / 4;
    reveal(
      scroller.current,
      "left",
      (column?.left ?? 0) - margin,
      (column?.right ?? 0) + gutter + margin,
    );
    const [top, bottom] =
      "output" in stop || stop.kind === "handover"
        ? [0, rows.band.bottom]
        : [rows.annotation.top, rows.height];
    reveal(scroller.current, "top", top, bottom);
  }, [stop, encoder, decoder, rows, gutter, layout.viewport]);

  const shared = { scene, layout, focus, pointer };
  const seen = strips.map((each) => ({
    ...each,
    cursor: seenFrom(
      each.strips.flatMap((strip) => strip.parts.map((part) => part.stop)),
      cursor,
    ),
  }));
  const litSource = focus.pointed.source ?? ("source" in stop ? stop.source : -1);
  return (
    <div
      class="network"
      data-picture
      ref={scroller}
      onScroll={({ currentTarget }) =>
        currentTarget.toggleAttribute("data-scrolled", currentTarget.scrollLeft > 4)
      }
    >
      <RowLabels
        rows={rows}
        width={gutter}
        junction={junctionOf(scene, layout)}
        changed={Boolean(scene.picture.spec.changes.handover)}
      />
      <div class="plot">
        <svg
          width={layout.width}
          height={rows.height}
          font-size={layout.fontSize}
          aria-label="Tokens, cells and weights"
        >
          {rows.encoder.map(({ block }, layer) => (
            <rect
              key={layer}
              class="block"
              x={encoder.left}
              y={block.top}
              width={encoder.right - encoder.left}
              height={block.height}
              rx={10}
            />
          ))}
          <Spotlight
            column={decoder.columns[focus.output ?? -1]}
            top={rows.output.top - 6}
            bottom={(rows.context ?? rows.loop).bottom + 6}
            hue="decoder"
          />
          <Spotlight
            column={encoder.columns[litSource]}
            top={(rows.weights ?? rows.annotation).top - 5}
            bottom={rows.gloss.bottom}
            hue="encoder"
          />
          <Handover scene={scene} layout={layout} cursor={cursor} pointer={pointer} />
          <Encoder {...shared} />
          <Decoder {...shared} />
          <Attention {...shared} />
          {seen.map((each) => (
            <StripFrames key={each.row.top} {...each} pointer={pointer} config={scene.config} />
          ))}
        </svg>
        {seen.map((each) => (
          <StripValues key={each.row.top} {...each} />
        ))}
      </div>
    </div>
  );
}
