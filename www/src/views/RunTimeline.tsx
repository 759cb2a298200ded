import type { JSX } from "preact";
import { familyOf } from "../families";
import { useTranslation, useWording } from "../state/context";
import { Transport } from "../widgets/Transport";

/** The timeline of the present run, with the caption of its cursor's stop. */
export function RunTimeline(): JSX.Element {
  const t = useWording();
  const {
    scene: { value: scene },
    player,
  } = useTranslation();
  const stop = scene?.timeline.stops[player.cursor.value];
  const caption = scene && stop && familyOf(scene.config).caption(t, scene, stop);
  return (
    <Transport player={player} stops={scene?.timeline.stops ?? []} name={caption?.[0] ?? ""}>
      {caption && (
        <>
          <strong>{caption[0]}</strong> {caption[1]}
        </>
      )}
    </Transport>
  );
}
