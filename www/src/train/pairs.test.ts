import { readFileSync } from "node:fs";
import { signal } from "@preact/signals";
import { expect, test, vi } from "vitest";
import { importText } from "../../../scripts/page-module.mjs";
import { rootCause } from "../protocol/faults";
import { changed, NO_PAIRS } from "./own-pairs";
import { createPairs, fingerprintOf, textPairsOf } from "./pairs";

// The reader is the site's own, so these tests need a build.
const bundle = await importText(readFileSync("dist/engine-train.js", "utf8"));
await bundle.default({ module_or_path: readFileSync("dist/engine-train_bg.wasm") });

function form() {
  const [onChange, memory] = [vi.fn(), { read: async () => undefined, write: vi.fn() }];
  const withTrainer = async (use) => use({ readPairs: bundle.read_pairs });
  const state = createPairs(signal("own"), withTrainer, signal(true), onChange, memory);
  return {
    ...state,
    onChange,
    memory,
    open: (name, text) => state.openFiles([new File([text], name)]),
    shown: () => textPairsOf(state.pairs.value.corpus).flat(),
    refusal: () => state.refused.value && rootCause(state.refused.value.fault).code,
  };
}

const TABLE = "Hund\tdog\nKatze\tcat\n";

test.each([
  ["plain text with as many lines", "Good day.\nThank you.\n"],
  ["another encoding", Buffer.from("Ja\tYes\nTschüss\tBye", "latin1")],
  ["an empty file", ""],
  ["a file over the limit", new Uint8Array(9 << 20)],
])("%s leaves the pairs, their layout, their run and their stored copy", async (_, contents) => {
  const { open, changeOwn, pairs, shown, refusal, onChange, memory } = form();
  await open("good.tsv", TABLE);
  changeOwn({ columns: [1, 0] });
  await vi.waitUntil(() => pairs.value.corpus);
  await open("bad.txt", contents);
  expect(refusal()).not.toBeNull();
  expect(shown()).toEqual(["dog", "Hund", "cat", "Katze"]);
  expect([onChange.mock.calls.length, memory.write.mock.calls.length]).toEqual([2, 2]);
});

test.each([
  ["eins\nzwei", "one\ntwo"],
  ["March 14, 2015\nMay 1, 2020", "2015-03-14\n2020-05-01"],
  ["2015-03-14\n2020-05-01", "March 14, 2015\nMay 1, 2020"],
])("two aligned files can come one after the other: %j", async (sources, targets) => {
  const { open, shown, refusal } = form();
  await open("old.tsv", TABLE);
  await Promise.all([open("a.source", sources), open("a.target", targets)]);
  const [from, to] = [sources.split("\n"), targets.split("\n")];
  expect([shown(), refusal()]).toEqual([[from[0], to[0], from[1], to[1]], null]);
});

test("a table is no partner for a file that waits", async () => {
  const { open, shown, refusal } = form();
  await open("a.de", "eins\nzwei");
  await open("b.tsv", TABLE);
  expect([shown(), refusal()]).toEqual([["Hund", "dog", "Katze", "cat"], null]);
});

test("a wrong partner can be removed, and the right one added", async () => {
  const { open, shown, refusal, refused, changeRefused } = form();
  await open("a.de", "eins\nzwei");
  await open("b.en", "one");
  expect(refusal()).toBe("unequal_lines");
  await changeRefused({ files: refused.value.own.files.slice(0, 1) });
  await open("a.en", "one\ntwo");
  expect(shown()).toEqual(["eins", "one", "zwei", "two"]);
});

test("a refused file is accepted once its separator is given", async () => {
  const { open, shown, refusal, changeRefused } = form();
  await open("a.txt", "Yes, gladly.\nNo, thanks.");
  expect(refusal()).toBe("plain_text");
  await changeRefused({ separator: "comma" });
  expect([shown(), refusal()]).toEqual([["Yes", "gladly.", "No", "thanks."], null]);
});

test.each([
  [TABLE, `${TABLE}Maus\tmouse\n`, true],
  [TABLE, TABLE.replace("Hund", "Köter"), true],
  [TABLE, "Katze\tcat\n", true],
  ["", TABLE, true],
  [TABLE, "Haus;house\nBaum;tree\n", false],
  [TABLE, "H", false],
  [TABLE, "", false],
])("from %j to %j, the chosen layout stays: %s", (before, pasted, stays) => {
  const chosen = { ...NO_PAIRS, columns: [1, 0], header: true, separator: "tab" };
  const after = changed({ ...chosen, pasted: before }, { pasted, files: [] });
  expect(after).toEqual({ ...(stays ? chosen : NO_PAIRS), pasted });
});

test("the fingerprint of pairs is the one that stored runs have", () => {
  expect(fingerprintOf([["Hund", "dog"]])).toBe("b7a98e");
});
