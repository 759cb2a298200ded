// The alignment of a caption: a small picture for each output, lit where it looked.

import type { JSX } from "preact";
import { useWording } from "../../../state/context";
import { AsTable } from "../../../widgets/AsTable";
import type { Size } from "../../../widgets/hooks";
import { pointing } from "../../../widgets/pointing";
import type { MapProps } from "../../../widgets/TokenMap";
import { fitted } from "./grid";
import { PhotoCanvas } from "./PhotoCanvas";

const [GAP, LABEL, NARROWEST] = [6, 17, 56];

export function Sheet({ scene, focus, pointer, size }: MapProps): JSX.Element {
  const t = useWording();
  const { outputs, outputLabels, timeline, trace } = scene;
  const inColumns = (columns: number): Size =>
    fitted(scene, {
      width: size.width / columns - GAP,
      height: size.height / Math.ceil(outputs.length / columns) - GAP - LABEL,
    });
  // If even the smallest pictures do not fit, the sheet scrolls.
  const small = outputs.reduce(
    (best, _, i) => (inColumns(i + 1).width > best.width ? inColumns(i + 1) : best),
    fitted(scene, { width: NARROWEST, height: Number.POSITIVE_INFINITY }),
  );
  const attended = outputs.filter((_, i) => timeline.decodes("attend", i) <= focus.cursor);
  return (
    <div class="photo-sheet" style={{ maxWidth: `${size.width}px`, gap: `${GAP}px` }}>
      {attended.map(({ weights }, i) => (
        <button
          key={i}
          type="button"
          aria-label={t("Output {output}", { output: i + 1 })}
          aria-current={focus.output === i}
          style={{ width: `${small.width}px` }}
          {...pointing(pointer, { output: i })}
        >
          <PhotoCanvas picture={trace.picture} weights={weights} {...small} />
          <b>{timeline.decodes("predict", i) <= focus.cursor ? outputLabels[i] : "?"}</b>
        </button>
      ))}
      <AsTable
        name={t("Attention weights")}
        table={() => ({
          columns: scene.sourceLabels,
          rows: outputLabels.slice(0, attended.length),
          value: (j, i) => outputs[i]?.weights?.[j],
        })}
      />
    </div>
  );
}
