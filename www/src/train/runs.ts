// The list of training runs, which outlasts a reload and which all windows share.
//
// Only one window may train a run. A window writes its own id, the claim, into the run before it
// trains it, and a save takes effect only while that claim is still the stored one. Web Locks cannot
// do this job, since browsers turn them off on plain http.

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { WithEngine } from "../engine/client";
import type { ModelInfo } from "../protocol/engine";
import type { Keeper, Table } from "../state/keeper";
import type { TextPair } from "../worker/bindings";
import { createMaterials, type MaterialTables, type RunMaterials } from "./materials";
import { type StoredRun, upToDate } from "./older";
import { freeLine, type ModelFile, RUN_FORMAT, type TrainingRun } from "./run";

/** So many of the newest runs keep the history of their alignment in storage. */
const RUNS_WITH_SNAPSHOTS = 5;

export interface RunTables extends MaterialTables {
  runs: Table<StoredRun, number>;
  /** Under the key `last`, the id and the number of the last run that any window began. */
  runCount: Table<{ unrolled_run_count: 1; id: number; number: number }>;
}

type NewRun = Pick<
  TrainingRun,
  "settings" | "recipe" | "facts" | "ownPairs" | "checkpoint" | "claim"
>;

export interface RunHistory {
  runs: ReadonlySignal<TrainingRun[]>;
  materials: RunMaterials;
  /** The run that `undelete` brings back. */
  lastDeleted: ReadonlySignal<TrainingRun | undefined>;
  /** Resolves once the stored runs have been read. */
  restored: Promise<void>;
  find(id: number | undefined): TrainingRun | undefined;
  /** Adds a run that has had no update. `pairs` are stored if they are the user's own. */
  add(run: NewRun, pairs: TextPair[]): Promise<TrainingRun>;
  /** Changes a run in memory. `store` then writes it. */
  revise(id: number, changes: Partial<TrainingRun>): void;
  /** Resolves to false, and writes nothing, if another window has claimed or deleted the run. */
  store(id: number): Promise<boolean>;
  /** Takes a run, as it was last saved, away from whichever session has it. */
  claim(id: number, claim: string): Promise<void>;
  forget(id: number): Promise<void>;
  undelete(): Promise<void>;
  /** Adds a file, or else a run's newest weights, to its opened files, which are models of the page. */
  adopt(id: number, file?: ModelFile): Promise<(ModelFile & { info: ModelInfo }) | undefined>;
}

/** Of two files with one name, the first that has been described is kept. */
function united(
  first: TrainingRun["opened"],
  second: TrainingRun["opened"],
): TrainingRun["opened"] {
  const named = new Map(first.map((file) => [file.name, file]));
  for (const file of second) if (!named.get(file.name)?.info) named.set(file.name, file);
  return [...named.values()];
}

