// α as a heat map.

import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import { decimal } from "../../../language/format";
import { useWording } from "../../../state/context";
import { useDisplay } from "../../../widgets/display";
import { type MapProps, TokenMap } from "../../../widgets/TokenMap";

export function HeatMap(props: MapProps): JSX.Element {
  const t = useWording();
  const { weightRamp } = useDisplay();
  const { scene, focus } = props;
  const value = useCallback((j: number, i: number) => scene.outputs[i]?.weights?.[j], [scene]);
  const tip = (j: number, i: number): string => {
    const own = scene.outputs[i]?.computed;
    const reader =
      scene.timeline.decodes("predict", i) <= focus.cursor
        ? scene.outputLabels[i]
        : t("Output {output}", { output: i + 1 });
    const computed = own
      ? t(" applied, {weight} computed", { weight: decimal(own[j] ?? 0, 3) })
      : "";
    return `${reader} ← ${scene.sourceLabels[j]}: ${decimal(value(j, i) ?? 0, 3)}${computed}`;
  };
  const changed = scene.outputs.map(({ computed }) => Boolean(computed));
  return (
    <TokenMap
      {...props}
      name={t("Attention weights")}
      value={value}
      ramp={weightRamp.value}
      tip={tip}
      changed={changed}
    />
  );
}
