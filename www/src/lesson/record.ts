// What the student has done in the lesson, kept between visits. docs/formats.md states the format.

import { computed, type ReadonlySignal, signal } from "@preact/signals";

/** Where storage is denied or full, `get` gives `null` or an older value, and nothing is thrown. */
export interface TextStorage {
  get(key: string): string | null;
  set(key: string, value: string): void;
}

/** `option` is `null` if the answer was revealed without a choice. */
interface Guess {
  step: string;
  text: string;
  option: number | null;
}

interface Stored {
  /** The id of the step that was shown last. */
  step: string | null;
  seen: string[];
  /** The oldest is first. */
  guesses: Guess[];
}

export interface StudentRecord {
  /** The ids of the steps that have been seen since the last reset. */
  seen: ReadonlySignal<ReadonlySet<string>>;
  lastStep(): string | null;
  guessAt(step: string, text: string): number | null | undefined;
  see(step: string): void;
  guess(guess: Guess): void;
  clear(): void;
}

/** The number is the format's version. */
const KEY = "unrolled-lesson-1";
const MAX_GUESSES = 500;
const EMPTY: Stored = { step: null, seen: [], guesses: [] };

const isText = (value: unknown): value is string => typeof value === "string";
const isGuess = (value: Partial<Guess> | null): boolean =>
  isText(value?.step) &&
  isText(value?.text) &&
  (value?.option === null || Number.isInteger(value?.option));

/** A damaged record counts as none. */
function parse(json: string | null): Stored {
  try {
    const { step, seen, guesses } = JSON.parse(json ?? "");
    return {
      step: isText(step) ? step : null,
      seen: seen.filter(isText),
      guesses: guesses.filter(isGuess),
    };
  } catch {
    return EMPTY;
  }
}

export function createRecord(storage: TextStorage): StudentRecord {
  /** What the storage held when this window last looked. */
  let known = storage.get(KEY);
  const held = signal(parse(known));

  /** If another window has written meanwhile, the change applies to what that one wrote. */
  function change(changed: (before: Stored) => Stored): void {
    const stored = storage.get(KEY);
    const next = changed(stored === known ? held.peek() : parse(stored));
    storage.set(KEY, JSON.stringify(next));
    known = storage.get(KEY);
    held.value = next;
  }

  return {
    seen: computed(() => new Set(held.value.seen)),
    lastStep: () => held.peek().step,
    guessAt: (step, text) =>
      held.value.guesses.findLast((each) => each.step === step && each.text === text)?.option,
    see: (step) =>
      change((before) => ({ ...before, step, seen: [...new Set([...before.seen, step])] })),
    guess: (guess) =>
      change((before) => ({ ...before, guesses: [...before.guesses, guess].slice(-MAX_GUESSES) })),
    clear: () => change(() => EMPTY),
  };
}
