// The numbers of one token, cell or weight. It takes the side panel's place.

import { type ReadonlySignal, useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Params } from "../address/params";
import { familyOf } from "../families";
import type { InspectorPage } from "../families/family";
import { headOf } from "../families/transformer/attention";
import { sourceViewOf } from "../sources/views";
import { useStore, useTranslation, useWording } from "../state/context";
import type { Place } from "../trace/place";
import type { Scene } from "../trace/scene";
import { useSize } from "../widgets/hooks";
import { Icon } from "../widgets/Icon";
import { ValueLegend } from "../widgets/Legend";
import { Save } from "../widgets/Save";
import { Segmented } from "../widgets/Segmented";
import { describeRun } from "./describe";

/** The pages for a place. A place that the run lacks has none. */
function pagesAt(scene: Scene, place: Place | null): InspectorPage[] {
  const exists =
    place?.output !== undefined
      ? place.output < scene.outputs.length
      : (place?.source ?? 0) < scene.sourceLabels.length;
  return exists ? familyOf(scene).inspectorPages(scene, place) : [];
}

/** The inspector's page that is open, if this run has it. */
export function useInspected(): ReadonlySignal<InspectorPage | undefined> {
  const { scene } = useTranslation();
  const { pin, open } = useStore().param;
  return useComputed(() =>
    scene.value
      ? pagesAt(scene.value, pin.value).find(({ part }) => part === open.value)
      : undefined,
  );
}

function Heading({
  scene,
  place,
  cursor,
}: {
  scene: Scene;
  place: Place;
  cursor: number;
}): JSX.Element {
  const t = useWording();
  if (place.output !== undefined && scene.timeline.decodes("predict", place.output) > cursor)
    return <h2>{t("Output {output}", { output: place.output + 1 })}</h2>;
  if (place.output !== undefined)
    return (
      <h2>
        {t.rich("Output {output}: {token}", {
          output: place.output + 1,
          token: <b class="decoder">{scene.outputLabels[place.output]}</b>,
        })}
      </h2>
    );
  if (place.source !== undefined)
    return <h2>{sourceViewOf(scene).heading(t, scene, place.source)}</h2>;
  return <h2>{t("The handover")}</h2>;
}

function NotYet({ stop }: { stop: number }): JSX.Element {
  const t = useWording();
  const { player } = useTranslation();
  return (
    <section>
      <p>{t("The model has not computed this yet.")}</p>
      <button type="button" class="action" data-unsaved onClick={() => player.seek(stop)}>
        {t("Go to that step")}
      </button>
    </section>
  );
}

export function Inspector({
  scene,
  params,
  page: { part, name, stop = 0, Page },
}: {
  scene: Scene;
  params: Params;
  page: InspectorPage;
}): JSX.Element {
  const t = useWording();
  const { amend } = useStore();
  const cursor = useTranslation().player.cursor.value;
  const [body, { width }] = useSize<HTMLDivElement>();
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => scroller.current?.scrollTo({ top: 0 }), [part]);
  const place = params.pin ?? {};
  const pages = pagesAt(scene, params.pin);
  return (
    <figure class="card inspector" aria-label={t("Inspector")}>
      <header>
        <div data-picture>
          <Heading scene={scene} place={place} cursor={cursor} />
        </div>
        <Save
          title={t(name)}
          notes={describeRun(
            t,
            scene,
            headOf(scene, place.output === undefined ? "encoder" : "cross"),
          )}
          legend={part !== "output" && <ValueLegend />}
        />
        <button
          type="button"
          class="round"
          aria-label={t("Close inspector")}
          data-tip={t("Close (Escape)")}
          onClick={() => amend({ open: null, pin: null })}
        >
          <Icon name="close" />
        </button>
      </header>
      {pages.length > 1 && (
        <Segmented
          label={t("Part")}
          options={Object.fromEntries(pages.map((each) => [each.part, t(each.name)]))}
          value={part}
          onChange={(open) => amend({ open })}
        />
      )}
      <div class="scroll" ref={scroller} data-picture>
        <div class="sections" ref={body}>
          {stop > cursor ? (
            <NotYet stop={stop} />
          ) : (
            width > 0 && (
              <Page scene={scene} place={place} params={params} cursor={cursor} width={width} />
            )
          )}
        </div>
      </div>
    </figure>
  );
}
