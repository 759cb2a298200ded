import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readTable } from "../../../tests/unit/word-tables";
import { automaticGlosses } from "./glosses";
import { lettersOf } from "./words";

const glosses = (text, ...pairs) =>
  automaticGlosses(text, pairs.map(readTable)).map(({ gloss }) => gloss);

test("case tells German words apart, unless the text has none", () => {
  expect(glosses("Morgen ist ein schöner Morgen.", "de-en")).toEqual([
    "tomorrow",
    "is",
    "a",
    "beautiful",
    "morning",
  ]);
  for (const typed of ["grosse buecher", "GROSSE BÜCHER"])
    expect(glosses(typed, "de-en")).toEqual(["big", "books"]);
});

test("a name and a number get no gloss", () => {
  expect(glosses("Thandiwe hat 12 Katzen", "de-en")).toEqual(["", "has", "", "cats"]);
});

test("Chinese is cut into words, in either script", () => {
  for (const typed of ["我喜欢Rust和图书馆。", "我喜歡Rust和圖書館。"])
    expect(glosses(typed, "zh-en")).toEqual(["I", "like", "", "and", "library"]);
});

test("German reaches Chinese by way of English", () => {
  expect(glosses("Ich trinke Kaffee", "de-en", "en-zh")).toEqual(["我", "喝", "咖啡"]);
});

test("the words of any sentence hold all its letters, and 9 in 10 of a class's have a gloss", () => {
  const rows = readFileSync("training/text/classroom.tsv", "utf8").trim().split("\n");
  const words = rows.flatMap((row) => {
    const [model, kind, source] = row.split("\t");
    const pair = model === "en-de" ? "en-zh" : model;
    const found = automaticGlosses(source, [readTable(pair)]);
    expect(found.reduce((sum, word) => sum + word.letters, 0)).toBe(lettersOf(source).length);
    return ["name", "number"].includes(kind) ? [] : found;
  });
  expect(words.filter(({ gloss }) => gloss).length / words.length).toBeGreaterThan(0.9);
});
