// What a step needs besides the page itself.

import { RECURRENT_MODELS } from "../address/params";
import type { CourseStep } from "./course";
import type { Step } from "./step";

/** Whether the step is about a sentence, which the student may replace. */
export const takesSentence = ({ figure }: Step): boolean => !figure || figure === "compare";

export function modelsOf(step: CourseStep): string[] {
  if (step.figure === "compare") return RECURRENT_MODELS;
  return takesSentence(step) || step.figure === "photo"
    ? [step.params.model, ...(step.otherModels ?? [])]
    : [];
}

export const trains = ({ figure }: Step): boolean => figure === "train";
