// Example sources for a model that the page has no hints for, from what its card says. They are model-written.

import { EXAMPLES } from "./bank";

const SUMMARY = /^summari[sz]e/i;

const ARTICLES = [
  "The city opened a new library on Monday after three years of building work. It has room for 200,000 books, a cafe and a garden on the roof. The mayor said that the library will stay open until midnight during the exam season, because many students have no quiet place to work.",
  "Heavy snow closed the main road over the mountains last night. About forty drivers had to sleep in their cars before the police reached them. Nobody was hurt. The road is expected to open again on Friday.",
];

/** FLAN-T5 was trained to follow instructions, so it needs no fixed prefix. */
const QUESTIONS = [
  "Answer the question: What color is the sky on a clear day?",
  "Tom has a dog and Anna has a cat. Who has the cat?",
  "Is this review positive or negative? The film was far too long, and I fell asleep.",
];

/** For languages that the bank of examples lacks. */
const SENTENCES: Record<string, string[]> = {
  fr: [
    "Hier, j'ai lu un livre.",
    "Ma sœur a une petite voiture rouge.",
    "Je ne le lui ai pas dit.",
  ],
  es: ["Ayer leí un libro.", "Mi hermana tiene un coche rojo.", "A los niños les gusta el mar."],
};

/** The words with which a model's card says that a source may start, to name its task. */
export function prefixesOf(card: unknown): string[] {
  const { prefixes } = (card ?? {}) as { prefixes?: unknown };
  return Array.isArray(prefixes) ? prefixes.filter((each) => typeof each === "string") : [];
}

function sentencesIn(language: string | undefined): string[] {
  const banked = EXAMPLES.filter(
    (each) => each.language === language && each.topic === "Word order",
  );
  return [
    ...banked.map(({ text }) => text),
    ...(Object.entries(SENTENCES).find(([code]) => code === language)?.[1] ?? []),
  ];
}

/** The first example shows the model at its usual work, which is translation if it translates. */
export function examplesFor(card: unknown): string[] {
  const prefixes = prefixesOf(card);
  const translations = prefixes.filter((prefix) => !SUMMARY.test(prefix));
  // T5's tasks all start from English.
  const english = prefixes.some((prefix) => prefix.includes("English")) ? "en" : undefined;
  const { name, languages } = (card ?? {}) as { name?: unknown; languages?: unknown };
  const sentences = sentencesIn(Array.isArray(languages) ? languages[0] : english);
  return [
    ...sentences.map((text, index) => (translations[index % translations.length] ?? "") + text),
    ...prefixes.flatMap((prefix) =>
      SUMMARY.test(prefix) ? ARTICLES.map((text) => prefix + text) : [],
    ),
    ...(/flan/i.test(String(name)) ? QUESTIONS : []),
  ];
}

const TEXTS = new Set([
  ...EXAMPLES.map(({ text }) => text),
  ...ARTICLES,
  ...QUESTIONS,
  ...Object.values(SENTENCES).flat(),
]);

/** Whether this is an example of some model, with or without a task's prefix. */
export function isTaskExample(text: string): boolean {
  return (
    TEXTS.has(text) || TEXTS.has(text.replace(/^(translate \w+ to \w+:|summarize:|>>\w+<<) /, ""))
  );
}
