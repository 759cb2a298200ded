// The pairs to train on: a toy task's, or the user's own.

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Params } from "../address/params";
import { isBlank } from "../address/spec";
import type { WithTrainer } from "../engine/engines";
import { PASTED } from "../language/catalogue";
import { type Corpus, MAX_PAIRS, MAX_PAIRS_BYTES, type Task } from "../protocol/engine";
import { type AnyFault, FaultError, faultOf } from "../protocol/faults";
import type { TextPair } from "../worker/bindings";
import { FOUND_LAYOUT, NO_PAIRS, type OwnPairs, type OwnPairsMemory } from "./own-pairs";
import type { PairsLabel } from "./run";

async function readOwn(
  withTrainer: WithTrainer,
  { pasted, files, ...layout }: OwnPairs,
): Promise<Corpus | null> {
  if (files.length === 0 && isBlank(pasted)) return null;
  const sources = files.length > 0 ? files : [new File([pasted], PASTED)];
  if (sources.some(({ size }) => size > MAX_PAIRS_BYTES))
    throw new FaultError({ code: "pairs_too_large", mib: MAX_PAIRS_BYTES >> 20 });
  const contents = await Promise.all(
    sources.map(async (file) => new Uint8Array(await file.arrayBuffer())),
  );
  const corpus = await withTrainer((trainer) =>
    trainer.readPairs(
      sources.map(({ name }) => name),
      contents,
      layout,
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

export function textPairsOf({ pairs }: Corpus): TextPair[] {
  return pairs.map(({ source, target }) => [source, target]);
}

/** It is 24 bits of an FNV-1a hash. `crypto.subtle` is missing on plain http. */
export function fingerprintOf(pairs: TextPair[]): string {
  const hash = new TextEncoder()
    .encode(JSON.stringify(pairs))
    .reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
  return (hash >>> 8).toString(16).padStart(6, "0");
}

export function labelOf({ files }: OwnPairs, pairs: TextPair[]): PairsLabel {
  return { files: files.map(({ name }) => name), fingerprint: fingerprintOf(pairs) };
}

export interface PairsState {
  pairs: ReadonlySignal<{ corpus?: Corpus | null; fault?: AnyFault; busy?: boolean }>;
  own: ReadonlySignal<OwnPairs>;
  /** Other files are read with a layout that is found anew. */
  changeOwn(changes: Partial<OwnPairs>): void;
  /** Reads the pairs again, after a failure. */
  retry(): void;
}

/** Nothing is fetched until `enabled` is true. */
export function createPairs(
  task: ReadonlySignal<Params["task"]>,
  withTrainer: WithTrainer,
  enabled: ReadonlySignal<boolean>,
  memory?: OwnPairsMemory,
): PairsState {
  const own = signal(NO_PAIRS);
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

  effect(() => {
    if (!enabled.value) return;
    void memory?.read().then((stored) => {
      if (stored && own.peek() === NO_PAIRS) own.value = stored;
    });
  });

  return {
    pairs,
    own,
    changeOwn(changes) {
      const hasOtherFiles = changes.files && changes.files.length + own.peek().files.length > 0;
      own.value = { ...own.peek(), ...(hasOtherFiles && FOUND_LAYOUT), ...changes };
      memory?.write(own.peek());
    },
    retry: () => attempt.value++,
  };
}
