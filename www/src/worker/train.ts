// The trainer, in a worker of its own, so that translating goes on beside it.

import { expose } from "comlink";
import type {
  Corpus,
  Facts,
  Recipe,
  Report,
  Scores,
  TableLayout,
  Task,
  Trace,
} from "../protocol/engine";

export type TextPair = [source: string, target: string];

/** What src/web/training.rs exports. */
interface Training {
  facts(): Facts;
  update(open: boolean): Report;
  validate(): Scores;
  remember(): Uint32Array;
  trace(update: number, text: string): Trace;
  model_file(name: string): Uint8Array<ArrayBuffer>;
  free(): void;
}

interface Bundle {
  default(options: { module_or_path: string }): Promise<unknown>;
  read_pairs(names: string[], contents: Uint8Array[], layout: TableLayout): Corpus;
  task_pairs(task: Task): TextPair[];
  Training: new (pairs: TextPair[], recipe: Partial<Recipe>) => Training;
}

/** The page hears of progress, and can pause, at least this often. */
const TURN_MS = 150;

let loaded: Bundle | undefined;
let started: Training | undefined;

function need<Value>(value: Value | undefined): Value {
  if (!value) throw new Error("training has not started");
  return value;
}

const trainer = {
  async load(script: string, wasm: string): Promise<void> {
    const bundle: Bundle = await import(script);
    await bundle.default({ module_or_path: wasm });
    loaded = bundle;
  },
  readPairs: (names: string[], contents: Uint8Array[], layout: TableLayout): Corpus =>
    need(loaded).read_pairs(names, contents, layout),
  taskPairs: (task: Task): TextPair[] => need(loaded).task_pairs(task),
  begin(pairs: TextPair[], recipe: Partial<Recipe>): Facts {
    const next = new (need(loaded).Training)(pairs, recipe);
    started?.free();
    started = next;
    return next.facts();
  },
  /** At least one update, and at most `count`. */
  advance(count: number, open: boolean): Report[] {
    const until = performance.now() + TURN_MS;
    const reports: Report[] = [];
    do reports.push(need(started).update(open));
    while (reports.length < count && performance.now() < until);
    return reports;
  },
  /** Scores the present weights, and keeps them for `trace`. */
  check: (): { scores: Scores; kept: number[] } => ({
    scores: need(started).validate(),
    kept: [...need(started).remember()],
  }),
  trace: (update: number, text: string): Trace => need(started).trace(update, text),
  modelFile: (name: string): Uint8Array<ArrayBuffer> => need(started).model_file(name),
};

export type Trainer = typeof trainer;

expose(trainer);
