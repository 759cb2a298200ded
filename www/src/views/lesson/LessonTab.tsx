import type { JSX } from "preact";
import { STEPS } from "../../lesson/course";
import { useLesson } from "../../lesson/progress";
import { useStore, useWording } from "../../state/context";
import { PresentButton, PresenterTools } from "../chrome/Presenter";
import { Contents, Glossary, ProgressBar } from "./Contents";
import { Handout } from "./Handout";
import { LessonPicture, Sentence } from "./LessonPicture";
import { Onward } from "./Onward";
import { StepText } from "./StepText";

function Tools(): JSX.Element {
  const { present: presenting } = useStore().param;
  const { restart } = useLesson();
  return (
    <div class="tools">
      <Contents />
      {presenting.value ? (
        <PresenterTools reset={{ name: "Reset the lesson", action: restart }} />
      ) : (
        <>
          <Glossary />
          <PresentButton />
        </>
      )}
    </div>
  );
}

function StepButtons(): JSX.Element {
  const { walked, index, back, asking, next } = useLesson();
  return (
    <Onward
      name="Lesson steps"
      first={index.value === 0}
      over={index.value === STEPS.length - 1}
      asking={asking.value}
      walked={walked.value}
      {...{ back, next }}
    />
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
            <StepText />
            <StepButtons />
          </div>
          <Sentence />
          <LessonPicture />
        </>
      )}
    </div>
  );
}
