// The bulky things that a run needs in order to go on: its own pairs, and the snapshots of its
// weights. They are stored beside the run, so that each is written once.

import type { Keeper, Table } from "../state/keeper";
import type { TextPair } from "../worker/bindings";

export interface MaterialTables {
  /** By the run's id. */
  runPairs: Table<{ unrolled_run_pairs: 1; pairs: TextPair[] }>;
  /** By `ID/UPDATE`. Each is in checkpoint format 1, without the optimiser's moments. */
  snapshots: Table<Uint8Array>;
}

/** An update, and the weights after it. */
export type Snapshot = [update: number, bytes: Uint8Array];

export interface RunMaterials {
  pairsOf(id: number): Promise<TextPair[] | undefined>;
  storePairs(id: number, pairs: TextPair[]): Promise<void>;
  /** Oldest first. */
  snapshotsOf(id: number): Promise<Snapshot[]>;
  /** Leaves exactly the snapshots of `updates` stored. `read` is asked for those that are new. */
  storeSnapshots(
    id: number,
    updates: number[],
    read: (update: number) => Promise<Uint8Array | undefined>,
  ): Promise<void>;
  /** Deletes the snapshots of all other runs. */
  keepSnapshotsOf(ids: number[]): Promise<void>;
  /** Deletes all that a run has here, and resolves to a function that brings it back. */
  remove(id: number): Promise<() => Promise<void>>;
}

export function createMaterials(
  { runPairs, snapshots }: MaterialTables,
  { attempt, keep }: Keeper,
): RunMaterials {
  /** Pairs that could not be stored. With them a run still outlasts its worker. */
  const unstoredPairs = new Map<number, TextPair[]>();
  const snapshotKeys = async (): Promise<string[]> => (await attempt(snapshots.keys)) ?? [];

  async function storedUpdates(id: number): Promise<number[]> {
    const keys = (await snapshotKeys()).filter((key) => key.startsWith(`${id}/`));
    return keys.map((key) => Number(key.split("/")[1])).sort((a, b) => a - b);
  }

  async function pairsOf(id: number): Promise<TextPair[] | undefined> {
    const stored = await attempt(() => runPairs.get(String(id)));
    return stored?.unrolled_run_pairs === 1 ? stored.pairs : unstoredPairs.get(id);
  }

  async function storePairs(id: number, pairs: TextPair[]): Promise<void> {
    unstoredPairs.set(id, pairs);
    await keep(async () => {
      await runPairs.put(String(id), { unrolled_run_pairs: 1, pairs });
      unstoredPairs.delete(id);
    });
  }

  async function snapshotsOf(id: number): Promise<Snapshot[]> {
    const found: Snapshot[] = [];
    for (const update of await storedUpdates(id)) {
      const bytes = await attempt(() => snapshots.get(`${id}/${update}`));
      if (bytes) found.push([update, bytes]);
    }
    return found;
  }

  const storeSnapshots: RunMaterials["storeSnapshots"] = async (id, updates, read) => {
    const stored = await storedUpdates(id);
    for (const update of stored.filter((each) => !updates.includes(each)))
      await attempt(() => snapshots.delete(`${id}/${update}`));
    for (const update of updates.filter((each) => !stored.includes(each))) {
      const bytes = await read(update);
      const written =
        bytes && (await keep(() => snapshots.put(`${id}/${update}`, bytes).then(() => true)));
      if (!written) return;
    }
  };

  return {
    pairsOf,
    storePairs,
    snapshotsOf,
    storeSnapshots,
    async keepSnapshotsOf(ids) {
      const others = (await snapshotKeys()).filter(
        (key) => !ids.includes(Number(key.split("/")[0])),
      );
      await attempt(() => Promise.all(others.map(snapshots.delete)));
    },
    async remove(id) {
      const [pairs, weights] = [await pairsOf(id), new Map(await snapshotsOf(id))];
      const read = async (update: number): Promise<Uint8Array | undefined> => weights.get(update);
      unstoredPairs.delete(id);
      await attempt(() => runPairs.delete(String(id)));
      await storeSnapshots(id, [], read);
      return async () => {
        if (pairs) await storePairs(id, pairs);
        await storeSnapshots(id, [...weights.keys()], read);
      };
    },
  };
}
