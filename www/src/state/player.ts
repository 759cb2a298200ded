// The cursor over a timeline. Moving it computes nothing.

import { batch, computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Params } from "../address/params";
import type { ParamStore } from "./store";

export const SPEEDS: readonly number[] = [0.5, 1, 2, 4];
/** How long a stop lasts at 1×. */
const STOP_MS = 800;

export interface Player {
  cursor: ReadonlySignal<number>;
  last: ReadonlySignal<number>;
  playing: ReadonlySignal<boolean>;
  speed: Signal<number>;
  /** Pauses, and moves to the nearest stop that exists. */
  seek(stop: number): void;
  /** The same, by so many stops from the one that is shown. */
  step(by: number): void;
  toggle(): void;
  pause(): void;
}

interface PlayerOptions {
  /** It is called before each move, and gives the changes that go with it. */
  onMove?(): Partial<Params>;
  /** The stop on screen, where that may differ from the cursor. */
  shown?(): number;
}

/**
 * The cursor is the store's `step`, where `null` means the last stop. It pauses when its tab is
 * left.
 */
export function createPlayer(
  store: ParamStore,
  last: ReadonlySignal<number>,
  { onMove, shown }: PlayerOptions = {},
): Player {
  const cursor = computed(() => Math.min(store.param.step.value ?? last.value, last.value));
  const playing = signal(false);
  const speed = signal(1);
  const move = (stop: number): void =>
    batch(() =>
      store.amend({ ...onMove?.(), step: stop >= last.peek() ? null : Math.max(0, stop) }),
    );
  const moveBy = (stops: number): void => move((shown?.() ?? cursor.peek()) + stops);
  const pause = (): void => {
    playing.value = false;
  };

  store.onAddress(pause);
  effect(() => {
    if (!store.active.value) pause();
  });
  effect(() => {
    if (!playing.value) return;
    const timer = setInterval(() => {
      moveBy(1);
      if (cursor.peek() === last.peek()) pause();
    }, STOP_MS / speed.value);
    return () => clearInterval(timer);
  });

  return {
    cursor,
    last,
    playing,
    speed,
    pause,
    seek(stop) {
      pause();
      move(stop);
    },
    step(by) {
      pause();
      moveBy(by);
    },
    toggle() {
      if (!playing.peek() && cursor.peek() === last.peek()) move(0);
      playing.value = !playing.peek();
    },
  };
}
