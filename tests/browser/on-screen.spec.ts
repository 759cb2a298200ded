// Whatever is saved, shared or stepped is what the screen shows.

import { BAHDANAU, drop, expect, numbersIn, test } from "./page";

const COFFEE = "Ich trinke gern Kaffee mit Milch.";

async function savedSvg(app, title) {
  await app.button(`Save ${title}`).click();
  const source = (await app.saved("Save SVG")).toString();
  await app.page.keyboard.press("Escape");
  return source;
}

const textOf = (svg) => svg.replace(/<[^>]*>/g, "");

test("a picked hypothesis is the headline, the caption, the reference and in the trace", async ({
  app,
  page,
}) => {
  const [winner, second] = ["I like to drink coffee with milk.", "I like coffee to milk."];
  await app.open({ ...BAHDANAU, text: COFFEE, beam: 5, view: "search" });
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
  await app.open({ pin: "y0", open: "attention", attend: "-2-0.5_-3-0.5" });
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

test("a PNG has its heat map, also where a browser draws no image inside an SVG", async ({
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
});

test("Compare saves its own traces, embeds itself, and offers the Chinese model", async ({
  app,
  page,
}) => {
  await app.visit({ tab: "compare", text: "guten morgen", other: "gute nacht" });
  await app.button("Share").click();
  const { spec } = JSON.parse((await app.saved("Save trace of sentence 2")).toString());
  expect(spec.text).toBe("gute nacht");
  await page.getByText("Embed", { exact: true }).click();
  const code = await page.getByRole("textbox", { name: "Code to embed" }).inputValue();
  await page.goto(/src="(.*?)"/.exec(code)[1]);
  await expect(page.getByRole("tab")).toHaveCount(0);
  await expect(page.locator(".lane output")).toHaveText(["Good morning!", "Good night!"]);
  for (const [view, part] of Object.entries({
    teacher: ".taught",
    deletion: ".map-pair",
    path: ".walk",
  })) {
    await app.visit({ embed: 1, view, text: "ja" });
    await expect(page.locator(`.figure ${part}`).first()).toBeAttached();
  }
  await app.visit({ tab: "compare", text: "我爱你" });
  await app.button("Use the Chinese model").click();
  await expect(page.locator(".lane output")).toHaveText(["I love you.", "I love you."]);
});

test("the keys step after a click on a control, which keeps them for the keyboard", async ({
  app,
  page,
}) => {
  await app.open({ text: "guten morgen" });
  const speed = page.getByRole("combobox", { name: "Speed" });
  const tab = page.getByRole("tab", { name: "Translate" });
  const example = async () => {
    await app.button("Examples").click();
    await app.button(/^Ich habe gestern ein Buch/).click();
    await app.finished();
  };
  const pace = async () => {
    await speed.click();
    await page.keyboard.press("Escape");
  };
  for (const click of [example, pace, () => tab.click()]) {
    await click();
    const stop = Number(await app.slider.inputValue());
    await page.keyboard.press("ArrowLeft");
    await expect(app.slider).toHaveValue(String(stop - 1));
  }
  await example();
  await page.keyboard.press("Space");
  await app.button("Pause").click();
  await expect(speed).toHaveValue("1");
  await speed.press("ArrowDown");
  await expect(speed).toHaveValue("2");
  await app.button("Examples").press("Space");
  await expect(page.getByRole("dialog", { name: "Example sentences" })).toBeVisible();
});
