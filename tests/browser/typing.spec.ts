import { readFileSync } from "node:fs";
import { BAHDANAU, expect, gate, test } from "./page";

const LONG = "Ein Mann fährt mit dem Fahrrad durch den Park und ".repeat(12);

test("a first visit shows a finished example", async ({ app }) => {
  await app.page.goto("./");
  await expect(app.translation).toHaveText("I read a book yesterday.");
  await expect(app.caption).toContainText("gives read a probability");
  await expect(app.network.locator(".gloss")).toHaveText([
    "I",
    "have",
    "yesterday",
    "a",
    "book",
    "read",
  ]);
});

test("the example is the engine's own run, and is there before the model", async ({
  app,
  page,
}) => {
  const { held, release } = gate();
  await page.route("**/*.safetensors*", (route) => held.then(() => route.continue()));
  const trace = async () => {
    await app.button("Share").click();
    const saved = await app.saved("Save trace as JSON");
    await page.keyboard.press("Escape");
    return saved.toString();
  };
  await page.goto("./");
  await expect(page.getByText("A recorded run, until the model has arrived")).toBeVisible();
  await app.button("Previous step").click();
  await expect(app.caption).not.toContainText("That ends the translation.");
  const recorded = await trace();

  await app.input.fill("guten morgen");
  await expect(app.network).toContainText("Downloading de-en");
  await app.input.fill("Ich habe gestern ein Buch gelesen.");
  await expect(app.network).not.toContainText("Downloading");
  release();
  await app.finished();
  expect(await trace()).toBe(recorded);
});

test("it translates as you type", async ({ app }) => {
  await app.open({ text: "" });
  await expect(app.network).toContainText("Type a sentence");
  await app.input.pressSequentially("guten morgen");
  await expect(app.translation).toHaveText("Good morning!");
  await app.input.fill("  ");
  await expect(app.translation).toBeEmpty();
  await expect(app.alert).toHaveCount(0);
});

test("every sentence of the cases gives its translation, as text", async ({ app }) => {
  for (const { model, text, same_as = [], greedy, tokens } of JSON.parse(
    readFileSync("tests/cases/sentences.json", "utf8"),
  )) {
    for (const typed of [text, ...same_as]) {
      await app.open({ model, text: typed });
      await expect(app.translation).toHaveText(greedy);
      await expect(app.network.locator(".source .token")).toHaveCount(tokens.length);
    }
  }
});

test("a slow run streams, and a newer keystroke cancels it", async ({ app, page }) => {
  await app.spyOnWorkers();
  await app.open({ ...BAHDANAU, text: "ja", beam: 10 });
  const seen = await page.evaluate(async (text) => {
    const box = document.querySelector("textarea");
    const type = (value) => {
      box.value = value;
      box.dispatchEvent(new InputEvent("input"));
    };
    type(text);
    const outputs = () => document.querySelectorAll(".token.decoder").length;
    while (document.querySelectorAll(".token.encoder").length < 100 || outputs() < 2)
      await new Promise(requestAnimationFrame);
    const busy = document.querySelector("[aria-label=Translation]").ariaBusy;
    type("guten morgen");
    return { busy, id: window.sent.find((message) => message.text === text).id };
  }, LONG);
  expect(seen.busy).toBe("true");
  await expect(app.translation).toHaveText("Good morning.");
  const replies = await page.evaluate(
    (id) =>
      window.received.filter((reply) => reply.id === id).map(({ parts }) => parts[0] ?? "end"),
    seen.id,
  );
  expect(replies.at(-1)).toBe("end");
  expect(replies).not.toContain("ranking");
});

