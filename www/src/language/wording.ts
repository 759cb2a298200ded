// All the ways to put text into one language. By convention a `Wording` is called `t`.

import type { ComponentChildren } from "preact";
import { explainIn, type Message } from "./faults";
import type { Language } from "./language";
import {
  type ExampleText,
  type LessonText,
  type Phrase,
  type PhraseTemplate,
  partsOf,
  type Values,
} from "./phrases";

export interface Wording {
  <Text extends PhraseTemplate | LessonText | ExampleText>(
    id: Text,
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
  /** The lesson's prose, with each `{name}` left for its fact. */
  prose(id: LessonText): string;
  /** A fault or a remark as a whole sentence. */
  explain(message: Message): string;
}

const UNFILLED = new Proxy({}, { get: (_, name: string) => `{${name}}` });

export function wordingIn(language: Language): Wording {
  const rich = (id: string, values?: Record<string, unknown>): unknown[] =>
    partsOf(language, id, values);
  const plain = (id: string, values?: Record<string, unknown>): string => rich(id, values).join("");
  return Object.assign(plain, {
    language,
    rich,
    worded: (table: Record<string, Phrase>) =>
      Object.fromEntries(Object.entries(table).map(([key, phrase]) => [key, plain(phrase)])),
    listed: (items: (string | false)[]) => items.filter(Boolean).join(plain(", ")),
    prose: (id: LessonText) => plain(id, UNFILLED),
    explain: (message: Message) => explainIn(language, message),
  }) as Wording;
}
