// Automatic glosses: each word of a sentence, looked up alone in word tables.

import { type GlossedWord, HAN, lettersOf, WORD_BREAK } from "./words";

export type WordTable = ReadonlyMap<string, string>;

/** In characters. */
const LONGEST_CHINESE_WORD = 6;

/** Chinese is cut into the longest words that the table has, from the left. */
function chineseWords(run: string, table: WordTable): string[] {
  const characters = [...run];
  const words: string[] = [];
  while (characters.length > 0) {
    let length = Math.min(LONGEST_CHINESE_WORD, characters.length);
    while (length > 1 && !table.has(characters.slice(0, length).join(""))) length--;
    words.push(characters.splice(0, length).join(""));
  }
  return words;
}

/** The spellings under which a table may have a word, the likeliest first. */
function spellings(typed: string, first: boolean): string[] {
  const word = typed.normalize().replaceAll("’", "'");
  const lower = word.toLowerCase();
  const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
  // Inside a sentence, a capital marks a German noun or a name, and so another word.
  if (!first && word !== lower && word === capitalized(lower)) return [word];
  const umlauts = lower.replace(/([aou])e/g, "$1\u0308").normalize();
  const forms = [lower, umlauts, umlauts.replace("ss", "ß")];
  return forms.flatMap((form) => [form, capitalized(form)]);
}

function lookUp(table: WordTable, word: string, first: boolean): string {
  return spellings(word, first).reduce((found, form) => found || (table.get(form) ?? ""), "");
}

/** With a second table, each gloss of the first is looked up again in that one. */
export function automaticGlosses(
  text: string,
  [table = new Map(), second]: WordTable[],
): GlossedWord[] {
  const runs = (sentence: string): string[] =>
    sentence
      .split(WORD_BREAK)
      .flatMap((word) => word.match(/\p{sc=Han}+|\P{sc=Han}+/gu) ?? [])
      .flatMap((run) => (HAN.test(run) ? chineseWords(run, table) : run));
  return text.split(/[.!?:]/).flatMap((sentence) =>
    runs(sentence).map((word, index) => {
      const found = lookUp(table, word, index === 0);
      const gloss = second
        ? found
            .split(" ")
            .map((each) => lookUp(second, each, true))
            .join("")
        : found;
      const letters = lettersOf(word).length;
      return gloss ? { letters, gloss, automatic: true } : { letters, gloss };
    }),
  );
}
