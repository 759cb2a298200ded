// What a handout prints of a step. It tells no answer, neither to this step's question nor to an
// earlier one.

import { ATTENTION_MODEL, DEFAULTS } from "../address/params";
import type { Answers } from "./answers";
import type { CourseStep } from "./course";
import type { Shown } from "./obstacles";

export const printedText = (step: CourseStep): string =>
  step.printedText ?? step.params.text ?? DEFAULTS.text;

export const printsClaim = ({ question, claim }: CourseStep): boolean =>
  !question && !claim?.tellsAnswer;

/** A step that walks through several stops is printed at the second. */
export function readPrinted(
  { sceneFor, stepDataFor, unchangedDataFor }: Answers,
  step: CourseStep,
): Shown {
  const { pose, walk, question } = step;
  // The step on photos gives no numbers, so the handout does not need its model.
  const start = {
    ...DEFAULTS,
    ...(step.figure === "photo"
      ? { model: ATTENTION_MODEL }
      : { ...step.params, text: printedText(step) }),
  };
  const unchanged = unchangedDataFor(start, sceneFor(start));
  const posed = (question?.pose ?? pose)?.(unchanged);
  const params = { ...start, step: walk?.(unchanged.scene)[1] ?? null, ...posed };
  return {
    data: stepDataFor(params, sceneFor(params)),
    unchanged,
    answer: false,
    claim: printsClaim(step) && !step.printedText,
  };
}