export function createRunHistory(
  tables: RunTables,
  keeper: Keeper,
  withEngine: WithEngine,
): RunHistory {
  const runs = signal<TrainingRun[]>([]);
  const deleted = signal<{ run: TrainingRun; restoreMaterials(): Promise<void> }[]>([]);
  const materials = createMaterials(tables, keeper);
  /** If one of these runs is missing from storage, another window has deleted it. */
  const everStored = new Set<number>();
  /** The claims that this window has replaced. Storage still has one if it was full at the time. */
  const replaced = new Set<string | undefined>();

  const find: RunHistory["find"] = (id) => runs.peek().find((run) => run.id === id);
  const without = (id: number): TrainingRun[] => runs.peek().filter((run) => run.id !== id);

  function show(run: TrainingRun): void {
    runs.value = [...without(run.id), run].sort((a, b) => a.id - b.id);
  }

  function revise(id: number, changes: Partial<TrainingRun>): void {
    const run = find(id);
    if (run) show({ ...run, ...changes });
  }

  /** Takes in what storage holds for a run, unless this window has trained it further. */
  function merge(id: number, stored: StoredRun | undefined): void {
    const [here, there] = [find(id), upToDate(stored)];
    if (!there) {
      runs.value = without(id);
      return;
    }
    everStored.add(id);
    const isAhead = here?.claim === there.claim && here.losses.length > there.losses.length;
    show({ ...(isAhead ? here : there), opened: united(here?.opened ?? [], there.opened) });
  }

  const read = (id: number): Promise<void> =>
    keeper.attempt(async () => merge(id, await tables.runs.get(id)));

  /** Changes a stored run, whoever trains it. Where it is not stored, only memory changes. */
  async function amend(
    id: number,
    changes: (run: TrainingRun) => Partial<TrainingRun>,
  ): Promise<void> {
    const stored = await keeper.attempt(() =>
      tables.runs.change(id, (stored) => {
        const run = upToDate(stored);
        return run && { ...run, ...changes(run) };
      }),
    );
    const here = find(id);
    if (stored) merge(id, stored);
    else if (here) revise(id, changes(here));
  }

  async function store(id: number): Promise<boolean> {
    const run = find(id);
    if (!run) return false;
    const isOurs = (stored: StoredRun | undefined): boolean => {
      if (!stored) return !everStored.has(id);
      const claim = upToDate(stored)?.claim;
      return Boolean(claim) && (claim === run.claim || replaced.has(claim));
    };
    const outcome = await keeper.keep(async () => ({
      stored: await tables.runs.change(id, (stored) =>
        isOurs(stored)
          ? { ...run, opened: united(run.opened, upToDate(stored)?.opened ?? []) }
          : undefined,
      ),
    }));
    if (!outcome) return true;
    everStored.add(id);
    if (isOurs(outcome.stored)) return true;
    merge(id, outcome.stored);
    return false;
  }

  /** No number is given twice, even after its run has been deleted. */
  async function nextIdentity(): Promise<{ id: number; number: number }> {
    const known = [...runs.peek(), ...deleted.peek().map(({ run }) => run)];
    const after = (earlier: { id: number; number: number }[]): { id: number; number: number } => ({
      id: Math.max(Date.now(), ...earlier.map(({ id }) => id + 1)),
      number: 1 + Math.max(0, ...earlier.map(({ number }) => number)),
    });
    const counted = await keeper.keep(() =>
      tables.runCount.change("last", (last) => ({
        unrolled_run_count: 1,
        ...after(last ? [...known, last] : known),
      })),
    );
    const { id, number } = counted ?? after(known);
    return { id, number };
  }

  tables.runs.onChange(read);
  const restored = keeper.attempt(async () => {
    await Promise.all((await tables.runs.keys()).map(read));
  });

  return {
    runs,
    materials,
    restored,
    find,
    revise,
    store,
    lastDeleted: computed(() => deleted.value.at(-1)?.run),
    async add(fresh, pairs) {
      await restored;
      const empty = { losses: [], checks: [], samples: [], model: null, opened: [] };
      const ofTask = ({ settings }: TrainingRun): boolean => settings.task === fresh.settings.task;
      const run: TrainingRun = {
        unrolled_run: RUN_FORMAT,
        ...(await nextIdentity()),
        line: freeLine(
          runs.peek().filter(ofTask),
          deleted
            .peek()
            .map(({ run }) => run)
            .filter(ofTask),
        ),
        ...fresh,
        ...empty,
      };
      show(run);
      if (run.ownPairs) await materials.storePairs(run.id, pairs);
      await materials.keepSnapshotsOf(
        runs
          .peek()
          .slice(-RUNS_WITH_SNAPSHOTS)
          .map(({ id }) => id),
      );
      return run;
    },
    claim(id, claim) {
      replaced.add(find(id)?.claim);
      return amend(id, () => ({ claim }));
    },
    async forget(id) {
      const run = find(id);
      if (!run) return;
      runs.value = without(id);
      const removal = keeper.attempt(() => tables.runs.delete(id)).then(() => materials.remove(id));
      deleted.value = [...deleted.peek(), { run, restoreMaterials: async () => (await removal)() }];
      await removal;
    },
    async undelete() {
      const last = deleted.peek().at(-1);
      if (!last) return;
      deleted.value = deleted.peek().slice(0, -1);
      await last.restoreMaterials();
      show(last.run);
      await keeper.keep(() => tables.runs.put(last.run.id, last.run));
    },
    async adopt(id, model = find(id)?.model ?? undefined) {
      if (!model) return undefined;
      const file = {
        ...model,
        info: await withEngine("cpu", (client) => client.check(model.bytes)),
      };
      await amend(id, ({ opened }) => ({ opened: united(opened, [file]) }));
      return file;
    },
  };
}
