import type { JSX } from "preact";
import { familyOf } from "../families";
import { ideaCaption } from "../families/Idea";
import { useStore, useTranslation, useWording } from "../state/context";
import { openedOutput } from "../trace/focus";
import type { Stop } from "../trace/timeline";
import { Transport } from "../widgets/Transport";

/** The timeline of the present run, with the caption of its cursor's stop. */
export function RunTimeline(): JSX.Element {
  const t = useWording();
  const { level, view, pin } = useStore().param;
  const {
    scene: { value: scene },
    stops: { value: stops },
    focus: { value: focus },
    player,
  } = useTranslation();
  const output = focus?.stop.kind === "whole" ? openedOutput(focus, pin.value) : undefined;
  const stop: Stop | undefined = output === undefined ? focus?.stop : { kind: "predict", output };
  const simple = level.value === "idea" && view.value === "network";
  const caption = scene && stop && (simple ? ideaCaption : familyOf(scene).caption)(t, scene, stop);
  return (
    <Transport player={player} stops={stops} name={caption?.[0] ?? ""}>
      {caption && (
        <>
          <strong>{caption[0]}</strong> {caption[1]}
        </>
      )}
    </Transport>
  );
}
