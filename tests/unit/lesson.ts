// Reading the lesson's present step, as its views do.

import { effect } from "@preact/signals";
import { wordingIn } from "../../www/src/language/wording";
import { attempt, need } from "../../www/src/lesson/attempt";
import { STEPS } from "../../www/src/lesson/course";
import { factOf } from "../../www/src/lesson/facts";
import { paragraphs } from "../../www/src/lesson/markup";

export const stepNamed = (name) => STEPS.find(({ id }) => id === name);

/** Resolves with the first truthy value of `read`, which is called whenever its signals change. */
export async function when(read) {
  let stop = () => {};
  const value = await new Promise((resolve, reject) => {
    stop = effect(() => {
      try {
        const found = read();
        if (found) resolve(found);
      } catch (error) {
        reject(error);
      }
    });
  });
  stop();
  return value;
}

export const english = wordingIn("en");

const worded = (fact) => (fact.phrase ? english(fact.phrase, fact) : String(fact.text ?? fact));

function wordsOfStep(lesson) {
  const step = lesson.step.value;
  const [data, unchanged] = [lesson.data.value, lesson.unchangedData.value];
  const filled = (prose, from) =>
    paragraphs(english.prose(prose))
      .flat()
      .map(({ name, source, words, after }) =>
        name ? `«${worded(factOf(step, name, from))}»` : (source ?? words + after),
      )
      .join("");
  need(lesson.posed.value);
  const { question, claim, formula } = step;
  const options = need(lesson.options.value).map(worded);
  const [asked, told] = [options.length > 0, !lesson.asking.value];
  const claimed = told && claim && lesson.onExample.value && claim.holds(data);
  return {
    text: filled(step.text, data),
    slide: filled(step.slide, data),
    aside: step.aside && filled(step.aside, data),
    formula: formula?.numbers?.(data),
    options,
    ask: asked ? filled(question.ask, unchanged) : undefined,
    answer: asked && told ? options[question.answer(unchanged)] : undefined,
    explanation: asked && told ? filled(question.explanation, unchanged) : undefined,
    claim: claimed ? filled(claim.text, data) : undefined,
  };
}

/** All that the step says in English, with each fact in «», or else the obstacle that it names. */
export const said = (lesson) =>
  when(() => lesson.obstacle.value ?? attempt(() => wordsOfStep(lesson)));
