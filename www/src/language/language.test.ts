import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { preferred } from "./language";
import { wordingIn } from "./wording";
import { MESSAGES } from "./zh/messages";
import { PHRASES } from "./zh/phrases";

const [t, { explain }] = [wordingIn("en"), wordingIn("zh")];

const names = (text) => (text.match(/\{\w+\}/g) ?? []).sort();

test("a translation has the names of its English", () => {
  for (const [english, chinese] of Object.entries({ ...PHRASES, ...MESSAGES }))
    expect(names(chinese), english).toEqual(names(english));
});

test("every phrase is used", () => {
  const source = readdirSync("www/src", { recursive: true })
    .filter((path) => /\.(tsx?|json)$/.test(path) && !/^language.zh|test/.test(path))
    .map((path) => readFileSync(`www/src/${path}`, "utf8"))
    .join();
  expect(Object.keys(PHRASES).filter((phrase) => !source.includes(`"${phrase}"`))).toEqual([]);
});

test("the first of the browser's languages that the page speaks is taken", () => {
  expect(preferred(["de-AT", "ZH-tw", "en"])).toBe("zh");
  expect(preferred(["en-GB", "zh"])).toBe("en");
  expect(preferred(["fr"])).toBe("en");
});

test("a value is never read as a template", () => {
  expect(t("Hide {token} from attention", { token: "{token} $&" })).toBe(
    "Hide {token} $& from attention",
  );
});

test("every message is known by its own template, and by no other", () => {
  const filled = (template) => template.replace(/\{(\w+)\}/g, "<$1>");
  for (const [english, chinese] of Object.entries(MESSAGES))
    expect(explain(filled(english))).toBe(`${filled(chinese)}。`);
});

test("a cause inside a cause is translated too", () => {
  expect(
    explain(
      "a: b.safetensors was not opened: this is not a usable model file: its `source_tokenizer` has 9 tokens, but the model has 8",
    ),
  ).toBe(
    "没能打开 a: b.safetensors：这不是可用的模型文件：它的 `source_tokenizer` 有 9 个词元，而模型有 8 个。",
  );
  expect(explain("in.csv: line 3 is not UTF-8; save the file as UTF-8")).toBe(
    "in.csv：第 3 行不是 UTF-8；请将文件另存为 UTF-8。",
  );
});
