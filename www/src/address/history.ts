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

// Safari throws past 100 history writes in 30 s. A burst of 15 and one each 400 ms stay under it.
const BURST = 15;
const REFILL_MS = 400;

/** The state of an entry that has been shown. A new link's entry has none. */
const VISITED = "visited";

export function browserAddress(): Address {
  let allowance = BURST;
  let refilled = performance.now();
  let postponed: ReturnType<typeof setTimeout> | undefined;

  function replace(url: string): void {
    clearTimeout(postponed);
    const now = performance.now();
    allowance = Math.min(BURST, allowance + (now - refilled) / REFILL_MS);
    refilled = now;
    if (allowance < 1) {
      postponed = setTimeout(() => replace(url), (1 - allowance) * REFILL_MS);
      return;
    }
    allowance -= 1;
    history.replaceState(VISITED, "", url);
  }

  return {
    read: () => location.hash || location.search,
    replace,
    push(previous, next) {
      clearTimeout(postponed);
      allowance -= 2;
      history.replaceState(VISITED, "", previous);
      history.pushState(VISITED, "", next);
    },
    onChange(listener) {
      replace(location.href);
      // Back, Forward and a pasted link all end in this event.
      addEventListener("popstate", ({ state }) => {
        clearTimeout(postponed);
        if (state !== VISITED) replace(location.href);
        listener(state === VISITED);
      });
    },
  };
}
