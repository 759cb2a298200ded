// The pairs to train on: a toy task's, or the user's own.

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Params } from "../address/params";
import { isBlank } from "../address/spec";
import type { WithTrainer } from "../engine/engines";
import { PASTED } from "../language/catalogue";
import {
  type Corpus,
  MAX_PAIRS,
  MAX_PAIRS_BYTES,
  type Separator,
  type Task,
} from "../protocol/engine";
import { type AnyFault, FaultError, faultOf } from "../protocol/faults";

export interface OwnPairs {
  pasted: string;
  /** One table or two aligned files. They take the place of what is pasted. */
  files: File[];
  swapped: boolean;
  header: boolean;
  separator: Separator | null;
}

async function readOwn(
  withTrainer: WithTrainer,
  { pasted, files, swapped, header, separator }: OwnPairs,
): Promise<Corpus | null> {
  if (files.length === 0 && isBlank(pasted)) return null;
  const sources = files.length > 0 ? files : [new File([pasted], PASTED)];
  if (sources.some(({ size }) => size > MAX_PAIRS_BYTES))
    throw new FaultError({ code: "pairs_too_large", mib: MAX_PAIRS_BYTES >> 20 });
  const contents = await Promise.all(
    sources.map(async (file) => new Uint8Array(await file.arrayBuffer())),
  );
  const columns: [number, number] = swapped ? [1, 0] : [0, 1];
  const corpus = await withTrainer((trainer) =>
    trainer.readPairs(
      sources.map(({ name }) => name),
      contents,
      { columns, header, separator },
    ),
  );
  if (corpus.pairs.length > MAX_PAIRS)
    throw new FaultError({ code: "too_many_pairs", count: corpus.pairs.length, limit: MAX_PAIRS });
  return corpus;
}

async function readTask(withTrainer: WithTrainer, task: Task): Promise<Corpus> {
  const pairs = await withTrainer((trainer) => trainer.taskPairs(task));
  return {
    pairs: pairs.map(([source, target], line) => ({ line, source, target })),
    columns: [0, 1],
    column_labels: [],
    remarks: [],
  };
}

export interface PairsState {
  pairs: ReadonlySignal<{ corpus?: Corpus | null; fault?: AnyFault; busy?: boolean }>;
  own: ReadonlySignal<OwnPairs>;
  changeOwn(changes: Partial<OwnPairs>): void;
  /** Reads the pairs again, after a failure. */
  retry(): void;
}

/** Nothing is fetched until `enabled` is true. */
export function createPairs(
  task: ReadonlySignal<Params["task"]>,
  withTrainer: WithTrainer,
  enabled: ReadonlySignal<boolean>,
): PairsState {
  const own = signal<OwnPairs>({
    pasted: "",
    files: [],
    swapped: false,
    header: false,
    separator: null,
  });
  const pairs = signal<PairsState["pairs"]["value"]>({});
  const attempt = signal(0);
  const wanted = computed(() => (task.value === "own" ? own.value : task.value));

  effect(() => {
    const [source] = [wanted.value, attempt.value];
    if (!enabled.value) return;
    let stale = false;
    pairs.value = { busy: true };
    void (typeof source === "string" ? readTask(withTrainer, source) : readOwn(withTrainer, source))
      .then(
        (corpus) => ({ corpus }),
        (error) => ({ fault: faultOf(error) }),
      )
      .then((outcome) => {
        if (!stale) pairs.value = outcome;
      });
    return () => {
      stale = true;
    };
  });

  return {
    pairs,
    own,
    changeOwn(changes) {
      own.value = { ...own.peek(), ...changes };
    },
    retry: () => attempt.value++,
  };
}
