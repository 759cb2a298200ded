// Markup, TeX and formulas in a sentence, a vocabulary and a card stay text.

import { readFileSync } from "node:fs";
import { drop, expect, test } from "./page";

const MARKUP = "<img/src=x>";

const TEX = "$\\frac{a}{b}$";

/** A tiny model whose output tokens and card are what a spreadsheet or a browser would like to run. */
function awkwardModel(): Buffer {
  const file = readFileSync("tests/golden/tiny/gru-attention-bi.safetensors");
  const end = 8 + Number(file.readBigUInt64LE(0));
  const header = JSON.parse(file.toString("utf8", 8, end));
  const tokenizer = JSON.parse(header.__metadata__.target_tokenizer);
  const entries = Object.entries(tokenizer.model.vocab).map(([token, id]) => [
    id < 4 ? token : `=${id}${MARKUP}`,
    id,
  ]);
  Object.assign(tokenizer.model, { vocab: Object.fromEntries(entries), merges: [] });
  header.__metadata__.target_tokenizer = JSON.stringify(tokenizer);
  header.__metadata__.card = JSON.stringify({
    name: MARKUP,
    [MARKUP]: { [TEX]: [MARKUP] },
    languages: MARKUP,
    bleu: TEX,
  });
  const text = Buffer.from(JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(text.length));
  return Buffer.concat([length, text, file.subarray(end)]);
}

test("a sentence, a vocabulary and a card stay text on the page and in every export", async ({
  app,
  page,
}) => {
  const text = `ab ${MARKUP} ${TEX}`;
  await app.open({ level: "numbers", text });
  await drop(page, { [`${MARKUP}.safetensors`]: awkwardModel() });
  await expect(app.translation).toContainText(MARKUP);
  await app.button(/^Model:/).click();
  await expect(page.getByRole("region", { name: "Model card" })).toContainText(TEX);
  await expect(page.locator("img")).toHaveCount(0);
  await page.keyboard.press("Escape");

  await app.button("Save Alignment").click();
  const svg = (await app.saved("Save SVG")).toString();
  const parsed = await page.evaluate((svg) => {
    const drawing = new DOMParser().parseFromString(svg, "image/svg+xml");
    return {
      strays: drawing.querySelectorAll("img, parsererror").length,
      text: drawing.documentElement.textContent,
    };
  }, svg);
  expect(parsed).toEqual({ strays: 0, text: expect.stringContaining(MARKUP) });
  const csv = (await app.saved("Save CSV")).toString();
  expect(csv).toContain("\n'=");
  expect(csv).not.toMatch(/(^|,)"?[=+@]/m);
  await page.keyboard.press("Escape");

  await app.button("Share").click();
  expect(JSON.parse((await app.saved("Save trace as JSON")).toString()).spec.text).toBe(text);
  expect(await page.getByLabel("Code to embed").inputValue()).toMatch(
    /^<iframe [^<>]*><\/iframe>$/,
  );
});

test("the page's policy stops an inline script", async ({ page }) => {
  await page.goto("./");
  const ran = await page.evaluate(() => {
    document.head.append(
      Object.assign(document.createElement("script"), { text: "window.ran = true" }),
    );
    return Boolean(window.ran);
  });
  expect(ran).toBe(false);
});
