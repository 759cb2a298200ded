// The side panels: the states of each layer and direction, and the top layer's in a plane.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Wording } from "../../language/wording";
import { useWording } from "../../state/context";
import type { Scene } from "../../trace/scene";
import type { MapProps } from "../../widgets/TokenMap";
import { Path as AnyPath } from "../Path";
import { StateMaps, type Sweep } from "../StateMaps";

export function sweepsOf(
  t: Wording,
  { trace, outputs, timeline, config, sourceLabels, outputLabels }: Scene,
): Sweep[] {
  const title = (name: string, layer: number, way: string | false = false): string =>
    t.listed([name, config.layers > 1 && t("layer {layer}", { layer: layer + 1 }), way]);
  const encoder = trace.encoding.cells.flatMap((directions, layer) =>
    directions.map(
      (cells, direction): Sweep => ({
        title: title(
          t("Encoder"),
          layer,
          config.bidirectional && t(direction ? "backward" : "forward"),
        ),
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
    (_, layer): Sweep => ({
      title: title(t("Decoder"), layer),
      side: "output",
      units: config.decoder_hidden ?? undefined,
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
  return <StateMaps {...props} sweeps={sweeps} units={scene.config.hidden} />;
}

export function Path(props: MapProps): JSX.Element {
  const { outputs, timeline, config } = props.scene;
  const states = useMemo(
    () => outputs.flatMap(({ step }) => step.cells.at(-1)?.state ?? []),
    [outputs],
  );
  const encoded = (j: number): number =>
    timeline.encodes(config.layers - 1, config.bidirectional ? 1 : 0, j);
  return <AnyPath {...props} decoded={states} encoded={encoded} />;
}
