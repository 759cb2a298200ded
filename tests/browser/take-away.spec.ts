import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { GOLDEN, GOLDEN_LINK } from "./golden";
import { drop, expect, test } from "./page";

const TINY = "tests/golden/tiny/lstm-attention-uni.safetensors";

test("the link can be copied", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.open({ text: "guten morgen", hide: 1 });
  await app.button("Share").click();
  await app.button("Copy link").click();
  await expect(page.getByText("Copied.")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());
});

const MARKUP = 'Ich habe <b>ein</b> Buch & "]]>" \u0007 gelesen.';

test("every figure is saved as an SVG that stands alone, with its legend", async ({
  app,
  page,
}) => {
  for (const [title, keys, expected] of [
    ["Unrolled network", {}, ["Embedding", "Buch", "≥1"]],
    ["Alignment", {}, ["Buch", "weight"]],
    ["Hidden states", { panel: "states" }, ["Encoder, forward", "Decoder", "≥1"]],
    ["Path", { panel: "path" }, ["variance"]],
    ["Next token", {}, ["<eos>", "%"]],
    ["Cell", { pin: "x2", open: "cell" }, ["candidate", "pre-activation", "≥1"]],
    ["Attention", { pin: "y1", open: "attention" }, ["score", "Buch"]],
    ["Search tree", { view: "search", beam: 3 }, ["step 1", "Final ranking", "pruned at once"]],
    ["Delete each token", { view: "deletion" }, ["fall in probability", "weight"]],
    ["Teacher forcing", { view: "teacher" }, ["perplexity", "from the reference"]],
    ["Comparison", { tab: "compare" }, ["Sutskever", "differs from"]],
    ["BLEU by length", { tab: "compare" }, ["36–40", "--by-length"]],
  ]) {
    await app.visit({ text: MARKUP, ...keys });
    await expect(app.button(`Save ${title}`)).toBeVisible();
    await app.settled();
    await app.button(`Save ${title}`).click();
    const source = (await app.saved("Save SVG")).toString();
    await page.keyboard.press("Escape");
    const { text, tags } = await page.evaluate((source) => {
      const svg = new DOMParser().parseFromString(source, "image/svg+xml");
      return {
        text: [...svg.querySelectorAll("text")].map((each) => each.textContent).join(""),
        tags: [...new Set([...svg.querySelectorAll("*")].map((each) => each.localName))],
      };
    }, source);
    const plain = [
      "svg",
      "title",
      "g",
      "rect",
      "path",
      "circle",
      "text",
      "tspan",
      "image",
      "pattern",
      "linearGradient",
      "stop",
    ];
    expect(plain, title).toEqual(expect.arrayContaining(tags));
    expect(source, title).not.toMatch(/var\(|class=|href="(?!data:)/);
    for (const words of [title, ...expected]) expect(text, title).toContain(words);
    if (title !== "BLEU by length") expect(text, title).toContain("<b>ein</b>");
  }
});

test("a PNG holds the whole of a figure that scrolls", async ({ app, page }) => {
  await app.open({ text: GOLDEN.text.repeat(4) });
  const drawn = await page.locator(".network").evaluate((network) => network.scrollWidth);
  expect(drawn).toBeGreaterThan(1280);
  await app.button("Save Unrolled network").click();
  const png = await app.saved("Save PNG");
  expect(png.subarray(1, 4).toString()).toBe("PNG");
  expect(png.readUInt32BE(16)).toBeGreaterThan(2 * drawn);
});

test("the attention matrix is saved as CSV", async ({ app }) => {
  await app.open(GOLDEN_LINK);
  await app.button("Save Alignment").click();
  const [head, ...rows] = (await app.saved("Save CSV"))
    .toString()
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  expect(head).toEqual([
    "output",
    "<sos>",
    "ich",
    "habe",
    "das",
    "buch",
    "gestern",
    "gelesen",
    ".",
    "<eos>",
  ]);
  expect(rows.map((row) => row.slice(1).map(Number))).toEqual(
    GOLDEN.steps.map(({ weights }) => weights.map((weight) => expect.closeTo(weight, 4))),
  );
});

test("the saved trace is the command line's", async ({ app, page }) => {
  await app.open({ text: "ab ba c", beam: 3 });
  await drop(page, { "tiny.safetensors": readFileSync(TINY) });
  await expect(app.network.locator(".cell").first()).toHaveText("LSTM");
  await app.button("Share").click();
  const ours = JSON.parse((await app.saved("Save trace as JSON")).toString());
  const printed = execFileSync("target/release/unrolled", [
    "trace",
    "--model",
    TINY,
    "--beam",
    "3",
    "ab ba c",
  ]);
  expect(ours).toEqual(
    JSON.parse(printed.toString(), (_, value) =>
      typeof value === "number" ? expect.closeTo(value, 4) : value,
    ),
  );
});

test("a dropped model outlasts a reload, and once it is removed its link asks for it", async ({
  app,
  page,
}) => {
  await app.open({ text: "ab ba c" });
  await drop(page, { "<i>mine.safetensors": readFileSync(TINY) });
  await expect(app.network.locator(".cell").first()).toHaveText("LSTM");
  await app.button("Source token c").click();
  await app.button("Hide c from attention").click();
  await app.settled();
  const [translation, weights] = [await app.translation.textContent(), app.key("weights")];
  await app.expectKept(app.translation);
  await app.button(/^Model:/).click();
  await app.button("Remove <i>mine.safetensors").click();
  await page.keyboard.press("Escape");
  await page.goBack();
  await expect(app.alert).toContainText(
    `needs the model file <i>mine.safetensors, whose fingerprint is ${weights}`,
  );
  await app.network.getByLabel("Open a model file").setInputFiles(TINY);
  await expect(app.translation).toHaveText(translation);
  await expect(app.button("Undo: c hidden")).toBeVisible();
  await expect(page.getByText("the numbers may differ")).toHaveCount(0);
});

test("another file of the same name is shown, and a bad file changes nothing", async ({
  app,
  page,
}) => {
  await app.open({ text: "ab ba c" });
  const cell = app.network.locator(".cell").first();
  await drop(page, { "mine.safetensors": readFileSync(TINY) });
  await expect(cell).toHaveText("LSTM");
  await drop(page, { "mine.safetensors": readFileSync(TINY.replace("lstm", "rnn")) });
  await expect(cell).toHaveText("RNN");
  await expect(page.getByText("the numbers may differ")).toHaveCount(0);
  await drop(page, { "mine.safetensors": readFileSync(TINY).subarray(0, 6000) });
  await expect(app.alert).toContainText("mine.safetensors was not opened");
  await expect(app.alert).toContainText("cut off");
  await app.input.fill("c");
  await app.finished();
  await expect(cell).toHaveText("RNN");
});
