// What each release stored, opened by this one. tests/compatibility/README.md has the rules.

import { readdirSync, readFileSync } from "node:fs";
import { drop, expect, test } from "./page";

const ROOT = "tests/compatibility";

/** Runs in the browser. */
function storeRun([text, bytes]) {
  const run = JSON.parse(text, (key, value) => (key === "bytes" ? Uint8Array.from(bytes) : value));
  const opening = indexedDB.open("unrolled");
  opening.onupgradeneeded = () => opening.result.createObjectStore("runs").put(run, run.id);
  return new Promise((resolve) => {
    opening.onsuccess = () => resolve(opening.result.close());
  });
}

for (const release of readdirSync(ROOT).filter((name) => /^\d/.test(name))) {
  const read = (name) => readFileSync(`${ROOT}/${release}/${name}`);
  const stored = JSON.parse(read("trace.json").toString(), (_, value) =>
    typeof value === "number" ? expect.closeTo(value, 3) : value,
  );
  const expectStoredRun = async (app) => {
    await expect(app.translation).toHaveText(stored.ranking[0].text);
    await expect(app.alert).toHaveCount(0);
    await expect(app.page.getByText("the numbers may differ")).toHaveCount(0);
    await app.button("Share").click();
    expect(JSON.parse((await app.saved("Save trace as JSON")).toString())).toMatchObject(stored);
  };

  test(`${release}: its link and its model file give its trace`, async ({ app, page }) => {
    await page.goto(`./${read("link.txt").toString().trim()}`);
    await expect(app.alert).toContainText("needs the model file");
    await drop(page, { "model.safetensors": read("model.safetensors") });
    await expect(app.figure("Hidden states").or(app.inspector)).toBeVisible();
    await expectStoredRun(app);
  });

  test(`${release}: its stored training run opens whole`, async ({ app, page }) => {
    const [text, model] = [read("run.json").toString(), read("run.safetensors")];
    const run = JSON.parse(text);
    await page.goto("./icon.svg");
    await page.evaluate(storeRun, [text, [...model]]);
    await page.goto(`./${read("run-link.txt").toString().trim()}`);
    await expect(app.translation).toHaveText(run.samples[0].output);
    await expect(page.getByText("the numbers may differ")).toHaveCount(0);
    await page.getByRole("tab", { name: "Train" }).click();
    await expect(page.locator(".charts .mark")).toHaveCount(2 * run.checks.length);
    await expect(page.getByRole("list", { name: "Runs" })).toContainText(
      "GRU 1 × 16, both ways, attention, seed 1 37% exact at update 125",
    );
    await expect(page.locator(".samples .encoder")).toHaveText(
      run.samples.map(({ source }) => source),
    );
    expect((await app.saved("Download run 1")).equals(model)).toBe(true);
    await expect(app.button("Continue run 1")).toHaveCount(0);
    await app.button("One update").click();
    await app.button("Progress").click();
    await expect(app.button("Download run 2")).toBeEnabled();
  });

  test(`${release}: its trace opens`, async ({ app, page }) => {
    await app.open();
    await drop(page, { "trace.json": read("trace.json") });
    await expect(app.alert).toContainText("needs the model file");
    await drop(page, { "model.safetensors": read("model.safetensors") });
    await expectStoredRun(app);
  });
}

test("a file that is no trace is named, and changes nothing", async ({ app, page }) => {
  await app.open({ text: "guten morgen" });
  for (const [index, text] of [
    "{",
    "null",
    '{"unrolled_trace":1}',
    '{"unrolled_trace":2,"model":{},"spec":{}}',
  ].entries()) {
    await drop(page, { [`${index}.json`]: Buffer.from(text) });
    await expect(app.alert).toContainText(`${index}.json was not opened: it is not a trace`);
  }
  await expect(app.translation).toHaveText("Good morning!");
});
