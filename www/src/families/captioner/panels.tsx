// The side panels: the regions' states and the decoder's.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useWording } from "../../state/context";
import type { MapProps } from "../../widgets/TokenMap";
import { architectureOf } from "../family";
import { sweepsOf } from "../recurrent/panels";
import { StateMaps, type Sweep } from "../StateMaps";

export { Path } from "../recurrent/panels";

export function States(props: MapProps): JSX.Element {
  const t = useWording();
  const { scene } = props;
  const sweeps = useMemo((): Sweep[] => {
    const rows = scene.trace.encoding.annotations.map((values, j) => ({
      label: scene.sourceLabels[j] ?? "",
      values,
      stop: 1,
      labelStop: 0,
    }));
    return [{ title: t("Encoder"), side: "source", opening: {}, rows }, ...sweepsOf(t, scene)];
  }, [scene]);
  return (
    <StateMaps
      {...props}
      sweeps={sweeps}
      units={architectureOf(scene, "captioner").decoder.hidden}
    />
  );
}
