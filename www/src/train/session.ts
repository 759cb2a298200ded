// One training run at a time: start, pause, one update, reset. The Train tab and the lesson each
// have a session with its own worker, and only that tab's settings, pairs and buttons act on it.

import {
  computed,
  effect,
  type ReadonlySignal,
  type Signal,
  signal,
  untracked,
} from "@preact/signals";
import { Stopped } from "../engine/errors";
import type { Report } from "../protocol/engine";
import { type AnyFault, faultOf } from "../protocol/faults";
import { requiredContext } from "../state/context";
import type { Services } from "../state/services";
import { latch, type ParamStore } from "../state/store";
import type { Scene } from "../trace/scene";
import { liveTraceOf } from "../trace/trace";
import { createPairs, type PairsState } from "./pairs";
import type { RunHistory, TrainingRun } from "./runs";
import { recipeOf, settingsOf } from "./settings";

/** Updates between checks on the held-out pairs. */
const CHECK_EVERY = 25;
/** A reload in mid-run loses at most about this much. */
const SAVE_EVERY_MS = 3000;
/**
 * Seconds of silence, in a call that should be quick, after which the trainer is taken for dead.
 */
const QUICK = 30;

export interface TrainingSession extends PairsState {
  /** All runs, those of other sessions included. */
  history: RunHistory;
  current: ReadonlySignal<TrainingRun | undefined>;
  running: ReadonlySignal<boolean>;
  /** The run can take no more updates. */
  ended: ReadonlySignal<boolean>;
  fault: Signal<AnyFault | null>;
  /** The last update that was taken alone. */
  openedUpdate: ReadonlySignal<Report | null>;
  /** The updates after which the worker has kept the weights. */
  snapshots: ReadonlySignal<number[]>;
  start(): Promise<void>;
  pause(): void;
  takeOne(): Promise<void>;
  /** Resolves when the present weights are in the run's model file. */
  saveNow(): Promise<void>;
  /** Ends the run. It stays in the history, and the next starts from random weights. */
  reset(): Promise<void>;
  /** A greedy run of `text` with the weights that were kept after `update`. */
  sceneAt(update: number, text: string): Promise<Scene>;
}

export const [TrainingContext, useTraining] = requiredContext<TrainingSession>("training session");

/** `shown` says whether the session's controls are on screen. */
export function createTraining(
  store: ParamStore,
  { engines, sceneOf }: Services,
  history: RunHistory,
  shown: ReadonlySignal<boolean>,
): TrainingSession {
  const withTrainer = engines.createTrainer();
  const pairsState = createPairs(store.param.task, withTrainer, latch(shown));
  const { pairs } = pairsState;
  const currentId = signal<number | null>(null);
  const current = computed(() => history.runs.value.find(({ id }) => id === currentId.value));
  const running = signal(false);
  /** The id of a run that an error has ended. */
  const failedId = signal<number | null>(null);
  const ended = computed(() => {
    const run = current.value;
    return (
      run !== undefined && (run.id === failedId.value || run.losses.length >= run.facts.planned)
    );
  });
  const fault = signal<AnyFault | null>(null);
  const openedUpdate = signal<Report | null>(null);
  const snapshots = signal<number[]>([]);

  let queue = Promise.resolve();
  let seconds = 0;
  let savedAt = 0;

  /** One action at a time, in the order in which they were asked for. */
  function enqueue(action: () => Promise<void>): Promise<void> {
    queue = queue.then(action).catch((error: Error) => {
      fault.value = faultOf(error);
      running.value = false;
      // The weights went with the worker. The run stays on the chart, and Start begins another.
      if (error instanceof Stopped) currentId.value = null;
      failedId.value = currentId.peek();
    });
    return queue;
  }

  async function check(run: TrainingRun): Promise<void> {
    if (run.checks.at(-1)?.update === run.losses.length) return;
    const found = await withTrainer((trainer) => trainer.check());
    const { loss, exact, samples } = found.scores;
    history.revise(run.id, {
      samples,
      checks: [...run.checks, { update: run.losses.length, seconds, loss, exact }],
    });
    snapshots.value = found.snapshots;
  }

  async function save(): Promise<void> {
    const run = current.peek();
    if (!run) return;
    await check(run);
    const name = `${run.settings.task}-run${run.number}-update${run.losses.length}`;
    const bytes = await withTrainer((trainer) => trainer.modelFile(name));
    history.revise(run.id, { model: { name: `${name}.safetensors`, bytes } });
    savedAt = performance.now();
    await history.store(run.id);
  }

  async function begin(): Promise<void> {
    const { corpus } = pairs.peek();
    if (current.peek() || !corpus) return;
    const settings = settingsOf(store.params.peek());
    const started = performance.now();
    const facts = await withTrainer((trainer) =>
      trainer.begin(
        corpus.pairs.map(({ source, target }) => [source, target]),
        recipeOf(settings),
      ),
    );
    const run = history.add(settings, facts);
    currentId.value = run.id;
    seconds = 0;
    await check(run);
    seconds = (performance.now() - started) / 1000;
  }

  async function advance(open: boolean): Promise<void> {
    const run = current.peek();
    if (!run || ended.peek()) return;
    const started = performance.now() - 1000 * seconds;
    const count = open
      ? 1
      : Math.min(
          CHECK_EVERY - (run.losses.length % CHECK_EVERY),
          run.facts.planned - run.losses.length,
        );
    const reports = await withTrainer((trainer) => trainer.advance(count, open), QUICK);
    const losses = [...run.losses, ...reports.map(({ loss }) => loss)];
    history.revise(run.id, { losses });
    if (open) openedUpdate.value = reports[0] ?? null;
    seconds = (performance.now() - started) / 1000;
    if (losses.length % CHECK_EVERY !== 0) return;
    await (performance.now() - savedAt > SAVE_EVERY_MS ? save() : check({ ...run, losses }));
    seconds = (performance.now() - started) / 1000;
  }

  function saveNow(): Promise<void> {
    return enqueue(save);
  }

  async function start(): Promise<void> {
    fault.value = null;
    running.value = true;
    await enqueue(begin);
    while (running.peek() && current.peek() && !ended.peek())
      await enqueue(() => (running.peek() ? advance(false) : Promise.resolve()));
    running.value = false;
    await saveNow();
  }

  function pause(): void {
    running.value = false;
  }

  function takeOne(): Promise<void> {
    pause();
    fault.value = null;
    return enqueue(async () => {
      await begin();
      await advance(true);
      await save();
    });
  }

  async function sceneAt(update: number, text: string): Promise<Scene> {
    return sceneOf(
      liveTraceOf(await withTrainer((trainer) => trainer.trace(update, text), QUICK), ""),
    );
  }

  function reset(): Promise<void> {
    pause();
    void saveNow();
    return enqueue(async () => {
      currentId.value = null;
      fault.value = null;
      openedUpdate.value = null;
      snapshots.value = [];
    });
  }

  // Other settings or other pairs make another run. In the lesson the seed also serves teacher
  // forcing, so a change counts only while the session is shown.
  let lastSettings = "";
  effect(() => {
    if (!shown.value) return;
    const settings = JSON.stringify(settingsOf(store.params.value));
    if (settings !== lastSettings) untracked(reset);
    lastSettings = settings;
  });
  effect(() => {
    if (pairs.value.busy) untracked(reset);
  });

  return {
    ...pairsState,
    history,
    current,
    running,
    ended,
    fault,
    openedUpdate,
    snapshots,
    start,
    pause,
    takeOne,
    saveNow,
    reset,
    sceneAt,
  };
}
