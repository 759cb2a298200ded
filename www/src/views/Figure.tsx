// One live figure, for another site's page: a sentence, one picture of its run, and the timeline.

import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { writeFragment } from "../address/fragment";
import type { Params } from "../address/params";
import { assetUrl, shipped } from "../engine/catalogue";
import { useStore, useTranslation, useWording } from "../state/context";
import { idsOf, pathTo } from "../trace/hypotheses";
import { useTyping } from "../widgets/fields";
import { useSize } from "../widgets/hooks";
import { ValueLegend, WeightLegend } from "../widgets/Legend";
import type { Pointer } from "../widgets/pointing";
import type { MapProps } from "../widgets/TokenMap";
import { Waiting } from "./chrome/Waiting";
import { FamilyNetwork } from "./FamilyNetwork";
import { Alignment } from "./panels/Alignment";
import { RunTimeline } from "./RunTimeline";
import { KEYS, Tree } from "./search/Tree";

function Drawing(shown: MapProps): JSX.Element {
  const t = useWording();
  const {
    params: { value: params },
    amend,
  } = useStore();
  const { scene, focus } = shown;
  if (params.view === "search") {
    const choose = (node: number): void =>
      amend({ hypothesis: idsOf(pathTo(scene.trace, node)), step: null });
    return <Tree scene={scene} cursor={focus.cursor} onChoose={choose} />;
  }
  if (params.view !== "alignment") return <FamilyNetwork {...shown} pinned={params.pin} />;
  if (scene.attends) return <Alignment {...shown} />;
  return <p class="empty">{t("This model has no attention, so there is no alignment.")}</p>;
}

const LEGENDS: Partial<Record<Params["view"], ComponentChildren>> = {
  search: KEYS,
  alignment: <WeightLegend />,
};

/** `children` are notices. */
export function Figure({ children }: { children: ComponentChildren }): JSX.Element {
  const t = useWording();
  const params = useStore().params.value;
  const { runner, scene, focus, hover, togglePin, type } = useTranslation();
  const [stage, size] = useSize<HTMLElement>();
  // A figure has no inspector, so a click only pins.
  const pointer = useMemo(
    (): Pointer => ({ hover, pin: (place) => togglePin(place) }),
    [hover, togglePin],
  );
  const typing = useTyping<HTMLTextAreaElement>(params.text, type);
  const [from, to] = shipped(params.model)?.card.languages ?? [];
  return (
    // Slides listen for keys, and must not turn while the reader types.
    // biome-ignore lint/a11y/noStaticElementInteractions: it handles no key.
    <div class="card figure" onKeyDown={(event) => event.stopPropagation()}>
      <header>
        <div class="field">
          <textarea
            {...typing}
            rows={1}
            lang={from}
            aria-label={t("Source sentence")}
            placeholder={t("Type a sentence")}
            onKeyDown={(event) =>
              event.key === "Enter" && !event.isComposing && event.preventDefault()
            }
          />
        </div>
        <div class="translation">
          <output aria-label={t("Translation")} aria-busy={runner.busy.value} lang={to}>
            {runner.trace.value?.ranking?.[0]?.text}
          </output>
        </div>
      </header>
      <div class="notices">{children}</div>
      <figure class="stage" ref={stage}>
        {scene.value && focus.value && size.width > 0 && (
          <Drawing scene={scene.value} focus={focus.value} pointer={pointer} size={size} />
        )}
        <Waiting runner={runner} model={params.model} />
      </figure>
      <footer class="legends">
        {LEGENDS[params.view] ?? <ValueLegend />}
        <a
          href={assetUrl(`./${writeFragment({ ...params, embed: false })}`)}
          target="_blank"
          rel="noreferrer"
        >
          {t("Open in Unrolled")}
        </a>
      </footer>
      <RunTimeline />
    </div>
  );
}
