import { gzipSync } from "node:zlib";
import { numbersIn, sum } from "../common/screen";
import { drop, expect, test } from "./harness/page";

test("a run goes on through the lesson, Back and Forward", async ({ app, page }) => {
  await app.visit({ tab: "train", task: "dates" });
  await app.button("Start").click();
  await page.getByRole("tab", { name: "Lesson" }).click();
  await page.goBack();
  await page.goForward();
  await page.getByRole("tab", { name: "Train" }).click();
  const made = await app.updates();
  await expect.poll(() => app.updates()).toBeGreaterThan(made);
  await expect(app.button("Pause")).toBeVisible();
  expect(app.key("task")).toBe("dates");
});

test("an opened update shows its padding, its losses, and whether the gradient vanishes", async ({
  app,
  page,
}) => {
  const shrinkage = async (keys) => {
    page.close();
    await app.visit({ tab: "train", task: "dates", context: "initial", bidirectional: 0, ...keys });
    await app.button("One update").click();
    const dots = page.locator(".series.encoder .mark");
    await expect(dots.first()).toBeAttached();
    // Heights on the log axis, in powers of ten.
    const [top, next] = await page
      .locator(".gradients .frame")
      .evaluateAll((lines) =>
        lines.map((line) => Number(/M[\d.]+[ ,]([\d.]+)/.exec(line.getAttribute("d"))[1])),
      );
    const labels = await page.locator(".gradients .frame + text").allTextContents();
    const power = (label) =>
      label.includes("⁻")
        ? -Number([...label.slice(3)].map((mark) => "⁰¹²³⁴⁵⁶⁷⁸⁹".indexOf(mark)).join(""))
        : Math.log10(Number(label));
    const heights = await dots.evaluateAll((all) =>
      all.map((dot) => Number(dot.getAttribute("cy"))),
    );
    return ((heights[0] - heights.at(-2)) / (next - top)) * (power(labels[0]) - power(labels[1]));
  };
  expect(await shrinkage({ cell: "rnn" })).toBeGreaterThan(1.5);
  expect(await shrinkage({ cell: "lstm", forget: 0 })).toBeGreaterThan(1.5);
  expect(await shrinkage({ cell: "lstm", forget: 4 })).toBeLessThan(0.5);

  const losses = await numbersIn(page.locator(".batch .loss"));
  expect(sum(losses) / losses.length).toBeCloseTo(
    (await numbersIn(page.locator("[data-value=loss]")))[0],
    2,
  );
  await expect(page.locator(".batch .pad").first()).toHaveText("<pad>");
});

test("one chart shows that an RNN's gradient vanishes, and an LSTM's does not", async ({
  app,
  page,
}) => {
  await app.visit({ tab: "train", sheet: "cells" });
  await expect(page.locator(".gradients .series")).toHaveCount(4);
  const [rnn, lstm] = await numbersIn(page.locator("[data-value=rnn], [data-value=lstm]"));
  expect(rnn).toBeLessThan(5);
  expect(lstm).toBeGreaterThan(50);
  await page.getByRole("combobox", { name: "Cell" }).selectOption("lstm");
  await expect(page.getByRole("slider", { name: "Forget bias" })).toHaveValue("1");
});

test("every toy task says that it is one, and takes an update", async ({ app, page }) => {
  await app.visit({ tab: "train", layers: 2, forcing: 0.5 });
  for (const task of ["numbers", "grammar", "replies", "headlines"]) {
    await page.getByRole("combobox", { name: "Task" }).selectOption(task);
    await expect(page.getByText("is a toy")).toBeVisible();
    await app.button("One update").click();
    await expect(app.figure("Inside an update")).toContainText("Update 1.");
  }
});

test("own pairs are shown as they were understood, and train", async ({ app, page }) => {
  await app.visit({ tab: "train" });
  await page.getByRole("combobox", { name: "Task" }).selectOption("own");
  await expect(app.button("Start")).toBeDisabled();
  const pasted = "My list\nMine;Yours\nYes, gladly;Ja\n\n<b>dog</b>;Hund\ncat;Katze\n";
  await page.getByRole("textbox", { name: "Your pairs" }).fill(pasted);
  await page.getByRole("checkbox", { name: "The first row is a header" }).click();
  await app.button("Swap columns").click();
  await expect(page.locator(".pairs td")).toHaveText([
    "Ja",
    "Yes, gladly",
    "Hund",
    "<b>dog</b>",
    "Katze",
    "cat",
  ]);
  await expect(app.figure("Pairs")).toContainText(
    "Skipped 1 row without both a source and a target, at line 1.",
  );
  await app.button("One update").click();
  await expect(app.figure("Inside an update")).toContainText("Update 1.");
});

test("pairs can be dropped as gzip or as two files, and a fault names its file and line", async ({
  app,
  page,
}) => {
  await app.visit({ tab: "train" });
  await expect(app.button("Start")).toBeEnabled();
  await drop(page, { "deu.txt.gz": gzipSync("Hi.\tHallo!\tCC-BY\r\nGo.\tGeh.\tCC-BY\r\n") });
  await expect(page.locator(".pairs td")).toHaveText(["Hi.", "Hallo!", "Go.", "Geh."]);
  await drop(page, { "a.de": Buffer.from("eins\nzwei"), "a.en": Buffer.from("one\ntwo\n") });
  await expect(page.locator(".pairs td")).toHaveText(["eins", "one", "zwei", "two"]);
  await drop(page, { "a.de": Buffer.from("eins\nzwei"), "a.en": Buffer.from("one") });
  await expect(app.alert).toContainText("a.de has 2 lines and a.en has 1");
  await drop(page, { "a.txt": Buffer.from("Yes, gladly.\nNo, thank you.\nWell, well.\n") });
  await expect(app.alert).toContainText("a.txt: it looks like plain text");
  const table = Buffer.from("1\tHi.\tHallo!\tSalut !\n2\tGo.\tGeh.\tVa.\n");
  await drop(page, { "a.tsv": table, "b.tsv": table });
  await expect(app.alert).toContainText("a.tsv and b.tsv are both tables");
  await app.button("Remove a.tsv").click();
  await expect(app.figure("Pairs")).toContainText("Column 1 seems to number the rows");
  await page.getByRole("combobox", { name: "Target column" }).selectOption("4: Salut !");
  await expect(page.locator(".pairs td")).toHaveText(["Hi.", "Salut !", "Go.", "Va."]);
  await page.reload();
  await expect(page.locator(".pairs td")).toHaveText(["Hi.", "Salut !", "Go.", "Va."]);
  await drop(page, { "old.tsv": Buffer.from("Ja\tYes\nTschüss\tBye", "latin1") });
  await expect(app.alert).toContainText("old.tsv: line 2 is not UTF-8");
  await expect(page.locator(".pairs td")).toHaveText(["Hi.", "Salut !", "Go.", "Va."]);
  await drop(page, { "b.de": Buffer.from("drei\nvier") });
  await drop(page, { "b.en": Buffer.from("three\nfour") });
  await expect(page.locator(".pairs td")).toHaveText(["drei", "three", "vier", "four"]);
  await expect(app.alert).toHaveCount(0);
});

test("a trainer that did not arrive can be tried again", async ({ app, page }) => {
  page.routes.set("engine-train_bg.wasm", () => Promise.reject(new TypeError()));
  await app.visit({ tab: "train" });
  await expect(app.alert).toContainText("could not be downloaded");
  page.routes.clear();
  await app.button("Try again").click();
  await expect(app.button("Start")).toBeEnabled();
});
