import { readGolden, TINY } from "./golden";
import { expectAccessible, expectTidy } from "./look";
import { expect, numbersIn, test } from "./page";

const S = "Meine Schwester kauft heute einen roten Apfel.";
const LONG = "Das Donaudampfschiff fährt während der Sommerferien langsam durch Österreich.";
const level = (app) => app.network.locator(".drawing");

test("a bare address opens on a step of Steps, and a typed sentence rests on its alignment", async ({
  app,
  page,
}) => {
  await app.open();
  await expect(page.getByText("This is a real neural network")).toBeVisible();
  await expect(app.caption).toContainText(
    "Predict, output 2. With 99% of its attention on gelesen",
  );
  const scores = await numbersIn(app.network.locator(".scores text"));
  const shares = await numbersIn(app.network.locator(".shares text"));
  const total = scores.reduce((sum, score) => sum + Math.exp(score), 0);
  expect(shares).toHaveLength(9);
  for (const [j, share] of shares.entries())
    expect(Math.abs(share - (100 * Math.exp(scores[j])) / total)).toBeLessThan(3);

  await app.input.fill(S);
  await expect(app.caption).toContainText("The whole translation.");
  await expect(app.network.locator(".alignment > path").first()).toBeAttached();
  expect([app.key("level"), app.key("step")]).toEqual(["steps", null]);
  await app.button("Output token red").click();
  await expect(app.caption).toContainText(/on roten, the decoder .* gives red/);
  await app.expectKept(app.caption);
  // A pin opens its step at the last stop too, and the caption follows the picture.
  await app.open({ level: "steps", text: S, pin: "y1" });
  await expect(app.network.locator(".computation")).toBeVisible();
  await expect(app.caption).toContainText("Predict, output 2.");
});

test("a link without a level opens on Numbers, at the last stop", async ({ app }) => {
  await app.open({ text: S });
  await expect(level(app)).toHaveAttribute("data-level", "numbers");
  await expect(app.caption).toContainText("That ends the translation.");
});

test("a click opens a box into its cells, which move out of it, and Back closes it", async ({
  app,
  page,
}) => {
  await app.open({ level: "idea", text: S });
  const box = await app.button(/^Encoder/).boundingBox();
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...inputs) {
      const animation = animate.apply(this, inputs);
      animation.pause();
      return animation;
    };
  });
  await app.button(/^Encoder/).click();
  const cell = app.network.locator("[data-morph=h9]");
  await expect(level(app)).toHaveAttribute("data-level", "steps");
  const start = await cell.locator(".outline").boundingBox();
  for (const side of ["x", "y", "width", "height"])
    expect(Math.abs(start[side] - box[side]), side).toBeLessThan(8);
  await page.evaluate(() => document.getAnimations().map((each) => each.finish()));
  await cell.click();
  await expect(level(app)).toHaveAttribute("data-level", "numbers");
  await page.goBack();
  await page.goBack();
  await expect(level(app)).toHaveAttribute("data-level", "idea");
  await page.evaluate(() => document.getAnimations().map((each) => each.finish()));
  await app.button(/^Decoder/).dblclick();
  await expect(level(app)).toHaveAttribute("data-level", "steps");
});

test("attention is animated in the order in which it is computed", async ({ app }) => {
  await app.open({ level: "steps", step: 20 });
  await app.button("Next step").click();
  const delay = (part) =>
    app.network
      .locator(part)
      .first()
      .evaluate((each) => Number.parseFloat(getComputedStyle(each).animationDelay));
  const delays = await Promise.all(
    ["[data-edge=query] .pulse", ".scores", ".shares", ".fan", ".sum .cell"].map(delay),
  );
  expect(delays).toEqual([...new Set(delays)].sort());
});

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 390, height: 844 },
]) {
  test(`Steps is tidy for every kind of model and sentence at ${viewport.width} px`, async ({
    app,
    page,
  }) => {
    test.setTimeout(120_000);
    await page.setViewportSize(viewport);
    await page.emulateMedia({ reducedMotion: "reduce" });
    const lastStep = async () => {
      await expectTidy(page);
      await app.button("Previous step").click();
      await expectTidy(page);
    };
    for (const text of ["Ja", S, LONG, `${LONG} ${S}`, `${LONG} ${S} ${LONG}`]) {
      await app.open({ level: "steps", text });
      await lastStep();
    }
    for (const name of TINY.filter((_, index) => index % 3 === 0)) {
      const { source_ids, beam } = readGolden(`tiny/${name}`).trace;
      await app.useTiny(name);
      await page.goto("about:blank");
      await app.open({ level: "steps", text: "ab ba c" });
      await expect(app.network.locator(".cell.encoder")).toHaveCount(source_ids.length);
      await expect(app.network.locator(".cell.decoder:not(.attentional)")).toHaveCount(
        beam[1][0].tokens.length,
      );
      await lastStep();
    }
  });
}

test("axe finds no violation at the two simpler levels", async ({ app, page }) => {
  for (const [level, colorScheme] of [
    ["idea", "light"],
    ["steps", "dark"],
    ["steps", "light"],
  ] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await app.open({ level, step: 25 });
    await expectAccessible(page);
  }
});

test("a map fills the page, and a saved one has every label, however small it was", async ({
  app,
  page,
}) => {
  await app.open({ level: "steps", text: `${LONG} ${S}` });
  const tokens = await app.network
    .locator(".token.encoder:not(.junction) text:not(.gloss)")
    .count();
  const labels = app.figure("Alignment").locator(".body .axis.encoder");
  expect(await labels.count()).toBeLessThan(tokens);
  await app.button("Save Alignment").click();
  expect(String(await app.saved("Save SVG")).match(/rotate\(-58\)/g)).toHaveLength(tokens);
  await page.keyboard.press("Escape");
  await app.button("Enlarge the map").click();
  await expect(labels).toHaveCount(tokens);
  await page.reload();
  await expect(labels).toHaveCount(tokens);
  await page.keyboard.press("Escape");
  await expect(app.network).toBeVisible();
});

test("the inspector scrolls to the weight that was clicked", async ({ app, page }) => {
  await app.open({ level: "steps", text: `${LONG} ${S}` });
  await page.keyboard.press("ArrowLeft");
  await app.network.locator(".share").last().click();
  await app.settled();
  await expect(app.inspector.locator("[data-row=weight] .lit")).toBeInViewport({ ratio: 0.9 });
});

test("Compare opens on a sentence where the models differ, and leaves Translate's alone", async ({
  app,
  page,
}) => {
  await app.open();
  const first = await app.input.inputValue();
  await page.getByRole("tab", { name: "Compare" }).click();
  await expect(page.locator(".lane output")).toHaveText([/./, /./, /./, /./]);
  expect(new Set(await page.locator(".lane output").allTextContents()).size).toBe(4);
  await page.getByRole("tab", { name: "Translate" }).click();
  await expect(app.input).toHaveValue(first);
  await page.getByRole("tab", { name: "Train" }).click();
  await expect(page.getByRole("list", { name: "Pairs" }).getByRole("listitem")).toHaveCount(5);
});
