import { GOLDEN, GOLDEN_LINK } from "./golden";
import { BAHDANAU, expect, test } from "./page";

/** "Ich habe das Buch gestern gelesen." is 9 tokens, read twice. */
const HANDOVER = 19;

test("stepping tells the story in the order of computation, and computes nothing", async ({
  app,
}) => {
  await app.spyOnWorkers();
  await app.open({ ...BAHDANAU, text: "guten morgen", step: 0 });
  const headings = [];
  for (let stop = 0; stop < 13; stop++) {
    await expect(app.slider).toHaveValue(String(stop));
    headings.push(await app.caption.locator("strong").textContent());
    await app.button("Next step").click();
  }
  expect(headings).toEqual([
    "Tokens.",
    ...[1, 2, 3, 4].map((j) => `Encode forward, token ${j} of 4.`),
    ...[4, 3, 2, 1].map((j) => `Encode backward, token ${j} of 4.`),
    "Hand over.",
    "Attend, output 1.",
    "Update, output 1.",
    "Predict, output 1.",
  ]);
  await app.button("Previous step").click();
  await expect(app.network.locator(".token.decoder:not(.future)")).toHaveText(["Good"]);
  expect(await app.runs()).toEqual(["guten morgen"]);
});

test("the keys step, play and change speed, but not while typing", async ({ app, page }) => {
  await app.open({ text: "guten morgen" });
  for (const [key, stop] of [
    ["Home", 0],
    ["ArrowRight", 1],
    ["PageDown", 2],
    ["ArrowLeft", 1],
    ["End", 21],
  ]) {
    await page.keyboard.press(key);
    await expect(app.slider).toHaveValue(String(stop));
  }
  await page.keyboard.press("+");
  await page.keyboard.press("+");
  await expect(page.getByRole("combobox", { name: "Speed" })).toHaveValue("4");
  await page.keyboard.press("Space");
  await expect(app.button("Pause")).toBeVisible();
  await expect(app.button("Play")).toBeVisible();
  await expect(app.slider).toHaveValue("21");
  await app.input.press("ArrowLeft");
  await expect(app.slider).toHaveValue("21");
});

test("the weights and probabilities on screen are PyTorch's", async ({ app }) => {
  await app.open(GOLDEN_LINK);
  for (const [i, step] of GOLDEN.steps.entries()) {
    await app.slider.fill(String(HANDOVER + 3 * i + 3));
    await expect(app.network.locator(".weight")).toHaveText(
      step.weights.map((weight) => weight.toFixed(2)),
    );
    const shares = await app.figure("Next token").locator(".share").allTextContents();
    expect(shares).toHaveLength(5);
    shares.forEach((share, rank) => {
      expect(
        Math.abs(
          Number.parseFloat(share.replace(/[<>]/, "")) - 100 * Math.exp(step.top_log_p[rank]),
        ),
      ).toBeLessThanOrEqual(0.1);
    });
  }
});

test("the heat maps hold PyTorch's values", async ({ app, page }) => {
  await app.open(GOLDEN_LINK);
  const point = async (map, across, down) => {
    await map.scrollIntoViewIfNeeded();
    const box = await map.boundingBox();
    await page.mouse.move(box.x + across * box.width, box.y + down * box.height);
  };
  const steps = GOLDEN.steps.length;
  await point(app.figure("Alignment").locator(".reach"), 6.5 / 9, 1.5 / steps);
  await expect(page.getByRole("tooltip")).toHaveText(
    `read ← gelesen: ${GOLDEN.steps[1].weights[6].toFixed(3)}`,
  );
  await app.button("Hidden states").click();
  const maps = app.figure("Hidden states").locator(".reach");
  for (const [map, rows, values] of [
    [0, 9, GOLDEN.annotations[2].slice(0, 256)],
    [1, 9, GOLDEN.annotations[2].slice(256)],
    [2, steps, GOLDEN.steps[2].state[0][0]],
  ]) {
    await point(maps.nth(map), 40.5 / 256, 2.5 / rows);
    await expect(page.getByRole("tooltip")).toHaveText(
      `Step 3, unit 40: ${values[40].toFixed(3).replace("-", "−")}`,
    );
  }
});

test("pointing at a token lights it everywhere", async ({ app }) => {
  await app.open(GOLDEN_LINK);
  await app.button("Output token read").hover();
  await expect(app.network.locator(".token.lit")).toHaveText(["gelesen", "read"]);
  await expect(app.figure("Alignment").locator(".lit")).toHaveText(["gelesen", "read"]);
  await expect(app.figure("Next token").locator(".taken .word")).toHaveText("read");
  await app.figure("Alignment").getByText("buch").hover();
  await expect(app.network.locator(".token.lit")).toHaveText(["buch", "book"]);
  await expect(app.network.locator(".fan")).toHaveCount(
    GOLDEN.steps.filter(({ weights }) => weights[4] >= 0.005).length,
  );
});

test("a click pins a token, in the link too", async ({ app, page }) => {
  await app.open(GOLDEN_LINK);
  await app.button("Output token read").click();
  await app.caption.hover();
  await page.reload();
  await expect(app.network.locator(".token.decoder.lit")).toHaveText("read");
  await app.button("Output token read").press("Enter");
  await expect(app.figure("Inspector")).toHaveCount(0);
  await expect(app.network.locator(".token.decoder.lit")).toHaveText("<eos>");
});

test("a long sentence scrolls inside the diagram, which follows the cursor", async ({
  app,
  page,
}) => {
  await app.open({ text: "Ein Mann fährt mit dem Fahrrad durch den Park und ".repeat(3) });
  const lit = app.network.locator(".cell.now, .token.decoder.lit").first();
  await expect(lit).toBeInViewport({ ratio: 1 });
  await app.slider.fill("1");
  await expect(lit).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(1280);
});
