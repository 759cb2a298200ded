// What a lesson is made of. A chapter is data: it reads a run, and changes nothing.

import type { Params } from "../address/params";
import type { Each } from "../language/language";
import type { Report } from "../protocol/engine";
import type { AnswerTo, QueryKind, QueryOf } from "../protocol/messages";
import type { Output } from "../trace/hypotheses";
import type { Scene } from "../trace/scene";
import type { TrainingRun } from "../train/run";
import type { Hue, NetworkPart } from "../widgets/shapes";

/**
 * What a step may read. Reading a number that has not arrived throws, and `attempt` catches that.
 */
export interface StepData {
  /** The run on screen, with whatever the student has changed. */
  scene: Scene;
  /** The same run without what-if changes, along its winning hypothesis. */
  unchanged: Scene;
  params: Params;
  /**
   * The source position and the output position that the pin or the cursor picks. They can be any,
   * so a sentence that names them must be true of all. For one particular token, such as the one
   * with the highest score, a step has a fact of its own.
   */
  j: number;
  i: number;
  output: Output;
  /** The same run without its what-if changes, and with `changes` applied. */
  run(changes: Partial<Params>): Scene;
  ask<Kind extends QueryKind>(kind: Kind, query: QueryOf<Kind>): AnswerTo<Kind>;
  /** The update that was last taken alone. */
  update(): Report;
  /** The training run and its run of `text`, once it has learned or ended. */
  trained(text: string): { run: TrainingRun; scene: Scene };
}

/** A number with its noun. Prose itself puts no noun after a number that can be one. */
interface Counted {
  count: number;
  phrase: `{count} {count|${"word|words" | "token|tokens" | "update|updates"}}`;
}

export type Fact = string | number | Counted | Each | { hue: Hue; text: string };

/**
 * Paragraphs, one a line. `{name}` is a fact, `{h|j}` and `{W}` are symbols, and `[words](term)`
 * opens the glossary. A projector shows only the first paragraph.
 */
export type Prose = Each;

/** A question reads the unchanged run, so no pin and no what-if change alters it or its answer. */
export interface Question {
  ask: Prose;
  /** Empty if the question makes no sense for this sentence. */
  options(data: StepData): Fact[];
  /** The index of the option that the model's run shows to be right. */
  answer(data: StepData): number;
  explanation: Prose;
  /** The cursor and pin while the answer is hidden. Without this, the picture is covered. */
  pose?(data: StepData): Partial<Params>;
  /**
   * The only parts that are shown while the answer is hidden, if even faint outlines would reveal
   * it.
   */
  lights?: NetworkPart[];
}

/** A figure that a step shows in place of the run's own picture. */
export type Figure = "compare" | "length" | "train" | "share" | "uses" | "papers" | "exercises";

export interface Step {
  /** Links hold it, so it never changes. */
  id: string;
  title: Each;
  text: Prose;
  params?: Partial<Params>;
  figure?: Figure;
  /** The parts that the step is about. The rest of the network is dimmed. */
  lights?: NetworkPart[];
  /**
   * Shows the timeline, whose captions use terms that the first chapters have not yet explained.
   */
  timeline?: true;
  /**
   * Chooses the cursor, the pin and any what-if change, given the unchanged run of the present
   * sentence.
   */
  pose?(data: StepData): Partial<Params>;
  /** Something that the student must supply. Until then the note stands in for the numbers. */
  wants?: { note: Each; met(params: Params): boolean };
  /** Stops that "Next" goes through before it leaves the step. */
  walk?(scene: Scene): number[];
  facts?: Record<string, (data: StepData) => Fact>;
  formula?: { symbols: string | Each; numbers?(data: StepData): string };
  /**
   * A remark that is shown only for the step's example, and only if `holds`. That must test all that
   * the remark says.
   */
  claim?: { text: Prose; holds(data: StepData): boolean };
  question?: Question;
}

export interface Chapter {
  title: Each;
  /** Parameters for all its steps. A step's own override them. */
  params: Partial<Params>;
  steps: Step[];
}
