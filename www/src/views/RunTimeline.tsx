import type { JSX } from "preact";
import { familyOf } from "../families";
import { ideaCaption } from "../families/Idea";
import { useStore, useTranslation, useWording } from "../state/context";
import { Transport } from "../widgets/Transport";

/** The timeline of the present run, with the caption of the stop that is shown. */
export function RunTimeline(): JSX.Element {
  const t = useWording();
  const { level, view } = useStore().param;
  const {
    scene: { value: scene },
    stops: { value: stops },
    shownStop,
    player,
  } = useTranslation();
  const stop = stops[shownStop.value];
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
