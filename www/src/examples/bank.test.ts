import { expect, test } from "vitest";
import { SPECIALS } from "../../../tests/unit/site";
import { CODES } from "../language/language";
import { wordingIn } from "../language/wording";
import { spelledOut, tokenLabel, wordGroups } from "../trace/words";
import { EXAMPLES, exampleFor, glossedWords, offerFor } from "./bank";

const tokens = (...spans) => spans.map((span) => ({ id: 9, text: "x", span }));

test("a piece that continues a word is marked", () => {
  expect(
    ["▁haus", "schuhe", ".", "▁", "<eos>", "你在"].map((text) => tokenLabel(text, true)),
  ).toEqual(["haus", "·schuhe", ".", "␣", "<eos>", "你在"]);
});

test("the pieces of a word share its gloss, in a reversed source too", () => {
  const text = "wir  essen SCHOKOLADENKUCHEN";
  const groups = wordGroups(
    text,
    tokens(null, [22, 28], [10, 22], [3, 10], [0, 3], null),
    SPECIALS,
    glossedWords(exampleFor(text), "en"),
  );
  expect(groups).toEqual([
    { first: 1, last: 2, gloss: "chocolate cake" },
    { first: 3, last: 3, gloss: "eat" },
    { first: 4, last: 4, gloss: "we" },
  ]);
});

test("a token that holds two words has both glosses", () => {
  const text = "你在做什么？";
  const groups = wordGroups(
    text,
    tokens([0, 2], [2, 5], [5, 6]),
    SPECIALS,
    glossedWords(exampleFor(text), "en"),
  );
  expect(groups.map(({ gloss }) => gloss)).toEqual(["you (-ing)", "do what"]);
});

test("every word of every example has a gloss", () => {
  for (const example of EXAMPLES) {
    for (const code of CODES) {
      const gloss = wordingIn(code)(`example.gloss.${example.words}`);
      expect(gloss.split(" "), example.text).toHaveLength(example.words.split(" ").length);
    }
    expect(exampleFor(example.text)).toBe(example);
  }
});

test("an output's pieces are grouped by word, and its special tokens are no words", () => {
  const pieces = ["▁Mein", "▁Haus", "schuh", ".", "<eos>"];
  const { text, placed } = spelledOut(
    pieces.map((text) => ({ id: text === "<eos>" ? 3 : 9, text })),
    true,
    SPECIALS,
  );
  expect(text.trim()).toBe("Mein Hausschuh.");
  const glosses = [
    { letters: 4, gloss: "my", automatic: true },
    { letters: 9, gloss: "" },
  ];
  expect(wordGroups(text, placed, SPECIALS, glosses)).toEqual([
    { first: 0, last: 0, gloss: "my", automatic: true },
    { first: 1, last: 2, gloss: "" },
  ]);
});

test("a failure is offered only with a model that fails so", () => {
  const hintFor = (model) => {
    const { hinted, examples } = offerFor("de", model);
    const found = examples.find(({ text }) => text === "Angela wohnt in Heidelberg.");
    return [hinted, found && wordingIn("en")(found.hint)];
  };
  const noCopying = ["de-en-attention", "It has no way to copy a name."];
  expect(hintFor("de-en-attention")).toEqual(noCopying);
  expect(hintFor("de-en-plain")).toEqual(noCopying);
  expect(hintFor("de-en")).toEqual(["de-en", undefined]);
});
