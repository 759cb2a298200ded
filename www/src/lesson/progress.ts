// The lesson's state: where the student is, what they have predicted, and the runs that steps show.

import {
  batch,
  computed,
  effect,
  type ReadonlySignal,
  type Signal,
  signal,
  untracked,
} from "@preact/signals";
import { DEFAULTS, NO_CHANGES, type Params, readerSettings } from "../address/params";
import type { Each } from "../language/language";
import { type ComparisonState, createComparison } from "../state/comparison";
import { requiredContext } from "../state/context";
import type { Services } from "../state/services";
import { latch, type ParamStore } from "../state/store";
import { createTranslation, type TranslationState } from "../state/translation";
import type { LiveTrace } from "../trace/trace";
import type { RunHistory } from "../train/runs";
import { createTraining, type TrainingSession } from "../train/session";
import type { NetworkPart } from "../widgets/shapes";
import { type Answers, attempt, createAnswers, LEARNED } from "./answers";
import { type CourseStep, STEPS } from "./course";
import type { Fact, StepData } from "./step";

export interface LessonState {
  translation: TranslationState;
  comparison: ComparisonState;
  training: TrainingSession;
  answers: Answers;
  /** Which of the three the present step shows. */
  showing: ReadonlySignal<"translate" | "compare" | "train">;
  index: ReadonlySignal<number>;
  step: ReadonlySignal<CourseStep>;
  /** The steps that have been seen since the last reset. */
  seen: ReadonlySignal<ReadonlySet<string>>;
  /** The sentence is the step's own example. */
  onExample: ReadonlySignal<boolean>;
  /** The parts that a term or symbol under the pointer lights, in place of the step's own. */
  pointed: Signal<NetworkPart[] | null>;
  /** The options of the step's question, or `undefined` while they are being worked out. */
  options: ReadonlySignal<(Fact | Each)[] | undefined>;
  /** The option that was chosen, or `null` if the answer was revealed without a choice. */
  guess: ReadonlySignal<number | null | undefined>;
  /** The step has a question, and its answer is still hidden. */
  asking: ReadonlySignal<boolean>;
  /** The step has set its cursor, pin and changes for this sentence. */
  posed: ReadonlySignal<boolean>;
  data: ReadonlySignal<StepData>;
  /** How many of the step's stops the cursor has reached, of how many. */
  walked: ReadonlySignal<{ done: number; all: number }>;
  enter(step: CourseStep | undefined): void;
  predict(option: number | null): void;
  /** Reveals the answer, or moves to the step's next stop, or enters the next step. */
  next(): void;
  back(): void;
  /** Starts again for the next class. Finished training runs stay in the Train tab's list. */
  restart(): void;
}

export const [LessonContext, useLesson] = requiredContext<LessonState>("lesson");

