// A typed reference translates one sentence. It stays through a small correction of that sentence,
// leaves with any other, and comes back if the sentence does.

import type { Params } from "../address/params";

/** Correcting one typo changes at most so many letters. */
const TYPO = 2;

const lettersOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]/gu) ?? [];

/** Case, spaces and punctuation do not count. */
function isCorrection(before: string, after: string): boolean {
  const [a, b] = [lettersOf(before), lettersOf(after)];
  while (a.length > 0 && a[0] === b[0]) for (const each of [a, b]) each.shift();
  while (a.length > 0 && a.at(-1) === b.at(-1)) for (const each of [a, b]) each.pop();
  const changed = Math.max(a.length, b.length);
  // In a very short sentence, two letters may be all of it.
  return changed <= TYPO && 2 * changed <= lettersOf(before).length;
}

type Pair = Pick<Params, "text" | "reference">;

/** Gives a function from the present pair and a newly typed source to that source's reference. */
export function followReference(): (now: Pair, typed: string) => string | null {
  /** The pair as it was when the user gave the reference. */
  let given: Pair | undefined;
  let last: Pair | undefined;
  return (now, typed) => {
    if (!given || now.text !== last?.text || now.reference !== last.reference) given = now;
    // A reference may be typed before its source.
    const stays = given.text.trim() === "" || isCorrection(given.text, typed);
    last = { text: typed, reference: (stays && given.reference) || null };
    return last.reference;
  };
}
