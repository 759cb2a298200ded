// The whole lesson for printing: every step with its example's numbers, without the answers.

import type { JSX } from "preact";
import { DEFAULTS } from "../../address/params";
import { type Answers, attempt } from "../../lesson/answers";
import { CHAPTERS, type CourseStep, STEPS } from "../../lesson/course";
import { useLesson } from "../../lesson/progress";
import type { StepData } from "../../lesson/step";
import { faultOf } from "../../protocol/faults";
import { useStore, useWording } from "../../state/context";
import { focusOf } from "../../trace/focus";
import { FamilyNetwork } from "../FamilyNetwork";
import { Exercises, Papers, Uses } from "./Closing";
import { chapterName, Terms } from "./Contents";
import { FactView, Prose } from "./Prose";
import { Claim, WorkedFormula } from "./WorkedFormula";

/** The steps whose network is printed. */
const DRAWN = ["halves", "directions", "writing", "fixed", "looking", "greedy"];
const SIZE = { width: 760, height: 430 };
const CLOSING = { uses: Uses, papers: Papers, exercises: Exercises };

/** A step that walks through several stops is printed at the second. */
function read(
  { sceneFor, stepDataFor }: Answers,
  { params: own, pose, walk, question }: CourseStep,
): StepData {
  const start = { ...DEFAULTS, ...own };
  const plain = sceneFor(start);
  const posed = (question?.pose ?? pose)?.(stepDataFor(start, plain));
  const params = { ...start, step: walk?.(plain)[1] ?? null, ...posed };
  return stepDataFor(params, sceneFor(params));
}

function PrintedNetwork({
  step,
  data: { scene, params },
}: {
  step: CourseStep;
  data: StepData;
}): JSX.Element {
  const last = scene.timeline.stops.length - 1;
  const pointer = { hover() {}, pin() {} };
  return (
    <div class="printed" data-lit={step.lights?.join(" ")} inert>
      <FamilyNetwork
        scene={scene}
        focus={focusOf(
          scene,
          step.walk ? last : (params.step ?? last),
          step.walk ? { output: 1 } : null,
        )}
        pinned={null}
        pointer={pointer}
        size={SIZE}
      />
    </div>
  );
}

function PrintedStep({ step }: { step: CourseStep }): JSX.Element {
  const t = useWording();
  const { answers } = useLesson();
  const data = attempt(() => read(answers, step));
  if (!data) return <section aria-busy="true" />;
  const { question, figure } = step;
  const Closing = CLOSING[figure as keyof typeof CLOSING];
  return (
    <section>
      <h4>{t.said(step.title)}</h4>
      {DRAWN.includes(step.id) && <PrintedNetwork step={step} data={data} />}
      <Prose text={step.text} step={step} data={data} />
      <WorkedFormula step={step} data={data} bare={figure === "train"} />
      {question ? (
        <div class="prediction">
          <Prose text={question.ask} step={step} data={data} />
          <ul class="options">
            {(attempt(() => question.options(data)) ?? [undefined]).map((option, index) => (
              <li key={index}>
                ☐ <FactView fact={option} />
              </li>
            ))}
          </ul>
        </div>
      ) : (
        <Claim step={step} data={data} />
      )}
      {Closing && <Closing />}
    </section>
  );
}

export function Handout(): JSX.Element {
  const t = useWording();
  const { amend } = useStore();
  const { answers } = useLesson();
  const { fault, retry } = answers;
  const waiting = STEPS.some((step) => !attempt(() => read(answers, step)));
  return (
    <>
      <div class="actions">
        <button type="button" class="action" onClick={() => amend({ handout: false })}>
          {t("Back to the lesson")}
        </button>
        <button type="button" class="primary" disabled={waiting} onClick={() => print()}>
          {t("Print")}
        </button>
        {fault.value ? (
          <p role="alert">
            {t.explain(faultOf(fault.value))}{" "}
            <button type="button" class="link" onClick={retry}>
              {t("Try again")}
            </button>
          </p>
        ) : (
          waiting && <span class="note">{t("Working out the numbers…")}</span>
        )}
      </div>
      <h2>{t("How a neural network translates")}</h2>
      {CHAPTERS.map((chapter, number) => (
        <div key={number}>
          <h3>{chapterName(t, chapter)}</h3>
          {STEPS.filter((step) => step.chapter === chapter).map((step) => (
            <PrintedStep key={step.id} step={step} />
          ))}
        </div>
      ))}
      <h3>{t("Glossary")}</h3>
      <Terms />
    </>
  );
}
