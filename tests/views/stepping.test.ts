import { GOLDEN, GOLDEN_LINK } from "../common/golden";
import { BAHDANAU } from "../common/screen";
import { expect, test } from "./harness/page";

/** "Ich habe das Buch gestern gelesen." is 9 tokens, read twice. */
const HANDOVER = 19;

test("stepping tells the story in the order of computation, and computes nothing", async ({
  app,
  page,
}) => {
  await app.open({ level: "numbers", ...BAHDANAU, text: "guten morgen", step: 0 });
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
  expect(page.runs).toEqual(["guten morgen"]);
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

test("a click pins a token, in the link too", async ({ app, page }) => {
  await app.open(GOLDEN_LINK);
  await app.button("Output token read").click();
  await page.reload();
  await expect(app.network.locator(".token.decoder.lit")).toHaveText("read");
  await app.button("Output token read").press("Enter");
  await expect(app.figure("Inspector")).toHaveCount(0);
  await expect(app.network.locator(".token.decoder.lit")).toHaveText("<eos>");
});

test("a link that is copied after stepping, with the inspector open, shows the same output", async ({
  app,
}) => {
  await app.open({ ...GOLDEN_LINK, pin: "y0", open: "attention", step: HANDOVER + 9 });
  await app.button("Previous step").click();
  await expect(app.inspector.getByRole("heading", { level: 2 })).toHaveText("Output 1: I");
  await app.expectKept(app.network);
});

test.for([{}, { step: HANDOVER + 12 }])(
  "stepping goes on from the step that a pin has opened: %j",
  async (cursor, { app, page }) => {
    await app.open({ ...GOLDEN_LINK, level: "steps", pin: "x2y1", open: "attention", ...cursor });
    await expect(app.caption).toContainText("Predict, output 2.");
    await page.keyboard.press("ArrowLeft");
    await expect(app.caption).toContainText("Update, output 2.");
  },
);

test("a clicker's key closes the QR code, and steps", async ({ app, page }) => {
  await app.open({ ...GOLDEN_LINK, tab: "translate", present: 1, step: 3 });
  await app.button("QR code").click();
  await page.keyboard.press("PageDown");
  await expect(app.slider).toHaveValue("4");
  await expect(page.locator(".qr-code")).toHaveCount(0);
});
