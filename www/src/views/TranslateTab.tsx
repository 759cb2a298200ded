import type { JSX } from "preact";
import { samePlace } from "../state/link";
import { focus, hovered, model, player, runner, scene, togglePin } from "../state/translate";
import { InputBar } from "./chrome/InputBar";
import { Notices } from "./chrome/Notices";
import { Waiting } from "./chrome/Waiting";
import { Caption, stopName } from "./controls/Caption";
import { Transport } from "./controls/Transport";
import { useSize } from "./figure/hooks";
import type { Pointer } from "./figure/pointing";
import { Network } from "./network/Network";
import { Maps } from "./panels/Maps";
import { NextToken } from "./panels/NextToken";

const pointer: Pointer = {
  hover(place) {
    if (!samePlace(place, hovered.peek())) hovered.value = place;
  },
  pin: togglePin,
};

function Stage(): JSX.Element {
  const [figure, size] = useSize<HTMLElement>();
  const shown = { scene: scene.value, focus: focus.value };
  return (
    <>
      <figure class="card stage" aria-label="Unrolled network" ref={figure}>
        {shown.scene && shown.focus && size.width > 0 && (
          <Network scene={shown.scene} focus={shown.focus} pointer={pointer} size={size} />
        )}
        <Waiting runner={runner} model={model.value} />
      </figure>
      <Timeline />
      <div class="side">
        <Maps {...shown} pointer={pointer} />
        <NextToken {...shown} />
      </div>
    </>
  );
}

function Timeline(): JSX.Element {
  const shown = scene.value;
  const stop = shown?.timeline.stops[player.cursor.value];
  return (
    <section class="card timeline" aria-label="Timeline">
      <p class="caption" aria-live={player.playing.value ? "off" : "polite"}>
        {shown && stop && <Caption scene={shown} stop={stop} />}
      </p>
      <Transport
        player={player}
        stops={shown?.timeline.stops ?? []}
        name={shown && stop ? stopName(shown, stop) : ""}
      />
    </section>
  );
}

export function TranslateTab(): JSX.Element {
  return (
    <div class="translate-tab" id="panel" role="tabpanel" aria-label="Translate">
      <InputBar />
      <Notices />
      <Stage />
    </div>
  );
}
