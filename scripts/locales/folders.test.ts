// A made-up language, added as a folder and nothing else.

import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { pageModule } from "../page-module.mjs";
import { readFolders } from "./folders.mjs";
import { unstartedNotice } from "./notice.mjs";
import { localesPlugin } from "./plugin.mjs";

// It borrows Polish's tag, which has plural forms that English lacks.
const SETTINGS = { name: "Robot", tag: "pl", glosses: "de", fullStop: "!", capitals: true };
const ROBOT = {
  "language.json": SETTINGS,
  "phrases.json": {
    Translate: "Beep",
    Compare: "",
    ", ": " & ",
    "{count} tokens": "{count} {count, plural, one {bip} few {bips} other {boops}}",
    "page.unstarted": "Whirr <& `serve`",
  },
  "faults.json": { "fault.engine_stopped": "clank: {cause}" },
  "lesson.json": { "lesson.long.slide": "{tokens} bzz $h|j$" },
  "examples.json": { "example.gloss.Guten Morgen!": "bleep bloop_bloop" },
  "style.css": ".gloss:lang(pl) { font-variant: small-caps }",
};

function foldersWith(files) {
  const root = mkdtempSync(join(tmpdir(), "locales-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  cpSync("www/locales", root, { recursive: true });
  mkdirSync(join(root, "qaa-XA"));
  for (const [name, held] of Object.entries(files))
    writeFileSync(
      join(root, "qaa-XA", name),
      typeof held === "string" ? held : JSON.stringify(held),
    );
  return readFolders(root);
}

test("the page speaks a new folder's language, and English where that says nothing", async () => {
  const page = await pageModule(
    `export * from "./language/language";
     export * from "./language/wording";
     export { readFragment } from "./address/fragment";
     export { exampleFor, glossedWords } from "./examples/bank";`,
    foldersWith(ROBOT),
  );
  expect(page.CODES).toContain("qaa-XA");
  expect(page.localeOf("qaa-XA")).toMatchObject(SETTINGS);
  expect(page.readFragment("#lang=qaa-xa", []).params.lang).toBe("qaa-XA");
  expect(page.preferred(["tlh", "qaa", "en"])).toBe("qaa-XA");

  const t = page.wordingIn("qaa-XA");
  expect(t.listed([t("Translate"), t("Compare"), t("Train")])).toBe("Beep & Compare & Train");
  expect(t.listed([1, 3, 5].map((count) => t("{count} tokens", { count })))).toBe(
    "1 bip & 3 bips & 5 boops",
  );
  expect(t.explain({ code: "engine_stopped", cause: { code: "gpu_lost" } })).toBe(
    "Clank: the GPU was lost!",
  );
  expect(t.prose("lesson.long.slide")).toBe("{tokens} bzz $h|j$");
  expect(t("lesson.chapter.bottleneck")).toBe("The bottleneck");
  const words = page.glossedWords(page.exampleFor("Guten Morgen!"), "qaa-XA");
  expect(words.map(({ gloss }) => gloss)).toEqual(["bleep", "bloop bloop"]);
});

test("its notice goes into index.html as text, and its styles into the style sheet", async () => {
  const folders = foldersWith(ROBOT);
  expect(unstartedNotice(folders)).toContain('<p lang="pl">Whirr &lt;&amp; <code>serve</code></p>');
  const { outputFiles } = await build({
    entryPoints: ["www/styles/figure.css"],
    plugins: [localesPlugin(folders)],
    bundle: true,
    write: false,
  });
  expect(outputFiles[0].text).toContain(".gloss:lang(pl)");
});

test("a file may start with a byte-order mark", () => {
  const folders = foldersWith({ ...ROBOT, "phrases.json": '\ufeff{ "Train": "Zap" }' });
  expect(folders.find(({ code }) => code === "qaa-XA").messages.Train).toBe("Zap");
});

test.for([
  [{ "phrases.json": '{ "Train": "Zap", }' }, /qaa-XA.phrases\.json cannot be read/],
  [{ "phrases.json": { Train: "Zap {count" } }, /"Train" of qaa-XA is not valid/],
  [{ "phrases.json": { Train: ["Zap"] } }, /phrases\.json, "Train" is not a text/],
  [{ "more.json": { Translate: "Zap" } }, /"Translate" in two files/],
  [{ "language.json": { ...SETTINGS, name: undefined } }, /needs a text for "name"/],
  [{ "language.json": { ...SETTINGS, tag: "pt_BR" } }, /"pt_BR" is not a language tag/],
])("the build names a translator's mistake: %j", ([files, message]) => {
  expect(() => localesPlugin(foldersWith({ ...ROBOT, ...files }))).toThrow(message);
});
