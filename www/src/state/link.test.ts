import { expect, test } from "vitest";
import { DEFAULTS, readLink, writeLink } from "./link";

const MODELS = ["de-en-attention", "de-en-plain"];

test("the documented link means what it says", () => {
  expect(
    readLink("#text=guten+morgen&model=de-en-plain&beam=5&step=12&backend=cpu", MODELS),
  ).toEqual({
    link: {
      ...DEFAULTS,
      text: "guten morgen",
      model: "de-en-plain",
      beam: 5,
      step: 12,
      backend: "cpu",
    },
    unread: [],
  });
});

test("a link gives back the state that it was written from", () => {
  for (const text of ["", "a&b=c #d + 100%", "我喜欢𠮷\n<eos>"]) {
    for (const pin of [null, { source: 0 }, { output: 0 }, { source: 3, output: 12 }]) {
      const link = { ...DEFAULTS, text, pin, step: 0, panel: "states", weights: "0123abcd" };
      expect(readLink(writeLink(link), MODELS)).toEqual({ link, unread: [] });
    }
  }
});

test("changes are spelled as documented", () => {
  const fragment =
    "#text=a&model=file%3Amine.safetensors&force=-7_7.12-40.41&attend=7-3-0.8&hide=1.2&uniform=1";
  const { link, unread } = readLink(fragment, MODELS);
  expect(unread).toEqual([]);
  expect(link).toMatchObject({
    force: [
      { prefix: [], tokens: [7] },
      { prefix: [7, 12], tokens: [40, 41] },
    ],
    attend: [{ prefix: [7], source: 3, weight: 0.8 }],
    hide: [1, 2],
    uniform: true,
  });
  expect(writeLink(link)).toBe(fragment);
  expect(readLink("#force=7-&attend=7-3-1.5&hide=1..2&temperature=0", MODELS).unread).toHaveLength(
    4,
  );
});

test("letter case and spaces in a value change nothing", () => {
  const { link } = readLink("#model=DE-EN-Plain+&backend=WebGPU&beam=+3", MODELS);
  expect([link.model, link.backend, link.beam]).toEqual(["de-en-plain", "webgpu", 3]);
});

test("an unreadable value is reported, and an unknown key is ignored", () => {
  expect(readLink("#beam=2.5&step=-1&model=constructor&pin=z&future=1", MODELS)).toEqual({
    link: DEFAULTS,
    unread: ["model=constructor", "beam=2.5", "step=-1", "pin=z"],
  });
});
