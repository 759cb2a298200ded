// The chapters in order, and each step's place among them.

import { ATTENTION_MODEL, type Params, type StepParams } from "../address/params";
import { ATTENTION } from "./chapters/attention";
import { BOTTLENECK } from "./chapters/bottleneck";
import { DECODER } from "./chapters/decoder";
import { ENCODER } from "./chapters/encoder";
import { HEADS } from "./chapters/heads";
import { LEARNING } from "./chapters/learning";
import { ONWARD } from "./chapters/onward";
import { SEARCH } from "./chapters/search";
import { SEQUENCES } from "./chapters/sequences";
import { STACK } from "./chapters/stack";
import { TEACHING } from "./chapters/teaching";
import { TOKENS } from "./chapters/tokens";
import type { Chapter, Step } from "./step";

export const CHAPTERS = [
  SEQUENCES,
  TOKENS,
  ENCODER,
  DECODER,
  BOTTLENECK,
  ATTENTION,
  SEARCH,
  TEACHING,
  LEARNING,
  HEADS,
  STACK,
  ONWARD,
];

/** The last chapter is an afterword, and has no number. */
export function chapterNumber(chapter: Chapter): number | undefined {
  return chapter === CHAPTERS.at(-1) ? undefined : CHAPTERS.indexOf(chapter) + 1;
}

export interface CourseStep extends Step {
  chapter: Chapter;
  /** Its model, and the parameters that differ from the defaults. */
  params: Partial<Params> & Pick<Params, "model">;
}

const COMMON = { model: ATTENTION_MODEL };

export const STEPS: CourseStep[] = CHAPTERS.flatMap((chapter) =>
  chapter.steps.map((step) => ({
    ...step,
    chapter,
    params: { ...COMMON, ...chapter.params, ...step.params, tab: "lesson", lesson: step.id },
  })),
);

/** An unknown name gives the first step. */
export const stepNamed = (name: string | null): CourseStep =>
  STEPS.find(({ id }) => id === name) ?? (STEPS[0] as CourseStep);

/** The parameters that a link stands for if it names only a step. */
export const STEP_PARAMS: StepParams = new Map(STEPS.map(({ id, params }) => [id, params]));
