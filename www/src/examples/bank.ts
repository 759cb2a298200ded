// The example sentences. Their meanings and glosses are model-written.

import type { Language } from "../language/language";
import type { ExampleText } from "../language/phrases";
import { wordingIn } from "../language/wording";
import { type GlossedWord, lettersOf } from "../trace/words";
import de from "./de.json" with { type: "json" };
import en from "./en.json" with { type: "json" };
import zh from "./zh.json" with { type: "json" };

/** What to look for in an example. tests/examples.rs holds the models to their translations. */
interface Hint {
  /** Its message is `example.hint.` and this. */
  id: string;
  /** The translation by each model that the note is true of. */
  greedy: Partial<Record<string, string>>;
  beam5?: Partial<Record<string, string>>;
}

interface Entry {
  /** Words divided by spaces, in Chinese too. */
  words: string;
  /** In English; for an English sentence, in German. */
  meaning: string;
  hints?: Hint[];
}

export interface Example extends Entry {
  language: string;
  topic: Topic;
  text: string;
}

type Topic = keyof typeof de | keyof typeof en | keyof typeof zh;

const BANKS: Record<string, Record<string, Entry[]>> = { de, en, zh };

export const EXAMPLES: Example[] = Object.entries(BANKS).flatMap(([language, topics]) =>
  Object.entries(topics).flatMap(([topic, entries]) =>
    entries.map((entry) => {
      const text = language === "zh" ? entry.words.replaceAll(" ", "") : entry.words;
      return { ...entry, language, topic: topic as Topic, text };
    }),
  ),
);

const hintOf = ({ hints = [] }: Example, model: string): ExampleText | undefined => {
  const hint = hints.find(({ greedy }) => Object.hasOwn(greedy, model));
  return hint && `example.hint.${hint.id}`;
};

/** For a model that has no hints of its own. */
const HINTED: Record<string, string> = {
  de: "de-en-attention",
  en: "en-de-attention",
  zh: "zh-en-attention",
};

interface Offer {
  /** The model that the hints describe. */
  hinted: string;
  examples: (Example & { hint?: ExampleText })[];
}

/** A language's examples for the user of a model. A failure is listed only if the hinted model has it. */
export function offerFor(language: string, model: string): Offer {
  const all = EXAMPLES.filter((example) => example.language === language);
  const hinted = all.some((each) => hintOf(each, model)) ? model : (HINTED[language] ?? model);
  const examples = all
    .map((example) => ({ ...example, hint: hintOf(example, hinted) }))
    .filter(({ topic, hint }) => hint || topic !== "Instructive failures");
  return { hinted, examples };
}

const spelling = (text: string): string => lettersOf(text).join("").toLowerCase();
const BY_SPELLING: ReadonlyMap<string, Example> = new Map(
  EXAMPLES.map((example) => [spelling(example.text), example]),
);

/** The example that a sentence spells, whatever its case, spacing and punctuation. */
export function exampleFor(text: string): Example | undefined {
  return BY_SPELLING.get(spelling(text));
}

/** The message has a gloss for each word, divided by spaces; `_` joins the parts of one. */
export function glossedWords({ words }: Example, language: Language): GlossedWord[] {
  const glosses = wordingIn(language)(`example.gloss.${words}`).split(" ");
  return words.split(" ").map((word, index) => ({
    letters: lettersOf(word).length,
    gloss: glosses[index]?.replaceAll("_", " ") ?? "",
  }));
}

/** The sentence that shows a language's model at its best. */
export function firstExample(language: string | undefined): Example | undefined {
  return EXAMPLES.find(
    (example) => example.language === language && example.topic === "Word order",
  );
}

export function warmUpText(language: string | undefined): string | undefined {
  return firstExample(language)?.text;
}
