import { expect, test } from "vitest";
import { SPECIALS } from "../../../tests/unit/site";
import { writtenWords } from "./sentence";
import { wordGroups } from "./words";

/** Tokens with these spans, between <sos> and <eos>. */
const placed = (...spans) => [null, ...spans, null].map((span) => ({ id: 4, text: "a", span }));
const wordsOf = (text, tokens) =>
  writtenWords(text, tokens, wordGroups(text, tokens, SPECIALS)).map(({ text, tokens }) => [
    text,
    ...tokens,
  ]);

test("a word keeps its pieces and its punctuation", () => {
  const tokens = placed([0, 3], [3, 5], [5, 11], [11, 15], [15, 16]);
  expect(wordsOf("Das „Kinderbuch“", tokens)).toEqual([
    ["Das ", 1],
    ["„Kinderbuch“", 2, 3, 4, 5],
  ]);
});

test("a source that the model reads backwards is written forwards", () => {
  expect(wordsOf("ab cd", placed([2, 5], [0, 2]))).toEqual([
    ["ab ", 2],
    ["cd", 1],
  ]);
});

test("a text without a word is shown whole", () => {
  expect(wordsOf("?!", placed([0, 1], [1, 2]))).toEqual([["?!", 1, 2]]);
});
