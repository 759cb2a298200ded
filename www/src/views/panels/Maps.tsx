// The side panel's heat maps: the alignment, or the hidden states.

import type { JSX } from "preact";
import { amend, linkKey } from "../../state/address";
import type { Focus } from "../../trace/focus";
import type { Scene } from "../../trace/scene";
import { Segmented } from "../controls/Segmented";
import { useSize } from "../figure/hooks";
import { ValueLegend, WeightLegend } from "../figure/Legend";
import type { Pointer } from "../figure/pointing";
import { Alignment } from "./Alignment";
import { States } from "./States";

const chosen = linkKey("panel");
const NAMES = { alignment: "Alignment", states: "Hidden states" };

export function Maps({
  scene,
  focus,
  pointer,
}: {
  scene: Scene | null;
  focus: Focus | null;
  pointer: Pointer;
}): JSX.Element {
  const [body, size] = useSize<HTMLDivElement>();
  const attends = !scene || scene.config.context === "attention";
  const panel = chosen.value ?? (attends ? "alignment" : "states");
  const props = scene && focus && size.width > 0 && { scene, focus, pointer, size };
  return (
    <figure class="card maps" aria-label={NAMES[panel]}>
      <header>
        <Segmented
          label="Heat map"
          kind="headings"
          options={NAMES}
          value={panel}
          onChange={(panel) => amend({ panel })}
        />
      </header>
      <div class="body" ref={body}>
        {props && panel === "states" && <States {...props} />}
        {props && panel === "alignment" && attends && <Alignment {...props} />}
        {panel === "alignment" && !attends && (
          <p class="empty">
            This model has no attention, so there is no alignment to show: its decoder never looks
            back at single source tokens.
          </p>
        )}
      </div>
      <footer>
        {attends && <WeightLegend />}
        <ValueLegend />
      </footer>
    </figure>
  );
}
