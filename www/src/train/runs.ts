// The list of training runs, which is stored so that it outlasts a reload.

import { type ReadonlySignal, signal } from "@preact/signals";
import { FILE } from "../address/params";
import type { Engines } from "../engine/engines";
import type { Facts, ModelInfo, Sample } from "../protocol/engine";
import { hasDefaultAttention } from "./attention";
import type { Settings } from "./settings";

/** The held-out scores after so many updates and seconds. */
export interface Check {
  update: number;
  seconds: number;
  loss: number;
  exact: number;
}

export interface TrainingRun {
  /** The oldest format that holds the run. Format 2 has Luong's options in `settings`. */
  unrolled_run: 1 | 2;
  /** When it began, in milliseconds since 1970. */
  id: number;
  number: number;
  settings: Settings;
  facts: Facts;
  /** One for each update. */
  losses: number[];
  checks: Check[];
  samples: Sample[];
  /** The newest weights that were saved, as a model file. */
  model: { name: string; bytes: Uint8Array<ArrayBuffer> } | null;
  /** The files that were opened in the Translate tab, which links may name. */
  opened: { name: string; bytes: Uint8Array; info: ModelInfo }[];
}

/** Where runs are kept between visits. Any method may reject. */
export interface RunStorage {
  all(): Promise<TrainingRun[]>;
  get(id: number): Promise<TrainingRun | undefined>;
  put(run: TrainingRun): Promise<void>;
  delete(id: number): Promise<void>;
  /** Calls `listener` with the id of each run that another window stores or deletes. */
  onChange(listener: (id: number) => void): void;
}

export interface RunHistory {
  runs: ReadonlySignal<TrainingRun[]>;
  /** Runs cannot be stored, and will be gone after a reload. */
  unstored: ReadonlySignal<boolean>;
  /** Resolves once the stored runs have been read. */
  restored: Promise<void>;
  /** Adds a run that has had no update, and returns it. */
  add(settings: Settings, facts: Facts): TrainingRun;
  /** Changes a run in memory. `store` then writes it. */
  revise(id: number, changes: Partial<TrainingRun>): void;
  store(id: number): Promise<void>;
  forget(id: number): Promise<void>;
  /** Makes a run's newest weights a model of the page, and returns its name. */
  adopt(id: number): Promise<string | undefined>;
}

export function createRunHistory(storage: RunStorage, { models, withEngine }: Engines): RunHistory {
  const runs = signal<TrainingRun[]>([]);
  const unstored = signal(false);
  const find = (id: number): TrainingRun | undefined => runs.peek().find((run) => run.id === id);

  async function withStorage(action: () => Promise<unknown>): Promise<void> {
    try {
      await action();
    } catch {
      unstored.value = true;
    }
  }

  function revise(id: number, changes: Partial<TrainingRun>): void {
    runs.value = runs.peek().map((run) => (run.id === id ? { ...run, ...changes } : run));
  }

  function drop(id: number): void {
    runs.value = runs.peek().filter((run) => run.id !== id);
  }

  async function store(id: number): Promise<void> {
    const run = find(id);
    if (run) await withStorage(() => storage.put(run));
  }

  /**
   * Takes in a stored run. If this window has trained it further, only its opened files are taken.
   */
  function merge(stored: TrainingRun): void {
    if (![1, 2].includes(stored.unrolled_run)) return;
    const here = find(stored.id);
    const known = here?.opened ?? [];
    const fresh = stored.opened.filter(({ name }) => !known.some((each) => each.name === name));
    for (const { name, bytes, info } of fresh) models.add(FILE + name, bytes, info);
    const newer = here && here.losses.length > stored.losses.length ? here : stored;
    const others = runs.peek().filter((run) => run !== here);
    runs.value = [...others, { ...newer, opened: [...known, ...fresh] }].sort(
      (a, b) => a.id - b.id,
    );
  }

  storage.onChange((id) =>
    withStorage(async () => {
      const stored = await storage.get(id);
      if (stored) merge(stored);
      else drop(id);
    }),
  );

  return {
    runs,
    unstored,
    revise,
    store,
    restored: withStorage(async () => {
      for (const stored of await storage.all()) merge(stored);
    }),
    add(settings, facts) {
      const earlier = runs.peek();
      const run: TrainingRun = {
        unrolled_run: hasDefaultAttention(settings) ? 1 : 2,
        id: Math.max(Date.now(), ...earlier.map(({ id }) => id + 1)),
        number: 1 + Math.max(0, ...earlier.map(({ number }) => number)),
        settings,
        facts,
        losses: [],
        checks: [],
        samples: [],
        model: null,
        opened: [],
      };
      runs.value = [...earlier, run];
      return run;
    },
    async forget(id) {
      drop(id);
      await withStorage(() => storage.delete(id));
    },
    async adopt(id) {
      const { model, opened } = find(id) ?? {};
      if (!model || !opened) return undefined;
      if (!opened.some(({ name }) => name === model.name)) {
        const info = await withEngine("cpu", (client) => client.check(model.bytes));
        models.add(FILE + model.name, model.bytes, info);
        revise(id, { opened: [...opened, { ...model, info }] });
        await store(id);
      }
      return FILE + model.name;
    },
  };
}
