// The photo with its regions. The output in focus lights it, and painting over regions hides them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useWording } from "../../../state/context";
import type { MapProps } from "../../../widgets/TokenMap";
import { fitted, gridOf, litOutput, type Point, regionAt, regionIn, regionsAlong } from "./grid";
import { PhotoCanvas } from "./PhotoCanvas";

interface Stroke {
  regions: number[];
  /** A stroke that starts on a hidden region shows regions again. */
  hides: boolean;
  end: Point;
}

function pointOf({ currentTarget, clientX, clientY }: PointerEvent): Point {
  const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}

/** A fast pointer reports few points, so the regions between them are painted too. */
function extended({ regions, hides, end }: Stroke, to: Point, grid: number): Stroke {
  return { regions: [...new Set([...regions, ...regionsAlong(end, to, grid)])], hides, end: to };
}

export function LitPhoto({ scene, focus, pointer, size }: MapProps): JSX.Element {
  const t = useWording();
  const [stroke, setStroke] = useState<Stroke | null>(null);
  const { picture, spec } = scene.trace;
  const box = { x: 0, y: 0, ...fitted(scene, size) };
  const isHidden = (j: number): boolean =>
    stroke?.regions.includes(j) ? stroke.hides : spec.changes.hidden.includes(j);
  const grid = gridOf(scene);
  const { hide } = pointer;
  const painting = hide && {
    "data-tip": t("Paint over regions to hide them from attention."),
    onPointerDown(event: PointerEvent): void {
      if (event.button !== 0) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      const end = pointOf(event);
      const j = regionAt(end, grid);
      setStroke({ regions: [j], hides: !isHidden(j), end });
    },
    onPointerMove(event: PointerEvent): void {
      const to = pointOf(event);
      setStroke((now) => now && extended(now, to, grid));
    },
    onPointerUp(event: PointerEvent): void {
      if (stroke) hide(extended(stroke, pointOf(event), grid).regions, stroke.hides);
      setStroke(null);
    },
    // Fingers that zoom the page paint nothing.
    onPointerCancel: (): void => setStroke(null),
  };
  const { source } = focus.pointed;
  return (
    <div class={hide ? "lit-photo paintable" : "lit-photo"} data-part="source" {...painting}>
      <PhotoCanvas
        picture={picture}
        weights={scene.outputs[litOutput(scene, focus) ?? -1]?.weights}
        {...box}
      />
      <svg
        width={box.width}
        height={box.height}
        role="img"
        aria-label={t("The photo, in 7 × 7 regions")}
      >
        {scene.sourceLabels.map((_, j) => (
          <rect
            key={j}
            class={isHidden(j) ? "region hidden" : "region"}
            {...regionIn(scene, box, j)}
          />
        ))}
        {source !== undefined && <rect class="region pointed" {...regionIn(scene, box, source)} />}
      </svg>
    </div>
  );
}
