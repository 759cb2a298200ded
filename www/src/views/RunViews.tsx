// The present run in the view that the parameters choose: the main figure, the timeline and the
// side panel.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useStore, useTranslation, useWording } from "../state/context";
import type { Focus } from "../trace/focus";
import { useSize } from "../widgets/hooks";
import { ValueLegend } from "../widgets/Legend";
import type { Pointer } from "../widgets/pointing";
import { Save } from "../widgets/Save";
import { FileWanted } from "./chrome/FileButton";
import { Waiting } from "./chrome/Waiting";
import { describeRun } from "./describe";
import { FamilyNetwork } from "./FamilyNetwork";
import { Inspector, useInspected } from "./Inspector";
import { Maps } from "./panels/Maps";
import { NextToken } from "./panels/NextToken";
import { RunTimeline } from "./RunTimeline";
import { SearchView } from "./search/SearchView";
import { TeacherView } from "./teacher/TeacherView";
import { DeletionView } from "./whatif/DeletionView";

function usePointer(): Pointer {
  const { hover, togglePin, setWeight } = useTranslation();
  return useMemo(
    () => ({
      hover,
      pin(place, opening) {
        togglePin(place, opening);
        // On a phone the inspector opens out of sight.
        requestAnimationFrame(() =>
          document.querySelector(".inspector > header")?.scrollIntoView({ block: "nearest" }),
        );
      },
      weigh: setWeight,
    }),
    [hover, togglePin, setWeight],
  );
}

const IGNORED: Pointer = { hover() {}, pin() {} };

const COLOUR_NOTE =
  "Blue is the encoder, orange the decoder and purple attention, where a wider line is a larger weight. A strip shows a vector's first units.";

function NetworkView({ frozen, adjust }: Options): JSX.Element {
  const t = useWording();
  const { scene, focus, runner } = useTranslation();
  const { pin, model } = useStore().param;
  const pointer = usePointer();
  const [figure, size] = useSize<HTMLElement>();
  const shown = scene.value;
  return (
    <figure class="card stage" aria-label={t("Unrolled network")} ref={figure}>
      {shown && focus.value && size.width > 0 && (
        <FamilyNetwork
          pinned={pin.value}
          scene={shown}
          focus={adjust?.(focus.value) ?? focus.value}
          pointer={frozen ? IGNORED : pointer}
          size={size}
        />
      )}
      {shown && (
        <Save
          title={t("Unrolled network")}
          notes={[...describeRun(t, shown), t(COLOUR_NOTE)]}
          legend={<ValueLegend />}
        />
      )}
      <Waiting runner={runner} model={model.value}>
        <FileWanted />
      </Waiting>
    </figure>
  );
}

function Side(): JSX.Element {
  const { scene, focus } = useTranslation();
  const { params } = useStore();
  const pointer = usePointer();
  const page = useInspected().value;
  if (scene.value && page)
    return (
      <div class="side single">
        <Inspector scene={scene.value} params={params.value} page={page} />
      </div>
    );
  const shown = { scene: scene.value, focus: focus.value, pointer };
  return (
    <div class="side">
      <Maps {...shown} />
      <NextToken {...shown} />
    </div>
  );
}

interface Options {
  /** What to leave out. */
  without?: (false | "stage" | "timeline" | "side")[];
  /** Nothing can be opened, since the picture hides an answer. */
  frozen?: boolean;
  /** The reference for teacher forcing, where the caller has a box of its own for it. */
  reference?: string;
  /** Changes what the network lights. */
  adjust?(focus: Focus): Focus;
}

export function RunViews({ without = [], reference, ...options }: Options): JSX.Element {
  const { scene, focus } = useTranslation();
  const { view, penalty } = useStore().param;
  const { params } = useStore();
  // Without a scene, downloads and errors are shown in the network's place.
  const shown = scene.value;
  if (shown && view.value === "teacher")
    return <TeacherView scene={shown} params={params.value} given={reference} />;
  if (shown && view.value === "deletion") return <DeletionView scene={shown} />;
  return (
    <>
      {shown && view.value === "search" && focus.value ? (
        <SearchView scene={shown} focus={focus.value} penalty={penalty.value} />
      ) : (
        !(shown && without.includes("stage")) && <NetworkView {...options} />
      )}
      {!without.includes("timeline") && <RunTimeline />}
      {!without.includes("side") && <Side />}
    </>
  );
}
