// What a slide says. A hidden answer is not in the document at all.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Slide } from "../../slides/deck";
import { useWording } from "../../state/context";
import { Markdown } from "../../widgets/Markdown";
import { lengthOf } from "./length";
import { slideName } from "./names";

export function SlideQuestion({
  slide,
  revealed,
}: {
  slide: Slide;
  revealed: boolean;
}): JSX.Element {
  const t = useWording();
  return (
    <section class="prediction" aria-label={t("Question")}>
      <div class="ask">
        <Markdown source={slide.question} />
      </div>
      <div class="answer" aria-live="polite">
        {revealed && slide.answer && <Markdown source={slide.answer} />}
      </div>
    </section>
  );
}

export function SlideText({ slide, asking }: { slide: Slide; asking: boolean }): JSX.Element {
  const t = useWording();
  const article = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!asking)
      article.current?.querySelector(".answer > *")?.scrollIntoView({ block: "nearest" });
  }, [asking]);
  return (
    <article
      ref={article}
      class={`authored ${lengthOf(slide)}`}
      aria-label={t("This slide")}
      tabindex={0}
    >
      <div class="told" aria-live="polite">
        {(slide.title || slide.view) && <h2>{slideName(t, slide)}</h2>}
        <Markdown source={slide.text} />
      </div>
      {(slide.question || (slide.answer && !asking)) && (
        <div class="shown">
          <SlideQuestion slide={slide} revealed={!asking} />
        </div>
      )}
    </article>
  );
}