test("composing starts no run on half a character", async ({ app, page }) => {
  await app.spyOnWorkers();
  await app.open({ model: "zh-en-attention", text: "早上" });
  await app.input.focus();
  await app.input.press("End");
  const browser = await page.context().newCDPSession(page);
  for (const text of ["h", "ha", "hao"]) {
    await browser.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  }
  await expect(app.input).toHaveValue("早上hao");
  await page.waitForTimeout(600);
  await browser.send("Input.insertText", { text: "好" });
  await expect.poll(() => app.runs()).toEqual(["早上", "早上好"]);
  await expect(app.translation).toHaveText("Good morning.");
});

test("a Latin word that an Android keyboard leaves in composition is translated", async ({
  app,
  page,
}) => {
  await app.open({ text: "guten " });
  await expect(app.input).toHaveAttribute("autocorrect", "off");
  await app.input.focus();
  await app.input.press("End");
  const browser = await page.context().newCDPSession(page);
  const compose = (text) =>
    browser.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  await compose("morgen");
  await expect(app.translation).toHaveText("Good morning!");
  // The composition is still open, so the keyboard can replace its word.
  await compose("abend");
  await expect(app.input).toHaveValue("guten abend");
  await expect(app.translation).toHaveText("Good evening!");
});

test("text past a limit is refused, and stays in the box", async ({ app }) => {
  await app.open();
  for (const [text, message] of [
    ["ja ".repeat(300), "The text has 300 tokens, and the limit is 256."],
    ["a".repeat(5000), "The text has 5000 characters, and the limit is 4000."],
  ]) {
    await app.input.fill(text);
    await expect(app.alert).toHaveText(message);
    await expect(app.input).toHaveValue(text);
    await expect(app.translation).toBeEmpty();
  }
  await app.input.fill("guten morgen");
  await expect(app.translation).toHaveText("Good morning!");
  await expect(app.alert).toHaveCount(0);
});

test("unknown characters and the wrong script are pointed out", async ({ app, page }) => {
  await app.open({ text: "Ich liebe 🍕 und Wein." });
  await expect(page.getByText("The model has no token for 🍕")).toBeVisible();
  await app.input.fill("早上好");
  await expect(page.getByText("You typed Chinese, so the page changed")).toBeVisible();
  await expect(app.translation).toHaveText("Good morning!");

  await app.button("Use the German model").click();
  await expect(page.getByText("This looks like Chinese, but the model reads German")).toBeVisible();
  await app.input.fill("Привет");
  await expect(page.getByText("reads German, and the text is in another script")).toBeVisible();
  await app.input.fill("Je voudrais un café, s'il vous plaît.");
  await expect(page.getByText("This looks like French, and no model here reads it")).toBeVisible();
  await app.input.fill("what is attention?");
  await app.button("Use the English model").click();
  await expect(app.input).toHaveValue("what is attention?");
  expect(app.key("model")).toBe("en-de");
});

test("swapping goes there and back", async ({ app }) => {
  await app.open({ model: "en-de-attention", text: "I have lost my key." });
  await app.button("Swap languages").dblclick();
  await expect(app.input).toHaveValue("Ich habe meinen Schlüssel verloren.");
  await expect(app.translation).toHaveText(/^I('ve| have)? lost my key\.$/);
  expect(app.key("model")).toBe("de-en");
  await app.open({ model: "zh-en-attention", text: "早上好" });
  await expect(app.button("Swap languages")).toBeDisabled();
});

test("an example comes with its meaning and its glosses", async ({ app, page }) => {
  await app.open(BAHDANAU);
  await app.button("Examples").click();
  await app.button(/^Ich habe meine Hausschuhe verloren/).click();
  await expect(app.translation).toHaveText("I lost my house shoes.");
  await expect(page.getByText("It means: I have lost my slippers.")).toBeVisible();
  await expect(app.network.locator(".gloss")).toHaveText(["I", "have", "my", "slippers", "lost"]);
});

test("the picker shows each card, and a download its progress", async ({ app, page }) => {
  await app.open();
  const { held, release } = gate();
  await page.route("**/zh-en-attention.safetensors*", (route) => held.then(() => route.continue()));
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
