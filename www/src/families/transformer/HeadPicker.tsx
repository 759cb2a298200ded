// The choice of the open layer and head, from a grid with a small map of each.

import type { JSX } from "preact";
import { useCallback, useState } from "preact/hooks";
import type { AttentionKind, Head } from "../../protocol/engine";
import { useStore, useTranslation, useWording } from "../../state/context";
import type { Scene } from "../../trace/scene";
import { Bitmap } from "../../widgets/Bitmap";
import { useDisplay } from "../../widgets/display";
import { Icon } from "../../widgets/Icon";
import { WeightLegend } from "../../widgets/Legend";
import { Popup } from "../../widgets/Popup";
import { Segmented } from "../../widgets/Segmented";
import { columnsOf, encoderHead, headOf, KINDS, keyLabels, rowsOf, sameHead } from "./attention";

const SIDE = 36;
const BOX = { x: 0, y: 0, width: SIDE, height: SIDE };
const NAMES = { encoder: "Encoder", decoder: "Decoder", cross: "Cross" } as const;
const ABOUT = {
  encoder: "In each map, a row is a source token, and shows which source tokens it looks at.",
  decoder:
    "In each map, a row is a step, and shows which inputs it looks at. The grey half is the causal mask.",
  cross: "In each map, a row is an output, and shows which source tokens it looks at.",
} as const;

/** Where a pixel stands for several weights, it shows the largest. */
function SmallMap({ scene, head }: { scene: Scene; head: Head }): JSX.Element {
  const ramp = useDisplay().weightRamp.value;
  const { attention, layer } = head;
  const [keys, queries] = [keyLabels(scene, attention).length, columnsOf(scene, attention).length];
  const [columns, rows] = [Math.min(SIDE, keys), Math.min(SIDE, queries)];
  const paint = useCallback(
    (pixels: Uint32Array) => {
      const most = new Float32Array(pixels.length).fill(-1);
      rowsOf(scene, head).forEach(({ weights }, i) => {
        weights?.forEach((weight, j) => {
          const at = Math.floor((i * rows) / queries) * columns + Math.floor((j * columns) / keys);
          most[at] = Math.max(most[at] ?? 0, weight);
        });
      });
      pixels.set(Uint32Array.from(most, (weight) => (weight < 0 ? 0 : ramp.pixel(weight))));
    },
    [scene, attention, layer, head.head, ramp],
  );
  return <Bitmap box={BOX} columns={columns} rows={rows} paint={paint} />;
}

export function HeadSwitch({ head }: { head: Head }): JSX.Element {
  const t = useWording();
  const { off, head: open } = useStore().param;
  const { change, scene } = useTranslation();
  const others = off.value.filter((each) => !sameHead(each, head));
  const isOff = others.length < off.value.length;
  // Another head may align best once this one is off, and this one should stay open all the same.
  const kept = open.value ?? scene.value?.head ?? null;
  return (
    <button
      type="button"
      class="action"
      aria-pressed={isOff}
      onClick={() => change({ off: isOff ? others : [...others, head], head: kept })}
    >
      {t("Switch this head off")}
    </button>
  );
}

interface GridProps {
  scene: Scene;
  first: AttentionKind;
  /** The encoder's head, while the timeline chooses its layer. */
  working: Head | undefined;
}

function Grid({ scene, first, working }: GridProps): JSX.Element {
  const t = useWording();
  const { amend, param } = useStore();
  const { player } = useTranslation();
  const [kind, setKind] = useState(first);
  const open = working?.attention === kind ? working : headOf(scene, kind);
  const choose = ({ layer, head }: Head): void => {
    amend({ head: { layer, head } });
    if (open === working && layer !== open.layer) player.seek(scene.timeline.encodes(layer, 0, 0));
  };
  const heads = Array.from({ length: scene.heads.count }, (_, head) => head);
  const layers = Array.from({ length: scene.heads.layers[kind] }, (_, layer) => layer);
  const cell = (head: Head): JSX.Element => (
    <td key={head.head}>
      <button
        type="button"
        class={param.off.value.some((each) => sameHead(each, head)) ? "off" : ""}
        aria-label={t("Layer {layer}, head {head}", { layer: head.layer + 1, head: head.head + 1 })}
        aria-pressed={sameHead(head, open)}
        onClick={() => choose(head)}
      >
        <SmallMap scene={scene} head={head} />
      </button>
    </td>
  );
  return (
    <>
      <Segmented<AttentionKind>
        label={t("Attention")}
        options={t.worded(NAMES)}
        value={kind}
        onChange={setKind}
      />
      <div class="head-grid">
        <table aria-label={t(KINDS[kind])}>
          <thead>
            <tr>
              <th scope="col">{t("Head")}</th>
              {heads.map((head) => (
                <th key={head} scope="col">
                  {head + 1}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {layers.toReversed().map((layer) => (
              <tr key={layer}>
                <th scope="row">{t("Layer {layer}", { layer: layer + 1 })}</th>
                {heads.map((head) => cell({ attention: kind, layer, head }))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="note">{t(ABOUT[kind])}</p>
      <div class="actions">
        <HeadSwitch head={open} />
        <WeightLegend />
      </div>
    </>
  );
}

export function HeadPicker(props: { scene: Scene; kind?: AttentionKind }): JSX.Element {
  const t = useWording();
  const focus = useTranslation().focus.value;
  // Beside the picture, it names the layer that the encoder is working on, while it is.
  const encoding = !props.kind && focus?.stop.kind === "encode";
  const { scene, kind = encoding ? "encoder" : "cross" } = props;
  const working = encoding ? encoderHead(scene, focus) : undefined;
  const { layer, head } = working ?? headOf(scene, kind);
  return (
    <Popup
      class="heads"
      title={t("Layers and heads")}
      tip={t("Choose the layer and the head that are shown")}
      button={
        <>
          {t("Layer {layer}, head {head}", { layer: layer + 1, head: head + 1 })}{" "}
          <Icon name="down" />
        </>
      }
    >
      {() => <Grid scene={scene} first={kind} working={working} />}
    </Popup>
  );
}
