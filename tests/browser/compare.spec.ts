import { expectAccessible, expectTidy } from "./look";
import { BAHDANAU, expect, test } from "./page";

const GIRL = "Ein kleines Mädchen in einem blauen Kleid läuft am Strand.";
const MODELS = ["de-en-plain", "de-en-fixed", "de-en-attention", "de-en-transformer"];

test("the four models get the present sentence and search, on one timeline", async ({
  app,
  page,
}) => {
  const text = "Ich trinke gern Kaffee mit Milch.";
  const alone = [];
  for (const model of MODELS) {
    await app.open({ model, text, beam: 5 });
    alone.push(await app.translation.textContent());
  }
  await page.getByRole("tab", { name: "Compare" }).click();
  for (const [index, model] of MODELS.entries()) {
    await expect(page.getByRole("status", { name: `Translation by ${model}` })).toHaveText(
      alone[index],
    );
  }
  await app.slider.fill("3");
  await app.button("Next step").click();
  await expect(page.locator(".lane .token.decoder:not(.future)")).toHaveCount(2 * 4);
  await app.expectKept(app.caption);
  await page.goBack();
  await expect(app.translation).toHaveText(alone[3]);
});

test("differences are marked, and the chart says how it was made", async ({ app, page }) => {
  await app.visit({ tab: "compare", text: GIRL });
  await expect(page.locator(".lane:nth-child(-n + 3) .changed")).toHaveText(["walking", "walking"]);
  const chart = app.figure("BLEU by length");
  await expect(chart.locator(".mark")).toHaveCount(4 * 7);
  await expect(chart).toContainText("unrolled evaluate --by-length");
  await expectAccessible(page);
  await expectTidy(page);
  await page.setViewportSize({ width: 390, height: 844 });
  await expectTidy(page);
});

test("two sentences go through one model", async ({ app, page }) => {
  await app.visit({ ...BAHDANAU, tab: "compare", text: GIRL });
  await app.button("Two sentences").click();
  await page
    .getByRole("textbox", { name: "Second sentence" })
    .fill(GIRL.replace("blauen", "roten"));
  await expect(page.locator(".lane .changed")).toHaveText(["blauen", "blue", "roten", "red"]);
  await expect(app.figure("Two paths").locator("circle")).toHaveCount(2 * 13);
  await expectTidy(page);
  await app.expectKept(app.figure("Comparison"));
});
