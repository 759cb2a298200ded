import { expect, test } from "vitest";
import { preferred } from "./language";
import { wordingIn } from "./wording";

const t = wordingIn("en");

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
  const phrase = "{count} steps × {units} units";
  expect(wordingIn("en")(phrase, { count: 1, units: "1,001" })).toBe("1 step × 1,001 units");
  expect(wordingIn("en")(phrase, { count: 0, units: "1" })).toBe("0 steps × 1 unit");
  expect(wordingIn("zh")(phrase, { count: 1, units: 2 })).toBe("1 步 × 2 维");
});
