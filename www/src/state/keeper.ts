// Keeps the user's work in the browser, and knows how safe it is there.

import { type ReadonlySignal, signal } from "@preact/signals";

/** Stored values by key, which all windows of the site share. Any method may reject. */
export interface Table<Value, Key = string> {
  keys(): Promise<Key[]>;
  get(key: Key): Promise<Value | undefined>;
  put(key: Key, value: Value): Promise<void>;
  /**
   * Reads and writes in one transaction, so that no other window comes between. If `revise` gives
   * `undefined`, nothing is written. Resolves to what the table then holds.
   */
  change(
    key: Key,
    revise: (stored: Value | undefined) => Value | undefined,
  ): Promise<Value | undefined>;
  delete(key: Key): Promise<void>;
  /** Calls `listener` with each key that another window writes or deletes. */
  onChange(listener: (key: Key) => void): void;
}

export interface Keeper {
  /** Storage has failed, so work may be gone after a reload. */
  unstored: ReadonlySignal<boolean>;
  /** Work is stored, but the browser would not promise to keep it. */
  evictable: ReadonlySignal<boolean>;
  /** Resolves to `undefined` if the storage fails. */
  attempt<Result>(action: () => Promise<Result>): Promise<Result | undefined>;
  /** The same, for an action that stores something. The first one asks the browser to keep it. */
  keep<Result>(action: () => Promise<Result>): Promise<Result | undefined>;
}

/** `persist` asks the browser never to clear the site's storage, and resolves to its answer. */
export function createKeeper(persist: () => Promise<boolean>): Keeper {
  const unstored = signal(false);
  const evictable = signal(false);
  let asked = false;

  async function attempt<Result>(action: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await action();
    } catch {
      unstored.value = true;
      return undefined;
    }
  }

  async function ask(): Promise<void> {
    asked = true;
    evictable.value = !(await persist().catch(() => false));
  }

  return {
    unstored,
    evictable,
    attempt,
    keep(action) {
      // Firefox asks the user, who may never answer, so nothing waits for it.
      if (!asked) void ask();
      return attempt(action);
    },
  };
}
