import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Refusal } from "../../engine/errors";
import { STEPS } from "../../lesson/course";
import { useLesson } from "../../lesson/progress";
import { faultOf } from "../../protocol/faults";
import { useStore, useWording } from "../../state/context";
import { Icon } from "../../widgets/Icon";
import { Popup } from "../../widgets/Popup";
import { QrCode } from "../chrome/QrCode";
import { Contents, Glossary, ProgressBar } from "./Contents";
import { Handout } from "./Handout";
import { LessonPicture, Sentence } from "./LessonPicture";
import { Prediction } from "./Prediction";
import { Prose, useLighting } from "./Prose";
import { Claim, WorkedFormula } from "./WorkedFormula";

/** A presenter's next key may be Space or Enter, which must not reset the class or end the talk. */
const focusOnward = (): void => document.querySelector<HTMLElement>(".onward .forward")?.focus();

function Tools(): JSX.Element {
  const t = useWording();
  const { present: presenting } = useStore().param;
  const { restart } = useLesson();
  const { amend } = useStore();
  const present = (on: boolean): void => {
    focusOnward();
    amend({ present: on });
    // Where full screen is refused, as in a frame or on an iPhone, the window is used.
    if (on) document.documentElement.requestFullscreen?.().catch(() => {});
  };
  return (
    <div class="tools">
      <Contents />
      {presenting.value ? (
        <>
          <Popup
            class="qr"
            title={t("QR code")}
            label={t("QR code")}
            tip={t("QR code")}
            button={<Icon name="qr" />}
          >
            {() => <QrCode />}
          </Popup>
          <button
            type="button"
            class="round"
            aria-label={t("Reset the lesson")}
            data-tip={t("Reset the lesson")}
            onClick={() => {
              focusOnward();
              restart();
            }}
          >
            <Icon name="again" />
          </button>
          <button
            type="button"
            class="round"
            aria-label={t("Stop presenting")}
            data-tip={t("Stop presenting")}
            onClick={() => present(false)}
          >
            <Icon name="close" />
          </button>
        </>
      ) : (
        <>
          <Glossary />
          <button type="button" class="action present" onClick={() => present(true)}>
            {t("Present")}
          </button>
        </>
      )}
    </div>
  );
}

function Obstacle(): JSX.Element | null {
  const t = useWording();
  const { obstacle, retry } = useLesson();
  const found = obstacle.value;
  if (!found) return null;
  if ("note" in found) return <p class="obstacle">{t.said(found.note)}</p>;
  return (
    <p class="obstacle" role="alert">
      {t.explain(faultOf(found.error))}{" "}
      {!(found.error instanceof Refusal) && (
        <button type="button" class="link" onClick={retry}>
          {t("Try again")}
        </button>
      )}
    </p>
  );
}

function Text(): JSX.Element {
  const t = useWording();
  const { step, data, asking, onExample, options, obstacle } = useLesson();
  const [now, read, partial] = [step.value, data.value, Boolean(obstacle.value)];
  const answered = !asking.value && !partial && options.value?.length !== 0;
  const { question, aside } = now;
  const presenting = useStore().param.present.value;
  const lighting = useLighting();
  const article = useRef<HTMLElement>(null);
  useEffect(() => {
    article.current?.scrollTo({ top: 0 });
  }, [now]);
  useEffect(() => {
    if (answered)
      article.current?.querySelector(".prediction")?.scrollIntoView({ block: "nearest" });
  }, [answered]);
  return (
    <article
      ref={article}
      class={answered ? "answered" : ""}
      aria-label={t("This step")}
      tabindex={0}
      {...lighting}
    >
      <div class="told" aria-live="polite">
        <h2>{t.said(now.title)}</h2>
        <Prose
          key={now.id}
          text={presenting ? now.slide : now.text}
          step={now}
          data={read}
          partial={partial}
        />
      </div>
      <div class="shown">
        <WorkedFormula step={now} data={read} bare={partial} />
        {question && <Prediction key={now.id} step={now} question={question} />}
        {onExample.value && !asking.value && !partial && <Claim step={now} data={read} />}
        {aside && !presenting && (
          <details key={now.id} class="further">
            <summary>{t("More about this")}</summary>
            <Prose text={aside} step={now} data={read} partial={partial} />
          </details>
        )}
        <Obstacle />
      </div>
    </article>
  );
}

function StepButtons(): JSX.Element {
  const t = useWording();
  const { walked, index, back, asking, next } = useLesson();
  const { done, all } = walked.value;
  const over = index.value === STEPS.length - 1;
  return (
    <nav class="onward" aria-label={t("Lesson steps")}>
      <button type="button" class="action" aria-disabled={index.value === 0} onClick={back}>
        {t("Back")}
      </button>
      <span class="note">{all > 0 && `${done} / ${all}`}</span>
      <button
        type="button"
        class={`forward ${asking.value ? "action" : "primary"}`}
        aria-disabled={over}
        onClick={next}
      >
        {asking.value ? t("Reveal") : t("Next")}
      </button>
    </nav>
  );
}

export function LessonTab(): JSX.Element {
  const t = useWording();
  const { handout } = useStore().param;
  return (
    <div
      class={handout.value ? "handout" : "lesson"}
      id="panel"
      role="tabpanel"
      aria-label={t("Lesson")}
    >
      {handout.value ? (
        <Handout />
      ) : (
        <>
          <div class="card column">
            <Tools />
            <ProgressBar />
            <Text />
            <StepButtons />
          </div>
          <Sentence />
          <LessonPicture />
        </>
      )}
    </div>
  );
}
