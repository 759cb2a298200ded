// The browser's address and history.

export interface Address {
  /** The present fragment, or else the query. */
  read(): string;
  /** Rewrites the present entry. */
  replace(fragment: string): void;
  /** Leaves `previous` in the present entry, and adds one for `next`. */
  push(previous: string, next: string): void;
  /** `revisited` is true after Back or Forward, and false after a new link. */
  onChange(listener: (revisited: boolean) => void): void;
}

// Safari throws past 100 history writes in 30 s. A burst of 15, one each 400 ms, and a reserve of 8
// stay under it. Only new entries draw on the reserve, so that typing does not delay them.
const BURST = 15;
const REFILL_MS = 400;
const RESERVE = 8;

/** The state of an entry that has been shown. A new link's entry has none. */
const VISITED = "visited";

export function browserAddress(): Address {
  let allowance = BURST;
  let refilled = performance.now();
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** What the present entry keeps, while a new entry waits. New entries that wait become one. */
  let leaving: string | undefined;

  function write(url: string): void {
    clearTimeout(timer);
    const now = performance.now();
    allowance = Math.min(BURST, allowance + (now - refilled) / REFILL_MS);
    refilled = now;
    const lacking = (leaving === undefined ? 1 : 2 - RESERVE) - allowance;
    if (lacking > 0) {
      timer = setTimeout(() => write(url), Math.ceil(lacking * REFILL_MS));
      return;
    }
    allowance -= leaving === undefined ? 1 : 2;
    history.replaceState(VISITED, "", leaving ?? url);
    if (leaving !== undefined) history.pushState(VISITED, "", url);
    leaving = undefined;
  }

  return {
    read: () => location.hash || location.search,
    replace: write,
    push(previous, next) {
      leaving ??= previous;
      write(next);
    },
    onChange(listener) {
      write(location.href);
      // Back, Forward and a pasted link all end in this event.
      addEventListener("popstate", ({ state }) => {
        clearTimeout(timer);
        leaving = undefined;
        if (state !== VISITED) write(location.href);
        listener(state === VISITED);
      });
    },
  };
}
