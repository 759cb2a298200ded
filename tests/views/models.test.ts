import { readFileSync } from "node:fs";
import { gate } from "../common/screen";
import { drop, expect, test } from "./harness/page";

test("the list of models is short, unless the present one is in its fold", async ({
  app,
  page,
}) => {
  const offered = page.locator(".offer").filter({ visible: true });
  await app.open();
  await app.button(/^Model:/).click();
  await expect(offered).toHaveText([/de-en$/, /en-de$/, /zh-en$/, /photo-en$/]);
  await page.keyboard.press("Escape");
  await app.open({ model: "de-en-fixed" });
  await app.button(/^Model:/).click();
  await expect(offered).toHaveCount(10);
});

test("the picker shows each card, and a download its progress", async ({ app, page }) => {
  await app.open();
  const { held, release } = gate();
  page.routes.set("models/zh-en-attention.safetensors", () => held);
  await app.listAllModels();
  await app.button(/zh-en-attention/).hover();
  await expect(page.getByRole("region", { name: "Model card" })).toContainText("4,603,820");
  await app.button(/zh-en-attention/).click();
  await expect(page.getByRole("progressbar", { name: "Download" })).toHaveAttribute(
    "max",
    "4926908",
  );
  release();
  await expect(app.translation).toHaveText("This is the book I bought yesterday.");
});

const FILE = "tests/golden/tiny/lstm-attention-uni.safetensors";

test("another file of the same name is shown, and a bad file changes nothing", async ({
  app,
  page,
}) => {
  await app.open({ level: "numbers", text: "ab ba c" });
  const cell = app.network.locator(".cell").first();
  await drop(page, { "mine.safetensors": readFileSync(FILE) });
  await expect(cell).toHaveText("LSTM");
  await drop(page, { "mine.safetensors": readFileSync(FILE.replace("lstm", "rnn")) });
  await expect(cell).toHaveText("RNN");
  await expect(page.getByText("the numbers may differ")).toHaveCount(0);
  await drop(page, { "mine.safetensors": readFileSync(FILE).subarray(0, 6000) });
  await expect(app.alert).toContainText("mine.safetensors was not opened");
  await expect(app.alert).toContainText("cut off");
  await app.input.fill("c");
  await app.finished();
  await expect(cell).toHaveText("RNN");
});
