// All the ways to put text into one language. By convention a `Wording` is called `t`.

import type { ComponentChildren } from "preact";
import type { Message } from "./catalogue";
import type { Each, Language } from "./language";
import { explainIn } from "./messages";
import { fill, type Phrase, type PhraseTemplate, phraseIn, type Values } from "./phrases";

export interface Wording {
  <Text extends PhraseTemplate>(
    phrase: Text,
    ...values: Values<Text, string | number | undefined>
  ): string;
  language: Language;
  /** A phrase whose values are elements. */
  rich<Text extends PhraseTemplate>(
    phrase: Text,
    ...values: Values<Text, ComponentChildren>
  ): ComponentChildren;
  /** Translates each phrase of a table. */
  worded<Key extends string>(table: Record<Key, Phrase>): Record<Key, string>;
  /** Joins items with the language's comma, and leaves out those that are `false`. */
  listed(items: (string | false)[]): string;
  /** Picks this language's version of a text that is written in every language. */
  said<Value>(each: Each<Value>): Value;
  /** A fault or a remark as a whole sentence. */
  explain(message: Message): string;
}

export function wordingIn(language: Language): Wording {
  const rich = <Value>(
    phrase: PhraseTemplate,
    values?: Record<string, Value>,
  ): (string | Value)[] => fill(phraseIn(language, phrase), values);
  const plain = (phrase: PhraseTemplate, values?: Record<string, unknown>): string =>
    rich(phrase, values).join("");
  return Object.assign(plain, {
    language,
    rich,
    worded: (table: Record<string, Phrase>) =>
      Object.fromEntries(Object.entries(table).map(([key, phrase]) => [key, plain(phrase)])),
    listed: (items: (string | false)[]) => items.filter(Boolean).join(plain(", ")),
    said: <Value>(each: Each<Value>) => each[language],
    explain: (message: Message) => explainIn(language, message),
  }) as Wording;
}
