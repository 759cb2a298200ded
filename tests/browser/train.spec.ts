import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { expectAccessible, expectTidy } from "./look";
import { drop, expect, numbersIn, sum, test } from "./page";
import { status, trainPast, updates } from "./training";

test("digits are learned, and the result opens, downloads and survives a reload", async ({
  app,
  page,
}) => {
  test.setTimeout(180_000);
  await app.visit({ tab: "train", watch: "40719" });
  await app.button("Start").click();
  await expect(status(page)).toContainText("Update 600 of 600", { timeout: 140_000 });
  await expect(page.getByRole("list", { name: "Runs" })).toContainText("95% in");
  const outputs = app.figure("Alignment").locator(".axis.decoder");
  await expect(outputs).toHaveText([..."91704", "<eos>"]);
  await page.getByRole("slider", { name: "History" }).fill("0");
  await expect(page.locator("[data-value=update]")).toHaveText("update 0");
  await expect(outputs).not.toHaveText([..."91704", "<eos>"]);
  await expectAccessible(page);
  await expectTidy(page);

  await app.button("Open run 1 in Translate").click();
  await app.input.fill("31415926");
  await expect(app.translation).toHaveText("62951413");
  await app.expectKept(app.translation);

  await page.getByRole("tab", { name: "Train" }).click();
  await expect(page.locator(".charts .mark")).toHaveCount(2 * 25);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    app.button("Download run 1").click(),
  ]);
  const printed = execFileSync("target/release/unrolled", [
    "translate",
    "--model",
    await download.path(),
    "2718",
  ]);
  expect(printed.toString()).toBe("8172\n");
});

test("the page translates while it trains, and a pause stops it", async ({ app, page }) => {
  await app.visit({ tab: "train", size: 128 });
  await app.button("Start").click();
  await expect.poll(() => updates(page)).toBeGreaterThan(0);
  await page.getByRole("tab", { name: "Translate" }).click();
  await app.input.fill("guten morgen");
  await expect(app.translation).toHaveText("Good morning!");
  await page.getByRole("tab", { name: "Train" }).click();
  await app.button("Pause").click();
  await app.button("One update").click();
  const opened = app.figure("Inside an update");
  await expect(opened).toContainText("The mean loss");
  const made = await updates(page);
  await app.button("One update").click();
  await expect(opened).toContainText(`Update ${made + 1}.`);
  expect(await updates(page)).toBe(made + 1);
});

test("a run goes on through the lesson, Back and Forward", async ({ app, page }) => {
  await app.visit({ tab: "train", task: "dates", size: 128 });
  await app.button("Start").click();
  await page.getByRole("tab", { name: "Lesson" }).click();
  await page.goBack();
  await page.goForward();
  await page.getByRole("tab", { name: "Train" }).click();
  const made = await updates(page);
  await expect.poll(() => updates(page)).toBeGreaterThan(made);
  await expect(app.button("Pause")).toBeVisible();
  expect(app.key("task")).toBe("dates");
});

test("earlier runs stay on the chart, and a seed repeats one, across a reload too", async ({
  app,
  page,
}) => {
  await app.visit({ tab: "train" });
  await trainPast(app, 26);
  await app.button("Reset").click();
  await expect(status(page)).toContainText("random numbers");
  // The second run is broken by a reload, and must still make the first one's updates.
  await app.button("One update").click();
  await expect(app.figure("Inside an update")).toContainText("Update 1.");
  await page.reload();
  await expect(page.getByText("Run 2 is back at update 1,")).toBeVisible();
  await expect(page.getByRole("slider", { name: "History" })).toHaveAttribute("max", "1");
  await trainPast(app, 26);
  await page.getByRole("combobox", { name: "Context" }).selectOption("initial");
  await expect(status(page)).toContainText("random numbers");
  await trainPast(app, 26);
  const lossAt25 = async (run) => {
    const mark = page.locator(`.number-${run} [data-tip*="update 25:"]`).first();
    return (await mark.getAttribute("data-tip")).split(": ")[1];
  };
  expect(await lossAt25(2)).toBe(await lossAt25(1));
  expect(await lossAt25(3)).not.toBe(await lossAt25(1));
  await app.button("Delete run 2").click();
  await expect(app.button("Delete run 2")).toHaveCount(0);
  await app.button("Delete run 1").click();
  await app.button("Undo").click();
  await expect(app.button("Continue run 1")).toBeVisible();
  await app.button("Download run 3").click();
  await page.reload();
  await expect(page.getByRole("list", { name: "Runs" }).getByRole("listitem")).toContainText([
    "first state only",
    "attention",
  ]);
});

test("an opened update shows its padding, its losses, and whether the gradient vanishes", async ({
  app,
  page,
}) => {
  const shrinkage = async (keys) => {
    await page.goto("about:blank");
    await app.visit({ tab: "train", task: "dates", context: "initial", bidirectional: 0, ...keys });
    await app.button("One update").click();
    const dots = page.locator(".series.encoder .mark");
    await expect(dots.first()).toBeAttached();
    // Heights on the log axis, in powers of ten.
    const [top, next] = await page
      .locator(".gradients .frame")
      .evaluateAll((lines) => lines.map((line) => line.getBBox().y));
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
  await expectAccessible(page);
  await expectTidy(page);
  await page.setViewportSize({ width: 390, height: 844 });
  await expectTidy(page);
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
  await expectAccessible(page);
  await expectTidy(page);
});

test("every toy task says that it is one, and takes an update", async ({ app, page }) => {
  await app.visit({ tab: "train", layers: 2, forcing: 0.5 });
  for (const task of ["numbers", "grammar", "replies", "headlines"]) {
    await page.getByRole("combobox", { name: "Task" }).selectOption(task);
    await expect(page.getByText("is a toy")).toBeVisible();
    await app.button("One update").click();
    await expect(app.figure("Inside an update")).toContainText("Update 1.");
    await expectTidy(page);
  }
});

test("own pairs are shown as they were understood, and train", async ({ app, page }) => {
  await app.visit({ tab: "train" });
  await page.getByRole("combobox", { name: "Task" }).selectOption("own");
  await expect(app.button("Start")).toBeDisabled();
  const pasted = "My list\nMine;Yours\nYes, gladly;Ja\n\n<b>dog</b>;Hund\ncat;Katze\n";
  await page.getByRole("textbox", { name: "Your pairs" }).fill(pasted);
  await page.getByRole("checkbox", { name: "The first row is a header" }).check();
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
  await expectAccessible(page);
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
  await page.route("**/engine-train_bg.wasm*", (route) => route.abort());
  await app.visit({ tab: "train" });
  await expect(app.alert).toContainText("could not be downloaded");
  await page.unroute("**/engine-train_bg.wasm*");
  await app.button("Try again").click();
  await expect(app.button("Start")).toBeEnabled();
});
