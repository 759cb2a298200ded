// What the user takes away. A saved figure is copied from the screen's layout, so it needs a browser.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { GOLDEN } from "../common/golden";
import { BAHDANAU, numbersIn } from "../common/screen";
import { COMMAND, drop, expect, test } from "./page";

const COFFEE = "Ich trinke gern Kaffee mit Milch.";

const APPLE = "Meine Schwester kauft heute einen roten Apfel.";

const LONG = "Das Donaudampfschiff fährt während der Sommerferien langsam durch Österreich.";

const FILE = "tests/golden/tiny/lstm-attention-uni.safetensors";

async function savedSvg(app, title) {
  await app.button(`Save ${title}`).click();
  const source = (await app.saved("Save SVG")).toString();
  await app.page.keyboard.press("Escape");
  return source;
}

const textOf = (svg) => svg.replace(/<[^>]*>/g, "");

const MARKUP = 'Ich habe <b>ein</b> Buch & "]]>" \u0007 gelesen.';

test("every figure is saved as an SVG that stands alone, with its legend @long", async ({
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
    await app.visit({ level: "numbers", text: MARKUP, ...keys });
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

test("a picked hypothesis is the headline, the caption, the reference and in the trace", async ({
  app,
  page,
}) => {
  const [winner, second] = ["I like to drink coffee with milk.", "I like coffee to milk."];
  await app.open({ level: "numbers", ...BAHDANAU, text: COFFEE, beam: 5, view: "search" });
  await app.button(`2. ${second}`).click();
  await expect(page.locator(".headline")).toHaveText(second);
  await expect(app.translation).toHaveText(winner);
  expect(textOf(await savedSvg(app, "Alignment"))).toContain(
    `→ “${second}”This is hypothesis 2. The winner is “${winner}”`,
  );
  await app.button("Share").click();
  const trace = await app.saved("Save trace as JSON");
  const { ranking, picked, unrolled_trace } = JSON.parse(trace.toString());
  expect([unrolled_trace, ranking[0].text, picked.node]).toEqual([7, winner, ranking[1].node]);
  await page.keyboard.press("Escape");
  await app.button("Show the winner").click();
  await drop(page, { "trace.json": trace });
  await app.button("Explore").click();
  await app.button(/^Teacher forcing/).click();
  await expect(page.getByRole("textbox", { name: "Reference translation" })).toHaveValue(second);
});

test("two weights hold together, and a saved figure names them and has their bars", async ({
  app,
  page,
}) => {
  await app.open({ level: "numbers", pin: "y0", open: "attention", attend: "-2-0.5_-3-0.5" });
  const chips = page.locator(".chip");
  const applied = app.inspector.locator("[data-row=applied] td");
  const rescaled = await applied.nth(2).textContent();
  expect(Number(rescaled)).toBeLessThan(0.3);
  await expect(chips.first()).toHaveText(
    `Output 1: habe gets ${(Math.round(100 * Number(rescaled) + 1e-6) / 100).toFixed(2)}, after the other changes`,
  );
  await app.inspector.getByRole("slider", { name: "Weight of habe" }).fill("0.5");
  await expect(chips).toHaveText(["Output 1: habe set to 0.50", "Output 1: gestern set to 0.50"]);
  await app.settled();
  expect(await numbersIn(applied)).toEqual([0, 0, 0.5, 0.5, 0, 0, 0, 0, 0]);
  const svg = await savedSvg(app, "Attention");
  expect(textOf(svg)).toContain("What-if changes: Output 1: habe set to 0.50; Output 1: gestern");
  // Nothing lies on a bar: the last thing drawn in its place is its half-high filling.
  const heights = [...svg.matchAll(/<rect [^>]*width="26" height="(\d+)"/g)].map(([, h]) => +h);
  expect(heights.slice(4, 8)).toEqual([70, 35, 70, 35]);
});

test("a PNG has its heat map where a browser draws no image inside an SVG, and all of a figure that scrolls", async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    const { serializeToString } = XMLSerializer.prototype;
    XMLSerializer.prototype.serializeToString = function (node) {
      return serializeToString.call(this, node).replace(/<image [^>]*>/g, "");
    };
  });
  await app.open({ level: "steps" });
  await app.button("Save Alignment").click();
  const purple = await page.evaluate(
    async (base64) => {
      const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      const image = await createImageBitmap(new Blob([bytes]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      return (
        data.filter(
          (blue, at) => at % 4 === 2 && blue > data[at - 1] + 60 && data[at - 2] > data[at - 1],
        ).length /
        (data.length / 4)
      );
    },
    (await app.saved("Save PNG")).toString("base64"),
  );
  expect(purple).toBeGreaterThan(0.01);

  await page.keyboard.press("Escape");

  await app.open({ level: "numbers", text: GOLDEN.text.repeat(4) });
  const drawn = await page.locator(".network").evaluate((network) => network.scrollWidth);
  expect(drawn).toBeGreaterThan(1280);
  await app.button("Save Unrolled network").click();
  const png = await app.saved("Save PNG");
  expect(png.subarray(1, 4).toString()).toBe("PNG");
  expect(png.readUInt32BE(16)).toBeGreaterThan(2 * drawn);
});

test("a map fills the page, and a saved one has every label, however small it was", async ({
  app,
  page,
}) => {
  await app.open({ level: "steps", text: `${LONG} ${APPLE}` });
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

test("the link can be copied, and the saved trace is the command line's", async ({
  app,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.open({ text: "guten morgen", hide: 1 });
  await app.button("Share").click();
  await app.button("Copy link").click();
  await expect(page.getByText("Copied.")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());

  await page.keyboard.press("Escape");

  await app.open({ level: "numbers", text: "ab ba c", beam: 3 });
  await drop(page, { "tiny.safetensors": readFileSync(FILE) });
  await expect(app.network.locator(".cell").first()).toHaveText("LSTM");
  await app.button("Share").click();
  const ours = JSON.parse((await app.saved("Save trace as JSON")).toString());
  const printed = execFileSync(COMMAND, ["trace", "--model", FILE, "--beam", "3", "ab ba c"]);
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
  await app.open({ level: "numbers", text: "ab ba c" });
  await drop(page, { "<i>mine.safetensors": readFileSync(FILE) });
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
  await app.network.getByLabel("Open a model file").setInputFiles(FILE);
  await expect(app.translation).toHaveText(translation);
  await expect(app.button("Undo: c hidden")).toBeVisible();
  await expect(page.getByText("the numbers may differ")).toHaveCount(0);
});
