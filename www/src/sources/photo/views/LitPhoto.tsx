// The photo with its regions. The output in focus lights it, and painting over regions hides them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useWording } from "../../../state/context";
import type { MapProps } from "../../../widgets/TokenMap";
import { fitted, gridOf, litOutput, regionIn } from "./grid";
import { PhotoCanvas } from "./PhotoCanvas";

interface Stroke {
  regions: number[];
  /** A stroke that starts on a hidden region shows regions again. */
  hides: boolean;
}

function regionUnder({ currentTarget, clientX, clientY }: PointerEvent, grid: number): number {
  const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
  const along = (share: number): number =>
    Math.min(grid - 1, Math.max(0, Math.floor(grid * share)));
  return along((clientY - top) / height) * grid + along((clientX - left) / width);
}

export function LitPhoto({ scene, focus, pointer, size }: MapProps): JSX.Element {
  const t = useWording();
  const [stroke, setStroke] = useState<Stroke | null>(null);
  const { picture, spec } = scene.trace;
  const box = { x: 0, y: 0, ...fitted(scene, size) };
  const isHidden = (j: number): boolean =>
    stroke?.regions.includes(j) ? stroke.hides : spec.changes.hidden.includes(j);
  const regionAt = (event: PointerEvent): number => regionUnder(event, gridOf(scene));
  const { hide } = pointer;
  const painting = hide && {
    "data-tip": t("Paint over regions to hide them from attention."),
    onPointerDown(event: PointerEvent): void {
      if (event.button !== 0) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      setStroke({ regions: [regionAt(event)], hides: !isHidden(regionAt(event)) });
    },
    onPointerMove(event: PointerEvent): void {
      const j = regionAt(event);
      setStroke((now) =>
        now && !now.regions.includes(j) ? { ...now, regions: [...now.regions, j] } : now,
      );
    },
    onPointerUp(): void {
      if (stroke) hide(stroke.regions, stroke.hides);
      setStroke(null);
    },
    // A finger that scrolls the page paints nothing.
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
