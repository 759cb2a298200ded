// Whether a text is clearly in another language than a model reads. Any doubt counts as no.

import lists from "./common-words.json" with { type: "json" };

/** A score for each language that the text may be in. */
export type Detector = (text: string) => Record<string, number>;

const COMMON = new Map(
  Object.entries(lists).map(([language, words]) => [language, new Set(words.split(" "))]),
);
/** By how much the detector must prefer the other language. docs/page.md has the error rates. */
const MARGIN = 0.2;
/** Enough to tell a language by. */
const LONGEST = 1000;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
const wordsOf = (text: string): string[] =>
  text.replaceAll("’", "'").match(/\p{L}[\p{L}\p{M}']*/gu) ?? [];

/** The share of the words that are among a language's commonest. */
function commonShare(words: string[], language: string): number {
  const common = COMMON.get(language);
  return words.filter((word) => common?.has(word.toLowerCase())).length / words.length;
}

/** The language of a text in an East Asian script, if that script outweighs the Latin words. */
function byScript(text: string): string | undefined {
  if (count(text, /[\p{sc=Hiragana}\p{sc=Katakana}]/gu) >= 2) return "ja";
  const characters = count(text, /\p{sc=Han}/gu);
  return characters >= 2 && count(text, /\p{sc=Latin}+/gu) < 2 ? "zh" : undefined;
}

/** The code of the text's language, or `null` unless that is clearly not `expected`. */
export async function otherLanguage(
  typed: string,
  expected: string,
  loadDetector: () => Promise<Detector>,
): Promise<string | null> {
  const text = typed.slice(0, LONGEST).normalize();
  const script = byScript(text);
  if (script) return script === expected ? null : script;
  if (/\p{sc=Han}/u.test(text)) return null;

  const words = wordsOf(text);
  // Names say nothing about the language around them.
  const plain = words.filter((word, index) => index === 0 || !/^\p{Lu}\p{Ll}/u.test(word));
  if (words.length < 2) return null;
  const share = (language: string): number =>
    Math.max(commonShare(words, language), commonShare(plain, language));
  const own = share(expected);
  const familiar = [...COMMON.keys()].find(
    (language) => commonShare(plain.length < 2 ? words : plain, language) === 1,
  );
  if (familiar && familiar !== expected && own <= 0.5) return familiar;
  if (own >= 0.5 || words.length < 3 || plain.length < 2) return null;

  const scores = (await loadDetector())(words.join(" ").toLowerCase());
  const [best, score = 0] = Object.entries(scores).sort((a, b) => b[1] - a[1])[0] ?? [];
  if (!best || score - (scores[expected] ?? 0) < MARGIN) return null;
  // A name can outweigh the few words around it, so these have the last say.
  return (
    [...COMMON.keys()].find(
      (language) => language !== expected && commonShare(plain, language) > 0.75,
    ) ?? best
  );
}
