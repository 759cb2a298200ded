// Tokens as a reader sees them, and the words that they are pieces of.

import type { SourceToken, Specials } from "../protocol/engine";

/** The padding and the start token are never put out. */
export function mayChoose(id: number, { pad, start, end }: Specials): boolean {
  return id === end || (id !== pad && id !== start);
}

const LETTER = /[\p{L}\p{N}]/u;
export const HAN = /\p{Script=Han}/u;
export const WORD_BREAK = /[^\p{L}\p{N}\p{M}\p{Cf}'’]+/u;

/**
 * A token without the vocabulary's `▁`. A piece that continues a word starts with a dot instead,
 * and a space alone is made visible. `spaced` is false where the vocabulary marks no word starts.
 */
export function tokenLabel(spelling: string, spaced: boolean): string {
  if (spelling === "▁") return "␣";
  if (spelling.startsWith("▁")) return spelling.slice(1);
  return spaced && /^[\p{L}\p{N}]/u.test(spelling) && !HAN.test(spelling)
    ? `·${spelling}`
    : spelling;
}

/** The characters that a token came from. */
export function typed(text: string, token: Placed): string {
  return token.span
    ? [...text]
        .slice(...token.span)
        .join("")
        .trim()
    : "";
}

/** A word of a sentence, by how many letters and digits it has. */
export interface GlossedWord {
  letters: number;
  gloss: string;
  /** The gloss was looked up in a word table, and not written for this sentence. */
  automatic?: true;
}

/** Neighbouring tokens, `first` to `last`, that make up a word, or a token that holds several. */
export interface WordGroup {
  first: number;
  last: number;
  gloss: string;
  automatic?: true;
}

/** A token with its place in a sentence. */
export type Placed = Pick<SourceToken, "id" | "span" | "text">;

export function lettersOf(text: string): string[] {
  return [...text].filter((character) => LETTER.test(character));
}

function spacedWords(text: string): GlossedWord[] {
  const words = text.split(WORD_BREAK);
  return words.flatMap((word) => {
    const letters = lettersOf(word).length;
    // Without a dictionary there is no telling where a Chinese word ends.
    return HAN.test(word)
      ? Array(letters).fill({ letters: 1, gloss: "" })
      : [{ letters, gloss: "" }];
  });
}

/** Groups tokens by word. An unknown token's gloss is what was typed. */
export function wordGroups(
  text: string,
  tokens: Placed[],
  { unknown }: Specials,
  words = spacedWords(text),
): WordGroup[] {
  const owners = words.flatMap(({ letters }, word) => Array<number>(letters).fill(word));
  const wordAt = [...text].map((character) =>
    LETTER.test(character) ? owners.shift() : undefined,
  );
  const groups: (WordGroup & { words: Set<number> })[] = [];
  tokens.forEach((token, index) => {
    const touched = token.span
      ? wordAt.slice(...token.span).filter((word) => word !== undefined)
      : [];
    const open = groups.at(-1);
    if (token.id === unknown) {
      groups.push({ first: index, last: index, gloss: typed(text, token), words: new Set() });
    } else if (open && touched.some((word) => open.words.has(word))) {
      open.last = index;
      for (const word of touched) open.words.add(word);
    } else if (touched.length > 0 && token.text !== "▁") {
      groups.push({ first: index, last: index, gloss: "", words: new Set(touched) });
    }
  });
  return groups.map(({ first, last, gloss, words: held }) => {
    const glossed = [...held].sort((a, b) => a - b).flatMap((word) => words[word] ?? []);
    const glosses = glossed.flatMap((word) => word.gloss || []);
    const group = { first, last, gloss: gloss || glosses.join(" ") };
    return glossed.some((word) => word.automatic) ? { ...group, automatic: true } : group;
  });
}

/** The sentence that output tokens spell, and each token's place in it. Marks have none. */
export function spelledOut(
  tokens: { id: number; text: string }[],
  spaced: boolean,
  specials: Specials,
): { text: string; placed: Placed[] } {
  const characters: string[] = [];
  const placed = tokens.map(({ id, text }): Placed => {
    if ([specials.pad, specials.start, specials.end].includes(id)) {
      characters.push(" ");
      return { id, text, span: null };
    }
    const start = characters.length;
    characters.push(...text.replaceAll("▁", " "), ...(spaced ? "" : " "));
    return { id, text, span: [start, characters.length] };
  });
  return { text: characters.join(""), placed };
}