export function createLesson(
  store: ParamStore,
  services: Services,
  history: RunHistory,
  recorded: LiveTrace | null,
): LessonState {
  const { params, active } = store;
  const { text, lesson } = store.param;
  const index = computed(() =>
    Math.max(
      0,
      STEPS.findIndex(({ id }) => id === lesson.value),
    ),
  );
  const step = computed(() => STEPS[index.value] as CourseStep);
  const showing = computed(() => {
    const { figure } = step.value;
    return figure === "compare" || figure === "train" ? figure : "translate";
  });
  const shows = (what: "compare" | "train"): ReadonlySignal<boolean> =>
    computed(() => active.value && showing.value === what);

  const translation = createTranslation(store, services, { enabled: latch(active), recorded });
  const comparison = createComparison(store, services, shows("compare"));
  const training = createTraining(store, services, history, shows("train"));
  const answers = createAnswers(services, training);
  const { runner, scene, player } = translation;

  const seen = signal<ReadonlySet<string>>(new Set());
  const pointed = signal<NetworkPart[] | null>(null);
  const finishedScene = computed(() => (runner.busy.value ? null : scene.value));
  const unchangedData = computed(() =>
    answers.stepDataFor({ ...params.value, ...NO_CHANGES }, finishedScene.value),
  );

  /** Guesses are kept for each step and sentence. */
  const questionKey = computed(() => `${step.value.id} ${text.value}`);
  const guesses = signal<ReadonlyMap<string, number | null>>(new Map());
  const guess = computed(() => guesses.value.get(questionKey.value));
  const options = computed(() => {
    const { question } = step.value;
    return question ? attempt(() => question.options(unchangedData.value)) : [];
  });
  const asking = computed(() => guess.value === undefined && options.value?.length !== 0);

  /** A step sets its pose once for each of these keys. After that the student may change it. */
  const poseKey = computed(() => `${questionKey.value} ${asking.value}`);
  const posedFor = signal<string | null>(null);
  const posed = computed(() => posedFor.value === poseKey.value);

  const walk = computed(() => (scene.value && step.value.walk?.(scene.value)) || []);
  /** A step that is entered backwards starts at its last stop. */
  let enteredBackwards = false;

  function enter(target: CourseStep | undefined, backwards = false): void {
    if (!target) return;
    enteredBackwards = backwards;
    batch(() => {
      player.pause();
      translation.hover(null);
      pointed.value = null;
      store.linkFaults.value = { unread: [] };
      posedFor.value = null;
      store.navigate({ ...DEFAULTS, ...readerSettings(params.peek()), ...target.params });
    });
  }

  function predict(option: number | null): void {
    guesses.value = new Map([...guesses.peek(), [questionKey.peek(), option]]);
  }

  function pose(): void {
    const { question, pose, figure } = step.value;
    if (!active.value || posed.value || (!figure && !finishedScene.value)) return;
    const stop = untracked(() => walk.value.at(enteredBackwards ? -1 : 0));
    const chosen = asking.value ? question?.pose : pose;
    const changes = attempt((): Partial<Params> => chosen?.(unchangedData.value) ?? {});
    if (!changes) return;
    batch(() => {
      posedFor.value = poseKey.peek();
      store.amend({ step: stop ?? null, pin: null, open: null, ...changes });
    });
  }

  /** A link that gives a cursor, a pin or a change is shown as it is, and not posed again. */
  function keepLinkedPose(): void {
    const { step: stop, pin, force, attend } = params.peek();
    const placed = stop !== null || pin !== null || force.length + attend.length > 0;
    enteredBackwards = false;
    posedFor.value = placed && !step.peek().question ? poseKey.peek() : null;
  }

  /**
   * The chapter on learning takes its first update itself, and trains once the prediction is made.
   */
  function train(): (() => void) | undefined {
    const { figure, question } = step.value;
    if (!active.value || figure !== "train" || !training.pairs.value.corpus) return;
    if (!question && !training.openedUpdate.peek()) void training.takeOne();
    const learned = training.current.peek()?.checks.some(({ exact }) => exact >= LEARNED);
    if (!question || asking.value || learned) return;
    void untracked(training.start);
    return training.pause;
  }

  keepLinkedPose();
  store.onAddress(keepLinkedPose);
  effect(() => {
    if (active.value) seen.value = new Set([...seen.peek(), step.value.id]);
  });
  effect(pose);
  effect(train);

  return {
    translation,
    comparison,
    training,
    answers,
    showing,
    index,
    step,
    seen,
    pointed,
    options,
    guess,
    asking,
    posed,
    enter,
    predict,
    onExample: computed(() => text.value === (step.value.params.text ?? DEFAULTS.text)),
    data: computed(() =>
      answers.stepDataFor(params.value, posed.value ? finishedScene.value : null),
    ),
    walked: computed(() => ({
      done: walk.value.filter((stop) => stop <= player.cursor.value).length,
      all: walk.value.length,
    })),
    next() {
      const stop = walk.peek().find((each) => each > player.cursor.peek());
      if (asking.peek()) predict(null);
      else if (stop !== undefined && posed.peek()) player.seek(stop);
      else enter(STEPS[index.peek() + 1]);
    },
    back() {
      const stop = walk.peek().findLast((each) => each < player.cursor.peek());
      if (stop !== undefined && posed.peek()) player.seek(stop);
      else enter(STEPS[index.peek() - 1], true);
    },
    restart() {
      batch(() => {
        guesses.value = new Map();
        seen.value = new Set();
        answers.retry();
        enter(STEPS[0]);
      });
      void training.reset();
    },
  };
}
