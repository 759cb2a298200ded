import { expect, test } from "vitest";
import { wordingIn } from "../../language/wording";
import { cardRows } from "./card";

const rows = (card) => Object.fromEntries(cardRows(wordingIn("en"), card));

test("the keys that Unrolled writes are put into words", () => {
  expect(
    rows({
      name: "mine",
      seed: 2024,
      pairs: 7800,
      trained_on: ["multi30k.de-en.train", "tatoeba.zh-en.train-traditional"],
      bleu: { "tatoeba.de-en.valid": { beam1: 43, beam5: 45.3 } },
      held_out: { pairs: 200, loss: 0.00041234, exact_match: 0.995, bleu: 99.87 },
    }),
  ).toEqual({
    Seed: "2024",
    "Training pairs": "7,800",
    "Trained on": "Multi30k, Tatoeba (traditional script)",
    BLEU: "Tatoeba (validation set): beam 1: 43, beam 5: 45.3",
    "Held-out pairs": "200, with >99% exact, a loss of 4.12×10⁻⁴ and a BLEU of 99.9",
  });
});

test("any other card is shown as it is, with spaces in its keys", () => {
  expect(rows({ learning_rate: 0.0002, constructor: null, held_out: "none" })).toEqual({
    "Learning rate": "0.0002",
    Constructor: "null",
    "Held-out pairs": "none",
  });
  expect([rows("By me"), rows(null)]).toEqual([{ Card: "By me" }, {}]);
});

test("credits that have punctuation of their own get a line each", () => {
  expect(rows({ trained_on: ["Names: Faker; MIT", "tatoeba.de-en.train"] })).toEqual({
    "Trained on": "Names: Faker; MIT\nTatoeba",
  });
});
