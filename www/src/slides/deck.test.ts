import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { faultOf } from "../protocol/faults";
import { CARDS, LONGEST, MAX_DECK_BYTES, MAX_SLIDES, readDeck, writeDeck } from "./deck";
import { deckFile, isDeckFile, readDeckFile } from "./file";
import { pack, unpack } from "./link";

const text = fc.string({ unit: "binary", maxLength: 40 });
const slide = fc.record({
  title: text,
  text,
  question: text,
  answer: text,
  view: text,
  card: fc.constantFrom(...CARDS),
});
const decks = fc.record({ title: text, slides: fc.array(slide, { maxLength: 4 }) });
const plain = ({ title, slides }) => ({ title, slides: slides.map(({ id, ...rest }) => rest) });
const refusal = async (read) => faultOf(await (async () => read())().catch((error) => error)).code;
const json = (slides, format = 2) => JSON.stringify({ unrolled_deck: format, slides });
const ONE = readDeck(
  json([{ title: "Attention", text: "It looks back.", view: "lesson=weights" }]),
);

test("a link and a file give back the deck", () =>
  fc.assert(
    fc.asyncProperty(decks, async (deck) => {
      const packed = await pack(deck);
      expect(packed).toMatch(/^1\.[\w-]+$/);
      expect(plain(await unpack(packed))).toEqual(deck);
      expect(plain(await readDeckFile(deckFile(deck)))).toEqual(deck);
    }),
    { seed: 1, numRuns: 50 },
  ));

test("the fullest deck is too long for a link, and its file opens", async () => {
  let seed = 1;
  // JSON spells each of these control characters with six bytes.
  const noise = (length) =>
    Array.from({ length }, () => {
      seed = (seed * 48271) % 2147483647;
      return String.fromCharCode(14 + (seed % 16));
    }).join("");
  const fullest = () => ({
    ...Object.fromEntries(Object.entries(LONGEST).map(([key, most]) => [key, noise(most)])),
    // The page percent-encodes a view.
    view: "v".repeat(LONGEST.view),
    card: "next",
  });
  const deck = { title: "", slides: Array.from({ length: MAX_SLIDES }, fullest) };
  expect(await pack(deck)).toBe(null);
  expect((await readDeckFile(deckFile(deck))).slides).toHaveLength(MAX_SLIDES);
});

test("a link that is cut anywhere is refused, and a full stop after it is ignored", async () => {
  const packed = await pack(ONE);
  for (let length = 0; length < packed.length; length++)
    expect(await refusal(() => unpack(packed.slice(0, length))), `${length}`).toBe("deck_damaged");
  expect(writeDeck(await unpack(`${packed}.`))).toBe(writeDeck(ONE));
  expect(await refusal(() => unpack(`2${packed.slice(1)}`))).toBe("deck_newer");
});

test("a link that inflates past the limit is refused", async () => {
  const packed = deflateSync(" ".repeat(MAX_DECK_BYTES + 1)).toString("base64url");
  expect(await refusal(() => unpack(`1.${packed}`))).toBe("deck_too_large");
});

test.each([
  ["cut short", json([{}]).slice(0, -2), "deck_damaged"],
  ["a list", "[]", "deck_damaged"],
  ["a slide that is null", json([null]), "deck_damaged"],
  ["a title that is a number", json([{ title: 3 }]), "deck_damaged"],
  ["a later format", json("anything", 3), "deck_newer"],
  ["too many slides", json(Array(MAX_SLIDES + 1).fill({})), "too_many_slides"],
  ["too long a text", json([{ text: "a".repeat(LONGEST.text + 1) }]), "slide_too_long"],
  ["too large", json([]) + " ".repeat(MAX_DECK_BYTES), "deck_too_large"],
])("a file is refused whole: %s", async (_, content, code) => {
  expect(await refusal(() => readDeckFile(new File([content], "a.slides.json")))).toBe(code);
});

test("keys that a later release adds are ignored, and a file cannot choose ids", () => {
  const { slides } = readDeck(json(Array(2).fill({ id: "x", title: "A", card: "new", notes: 1 })));
  expect(slides[0]).toMatchObject({ title: "A", card: "main" });
  expect(new Set(["x", ...slides.map(({ id }) => id)]).size).toBe(3);
});

test("a deck's file is known under any name, and a trace is never taken for one", async () => {
  const known = (content, name) => isDeckFile(new File([content], name));
  expect(deckFile({ ...ONE, title: "第 3 周: ../Größe" }).name).toBe("第-3-周-größe.slides.json");
  expect(await known(writeDeck(ONE, 2), "download.txt")).toBe(true);
  expect(await known('{"slides":[],"unrolled_deck":1}', "sorted.json")).toBe(true);
  expect(await known("", "week.slides (1).json")).toBe(true);
  const trace = JSON.stringify({ unrolled_trace: 1, spec: { text: '{"unrolled_deck": 1}' } });
  expect(await known(trace, "trace.json")).toBe(false);
});
