import { readFileSync } from "node:fs";
import { drop, expect, test } from "./harness/page";

const DECK = readFileSync("tests/compatibility/deck-1.slides.json");

const deckFile = (...slides) => Buffer.from(JSON.stringify({ unrolled_deck: 1, slides }));

test("a slide asks for the user's model and photo, and goes on when they are dropped", async ({
  app,
  page,
}) => {
  await app.visit({ tab: "slides" });
  await expect(page.getByText("Make your own slides")).toBeVisible();
  await drop(page, { "cut.slides.json": DECK.subarray(0, 200) });
  await expect(app.alert).toContainText("cut.slides.json was not opened: it is damaged");
  const views = ["text=a&model=file:mine.safetensors", "text=photo:me.jpg/1&model=photo-en"];
  await drop(page, { "own.slides.json": deckFile(...views.map((view) => ({ view }))) });
  await expect(app.alert).toContainText("This slide needs the model file mine.safetensors");
  const model = readFileSync("tests/golden/tiny/gru-attention-bi.safetensors");
  await drop(page, { "renamed.safetensors": model });
  await expect(app.translation).not.toBeEmpty();
  await app.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("mine.safetensors, me.jpg");
  await page.keyboard.press("Escape");
  await app.button("Next").click();
  await expect(app.alert).toContainText("This slide needs the photo me.jpg");
});
