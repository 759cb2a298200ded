// What both levels draw of the open head in the three attentions.

import { useMemo } from "preact/hooks";
import type { AttentionKind, Head, Phase } from "../../../protocol/engine";
import { openedOutput } from "../../../trace/focus";
import type { NetworkProps } from "../../family";
import { encoderHead, headOf, rowsOf } from "../attention";

export interface Shown {
  kind: AttentionKind;
  head: Head;
  rows: (Float32Array | undefined)[];
  /** How many queries the timeline has reached, and which of them is in focus. */
  count: number;
  lit: number | undefined;
}

export function useShown({ scene, focus, pinned }: NetworkProps): Record<AttentionKind, Shown> {
  const { timeline, outputs, sourceLabels } = scene;
  const heads = [
    encoderHead(scene, focus),
    headOf(scene, "decoder"),
    headOf(scene, "cross"),
  ] as const;
  const [encoder = [], decoder = [], cross = []] = useMemo(
    () => heads.map((head) => rowsOf(scene, head).map(({ weights }) => weights)),
    [scene, heads[0].layer],
  );
  const reached = (phase: Phase): number =>
    outputs.filter((_, i) => timeline.decodes(phase, i) <= focus.cursor).length;
  const lit = focus.pointed.output ?? openedOutput(focus, pinned);
  const read = focus.stop.kind === "tokens" ? 0 : sourceLabels.length;
  return {
    encoder: {
      kind: "encoder",
      head: heads[0],
      rows: encoder,
      count: read,
      lit: focus.pointed.source,
    },
    decoder: { kind: "decoder", head: heads[1], rows: decoder, count: reached("update"), lit },
    cross: { kind: "cross", head: heads[2], rows: cross, count: reached("attend"), lit },
  };
}
