import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { preferred } from "./language";
import { wordingIn } from "./wording";
import { PHRASES } from "./zh/phrases";

const t = wordingIn("en");

const names = (text) => (text.match(/\{\w+\}/g) ?? []).sort();

test("a translation has the names of its English", () => {
  for (const [english, chinese] of Object.entries(PHRASES))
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

test("a count of one takes the singular in English, and changes nothing in Chinese", () => {
  const phrase = "{count} {count|step|steps} × {units} {units|unit|units}";
  expect(wordingIn("en")(phrase, { count: 1, units: "1,001" })).toBe("1 step × 1,001 units");
  expect(wordingIn("en")(phrase, { count: 0, units: "1" })).toBe("0 steps × 1 unit");
  expect(wordingIn("zh")(phrase, { count: 1, units: 2 })).toBe("1 步 × 2 维");
});
