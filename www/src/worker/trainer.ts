// What the page can ask of the trainer.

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
import type { TextPair, TrainingBundle, WasmTraining } from "./bindings";

/** The page hears of progress, and can pause, at least this often. */
const TURN_MS = 150;

export interface TrainerApi {
  start(script: string, wasm: string): Promise<void>;
  readPairs(names: string[], contents: Uint8Array[], layout: TableLayout): Corpus;
  taskPairs(task: Task): TextPair[];
  begin(pairs: TextPair[], recipe: Partial<Recipe>): Facts;
  /** Makes at least one update, and at most `count`. */
  advance(count: number, open: boolean): Report[];
  /**
   * Scores the present weights, and keeps them for `trace`. `snapshots` lists all that are kept.
   */
  check(): { scores: Scores; snapshots: number[] };
  trace(update: number, text: string): Trace;
  modelFile(name: string): Uint8Array<ArrayBuffer>;
}

function started<Value>(value: Value | undefined): Value {
  if (!value) throw new Error("training has not started");
  return value;
}

export function trainerApi(
  load: (script: string, wasm: string) => Promise<TrainingBundle>,
): TrainerApi {
  let bundle: TrainingBundle | undefined;
  let training: WasmTraining | undefined;
  return {
    async start(script, wasm) {
      bundle = await load(script, wasm);
    },
    readPairs: (names, contents, layout) => started(bundle).read_pairs(names, contents, layout),
    taskPairs: (task) => started(bundle).task_pairs(task),
    begin(pairs, recipe) {
      const next = new (started(bundle).Training)(pairs, recipe);
      training?.free();
      training = next;
      return next.facts();
    },
    advance(count, open) {
      const until = performance.now() + TURN_MS;
      const reports: Report[] = [];
      do reports.push(started(training).update(open));
      while (reports.length < count && performance.now() < until);
      return reports;
    },
    check: () => ({
      scores: started(training).validate(),
      snapshots: [...started(training).remember()],
    }),
    trace: (update, text) => started(training).trace(update, text),
    modelFile: (name) => started(training).model_file(name),
  };
}
