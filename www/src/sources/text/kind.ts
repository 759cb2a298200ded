// Which example goes with which model.

import type { Task } from "../../protocol/engine";
import { EXAMPLES } from "../../examples/bank";
import { EXAMPLE_PHOTOS, isPhoto } from "../photo/names";
import { examplesFor, isTaskExample, prefixesOf } from "../../examples/tasks";

/** A source of each toy task. */
const TOYS: Record<Task, string> = {
  digits: "31415926",
  dates: "March 14, 2015",
  numbers: "742",
  grammar: "the old dog follows the small fox today",
  replies: "Shall we meet at the library on Friday?",
  headlines: "After long talks, the city council has opened a modern library.",
};

/** What a model reads, by its card: a language, `photo`, or the toy task that its name starts with. */
function inputOf(card: unknown): string | undefined {
  const { languages, name } = (card ?? {}) as { languages?: unknown; name?: unknown };
  return Array.isArray(languages)
    ? languages[0]
    : Object.keys(TOYS).find((task) => typeof name === "string" && name.startsWith(task));
}

/** Each example's exact text with what kind of input it is. */
const INPUTS = new Map([
  ...Object.entries(TOYS).map(([task, text]) => [text, task] as const),
  ...EXAMPLES.map(({ text, language }) => [text, language] as const),
]);

/**
 * The sentence to give the model with this card, in place of `text`. The user's own sentence stays, if the model reads text.
 * An example for other models gives way to one for this model, or to nothing if it has none.
 */
export function suitedTo(card: unknown, text: string): string {
  const [wanted, given] = [inputOf(card), INPUTS.get(text)];
  if (wanted === "photo") return isPhoto(text) ? text : EXAMPLE_PHOTOS[0].name;
  const isOwn = text !== "" && !isPhoto(text) && given === undefined && !isTaskExample(text);
  const fits = given !== undefined && given === wanted && prefixesOf(card).length === 0;
  if (isOwn || fits || examplesFor(card).includes(text)) return text;
  const toy = Object.entries(TOYS).find(([task]) => task === wanted);
  return examplesFor(card)[0] ?? toy?.[1] ?? "";
}
