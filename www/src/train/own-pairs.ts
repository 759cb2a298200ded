// The form for the user's own pairs, and its copy in storage.

import { MAX_PAIRS_BYTES, type TableLayout } from "../protocol/engine";
import type { Keeper, Table } from "../state/keeper";

export interface OwnPairs extends TableLayout {
  pasted: string;
  /** One table or two aligned files. They take the place of what is pasted. */
  files: File[];
}

/** The reader finds the columns and the separator by itself. */
export const FOUND_LAYOUT: TableLayout = { columns: null, header: false, separator: null };
export const NO_PAIRS: OwnPairs = { pasted: "", files: [], ...FOUND_LAYOUT };

/** Files are stored as bytes, since a `File` may stop being readable when its original changes. */
export interface StoredPairs extends Omit<OwnPairs, "files"> {
  unrolled_pairs: 1;
  files: { name: string; bytes: ArrayBuffer }[];
}

export interface OwnPairsMemory {
  read(): Promise<OwnPairs | undefined>;
  write(own: OwnPairs): void;
}

const KEY = "last";

export function ownPairsMemory(table: Table<StoredPairs>, keeper: Keeper): OwnPairsMemory {
  let writing = Promise.resolve();
  let newest: OwnPairs | undefined;

  async function store({ files, ...rest }: OwnPairs): Promise<void> {
    if (files.length === 0 && !rest.pasted) return keeper.attempt(() => table.delete(KEY));
    // What the page refuses does not replace what is stored.
    if (files.some(({ size }) => size > MAX_PAIRS_BYTES) || files.length > 2) return;
    await keeper.keep(async () => {
      const read = files.map(async (file) => ({
        name: file.name,
        bytes: await file.arrayBuffer(),
      }));
      await table.put(KEY, { unrolled_pairs: 1, ...rest, files: await Promise.all(read) });
    });
  }

  return {
    async read() {
      const stored = await keeper.attempt(() => table.get(KEY));
      if (stored?.unrolled_pairs !== 1) return undefined;
      const { unrolled_pairs: _, files, ...rest } = stored;
      return { ...rest, files: files.map(({ name, bytes }) => new File([bytes], name)) };
    },
    write(own) {
      newest = own;
      writing = writing.then(() => (own === newest ? store(own) : undefined));
    },
  };
}
