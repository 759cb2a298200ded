// The page's words. A phrase is its English text, and it must be in every catalogue to compile.

import type { Language } from "./language";
import { PHRASES as ZH } from "./zh/phrases";

export type PhraseTemplate = keyof typeof ZH;
/** A phrase with no `{name}` in it. */
export type Phrase = Exclude<PhraseTemplate, `${string}{${string}`>;

const CATALOGUES: Record<Exclude<Language, "en">, Record<PhraseTemplate, string>> = { zh: ZH };

type Names<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? Exclude<Name, `${string}|${string}`> | Names<Rest>
  : never;

/** A value for each `{name}` of a text. */
export type Values<Text, Value> = [Names<Text>] extends [never]
  ? []
  : [values: Record<Names<Text>, Value>];

/**
 * The text's parts, with values in place of its names. A value is never read as a template.
 * `{count|word|words}` is the singular where `count` is 1, and otherwise the plural.
 */
export function fill<Value>(text: string, values: Record<string, Value> = {}): (string | Value)[] {
  return text
    .replace(/\{(\w+)\|([^|{}]*)\|([^|{}]*)\}/g, (_, name, one, several) =>
      String(values[name]) === "1" ? one : several,
    )
    .split(/\{(\w+)\}/)
    .map((part, index) => (index % 2 ? (values[part] ?? "") : part));
}

export function phraseIn(language: Language, phrase: PhraseTemplate): string {
  return language === "en" ? phrase : CATALOGUES[language][phrase];
}
