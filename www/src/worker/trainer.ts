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

export interface SavedRun {
  /** A finished run has none, and comes back for its snapshots alone. */
  checkpoint: { update: number; bytes: Uint8Array } | null;
  /** Oldest first. */
  snapshots: Uint8Array[];
}

export interface TrainerApi {
  start(script: string, wasm: string): Promise<void>;
  readPairs(names: string[], contents: Uint8Array[], layout: TableLayout): Corpus;
  taskPairs(task: Task): TextPair[];
  /** The model file of a PyTorch model's weights and vocabularies, in any order. */
  importPytorch(names: string[], contents: Uint8Array[], name: string): Uint8Array<ArrayBuffer>;
  /** What `begin` or `resume` was last given, to name the run. A new worker has none. */
  claim(): string | undefined;
  begin(claim: string, pairs: TextPair[], recipe: Partial<Recipe>): Facts;
  /** Gives the updates of the snapshots, or `null` if the checkpoint is not of this run. */
  resume(
    claim: string,
    pairs: TextPair[],
    recipe: Partial<Recipe>,
    saved: SavedRun,
  ): number[] | null;
  /** The first update of another model. The present run stays as it is. */
  firstUpdate(pairs: TextPair[], recipe: Partial<Recipe>): { facts: Facts; report: Report };
  /** Makes at least one update, and at most `count`. */
  advance(count: number, open: boolean): Report[];
  /**
   * Scores the present weights, and keeps them for `trace`. `snapshots` lists all that are kept.
   */
  check(): { scores: Scores; snapshots: number[] };
  snapshot(update: number): Uint8Array | undefined;
  checkpoint(): Uint8Array;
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
  let heldClaim: string | undefined;

  function hold(next: WasmTraining, claim: string): void {
    training?.free();
    [training, heldClaim] = [next, claim];
  }

  return {
    async start(script, wasm) {
      bundle = await load(script, wasm);
    },
    readPairs: (names, contents, layout) => started(bundle).read_pairs(names, contents, layout),
    taskPairs: (task) => started(bundle).task_pairs(task),
    importPytorch: (names, contents, name) =>
      started(bundle).import_pytorch(names, contents, { name }),
    claim: () => heldClaim,
    begin(claim, pairs, recipe) {
      hold(new (started(bundle).Training)(pairs, recipe), claim);
      return started(training).facts();
    },
    resume(claim, pairs, recipe, { checkpoint, snapshots }) {
      const next = new (started(bundle).Training)(pairs, recipe, checkpoint?.bytes ?? snapshots[0]);
      if (checkpoint && !next.resume(checkpoint.bytes)) {
        next.free();
        return null;
      }
      hold(next, claim);
      const kept = snapshots.flatMap((snapshot) => next.restore_snapshot(snapshot) ?? []);
      return checkpoint && kept.at(-1) !== checkpoint.update ? [...next.remember()] : kept;
    },
    firstUpdate(pairs, recipe) {
      const other = new (started(bundle).Training)(pairs, recipe);
      try {
        return { facts: other.facts(), report: other.update(true) };
      } finally {
        other.free();
      }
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
    snapshot: (update) => started(training).snapshot(update),
    checkpoint: () => started(training).checkpoint(),
    trace: (update, text) => started(training).trace(update, text),
    modelFile: (name) => started(training).model_file(name),
  };
}
