// The side panels: the states of each layer and direction, and the top layer's in a plane.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Wording } from "../../language/wording";
import { useWording } from "../../state/context";
import type { Scene } from "../../trace/scene";
import type { MapProps } from "../../widgets/TokenMap";
import { Path as AnyPath } from "../Path";
import { StateMaps, type Sweep } from "../StateMaps";
import { designOf } from "./design";

export function sweepsOf(t: Wording, scene: Scene): Sweep[] {
  const { trace, outputs, timeline, sourceLabels, outputLabels } = scene;
  const { layers, bidirectional } = designOf(scene);
  const title = (name: string, layer: number, way: string | false = false): string =>
    t.listed([name, layers > 1 && t("layer {layer}", { layer: layer + 1 }), way]);
  const encoder = trace.encoding.cells.flatMap((directions, layer) =>
    directions.map(
      (cells, direction): Sweep => ({
        title: title(t("Encoder"), layer, bidirectional && t(direction ? "backward" : "forward")),
        side: "source",
        opening: { layer, direction },
        rows: cells.map(({ state }, j) => ({
          label: sourceLabels[j] ?? "",
          values: state,
          stop: timeline.encodes(layer, direction, j),
          labelStop: 0,
        })),
      }),
    ),
  );
  const decoder = trace.encoding.handover.map(
    ({ state }, layer): Sweep => ({
      title: title(t("Decoder"), layer),
      side: "output",
      units: state.length,
      opening: { layer, direction: 0 },
      rows: outputs.map(({ step }, i) => ({
        label: outputLabels[i] ?? "",
        values: step.cells[layer]?.state ?? new Float32Array(),
        stop: timeline.decodes("update", i),
        labelStop: timeline.decodes("predict", i),
      })),
    }),
  );
  return [...encoder, ...decoder];
}

export function States(props: MapProps): JSX.Element {
  const t = useWording();
  const { scene } = props;
  const sweeps = useMemo(() => sweepsOf(t, scene), [scene]);
  return <StateMaps {...props} sweeps={sweeps} units={designOf(scene).hidden} />;
}

export function Path(props: MapProps): JSX.Element {
  const { outputs, timeline } = props.scene;
  const { layers, bidirectional } = designOf(props.scene);
  const states = useMemo(
    () => outputs.flatMap(({ step }) => step.cells.at(-1)?.state ?? []),
    [outputs],
  );
  const encoded = (j: number): number => timeline.encodes(layers - 1, bidirectional ? 1 : 0, j);
  return <AnyPath {...props} decoded={states} encoded={encoded} />;
}
