// The lesson's table of contents, its glossary and its progress bar.

import type { JSX } from "preact";
import type { Wording } from "../../language/wording";
import { CHAPTERS, type CourseStep, chapterNumber, STEPS } from "../../lesson/course";
import { GLOSSARY } from "../../lesson/glossary";
import { useLesson } from "../../lesson/progress";
import type { Chapter } from "../../lesson/step";
import { useStore, useWording } from "../../state/context";
import { Icon } from "../../widgets/Icon";
import { Popup } from "../../widgets/Popup";

export function chapterName(t: Wording, chapter: Chapter): string {
  return [chapterNumber(chapter), t(chapter.title)].filter(Boolean).join(" · ");
}

interface ChaptersProps {
  current?: CourseStep;
  ticked(step: CourseStep): boolean;
  onChoose(step: CourseStep): void;
}

export function Chapters({ current, ticked, onChoose }: ChaptersProps): JSX.Element {
  const t = useWording();
  return (
    <div class="chapters">
      {CHAPTERS.map((chapter, number) => (
        <section key={number}>
          <h2>{chapterName(t, chapter)}</h2>
          <ol>
            {STEPS.filter((each) => each.chapter === chapter).map((each) => (
              <li key={each.id}>
                <button
                  type="button"
                  class={ticked(each) ? "seen" : ""}
                  aria-current={each === current}
                  data-once
                  onClick={() => onChoose(each)}
                >
                  {t(each.title)}
                </button>
              </li>
            ))}
          </ol>
        </section>
      ))}
    </div>
  );
}

export function Contents(): JSX.Element {
  const t = useWording();
  const { step, restart, seen, enter } = useLesson();
  const { navigate } = useStore();
  const name = chapterName(t, step.value.chapter);
  const button = (
    <>
      <span>{name}</span> <Icon name="down" />
    </>
  );
  return (
    <Popup
      class="contents"
      title={t("Contents")}
      label={`${t("Contents")}: ${name}`}
      button={button}
    >
      {(close) => {
        const then = (action: () => void) => () => {
          close();
          action();
        };
        return (
          <>
            <div class="actions">
              <button type="button" class="action" onClick={then(restart)}>
                {t("Reset the lesson")}
              </button>
              <button
                type="button"
                class="action"
                onClick={then(() => navigate({ handout: true, present: false }))}
              >
                {t("Handout")}
              </button>
            </div>
            <Chapters
              current={step.value}
              ticked={({ id }) => seen.value.has(id)}
              onChoose={(each) => then(() => enter(each))()}
            />
          </>
        );
      }}
    </Popup>
  );
}

export function Terms(): JSX.Element {
  const t = useWording();
  return (
    <dl class="facts">
      {Object.entries(GLOSSARY).map(([id, { name, meaning, hue }]) => (
        <div key={id}>
          <dt>
            <b class={hue ?? "ink"}>{t(name)}</b>
          </dt>
          <dd>{t(meaning)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Glossary(): JSX.Element {
  const t = useWording();
  return (
    <Popup class="glossary" title={t("Glossary")} button={t("Glossary")}>
      {() => (
        <section aria-label={t("Terms")} tabindex={0}>
          <Terms />
        </section>
      )}
    </Popup>
  );
}

export function ProgressBar(): JSX.Element {
  const t = useWording();
  const { index } = useLesson();
  return (
    <div
      class="chapter-bar"
      role="img"
      aria-label={t("Step {number} of {all}", { number: index.value + 1, all: STEPS.length })}
    >
      {STEPS.map(({ id, chapter }, at) => (
        <i
          key={id}
          class={`${at <= index.value ? "done" : ""} ${chapter.steps[0]?.id === id ? "first" : ""}`}
        />
      ))}
    </div>
  );
}
