// What the page keeps in the browser between visits.

import { createStore, del, get, set, values } from "idb-keyval";
import type { RunStorage } from "../train/runs";

export interface PageStorage {
  runs: RunStorage;
  /** Small settings. Where storage is denied or full, nothing is kept and nothing is thrown. */
  get(key: string): string | null;
  set(key: string, value: string): void;
}

function browserRuns(): RunStorage {
  const store = createStore("unrolled", "runs");
  const windows = new BroadcastChannel("unrolled runs");
  return {
    all: () => values(store),
    get: (id) => get(id, store),
    put: (run) => set(run.id, run, store).then(() => windows.postMessage(run.id)),
    delete: (id) => del(id, store).then(() => windows.postMessage(id)),
    onChange: (listener) => windows.addEventListener("message", ({ data }) => listener(data)),
  };
}

function withLocalStorage<Value>(use: (storage: Storage) => Value): Value | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function browserStorage(): PageStorage {
  return {
    runs: browserRuns(),
    get: (key) => withLocalStorage((storage) => storage.getItem(key)),
    set: (key, value) => void withLocalStorage((storage) => storage.setItem(key, value)),
  };
}
