// What a release stored, where opening it needs a real IndexedDB or a real picture.
// tests/views/compatibility.test.ts opens the rest.

import { SECOND } from "../common/releases";
import { drop, expect, test } from "./page";

const LINKS = SECOND.json("links.json");

/** Runs in the browser. */
async function restore(stored) {
  for (const kind of ["localStorage", "sessionStorage"]) Object.assign(window[kind], stored[kind]);
  for (const [database, { store, entries }] of Object.entries(stored.indexedDB)) {
    const opening = indexedDB.open(database);
    opening.onupgradeneeded = () => {
      const table = opening.result.createObjectStore(store);
      for (const [key, value] of entries) table.put(value, key);
    };
    await new Promise((resolve) => {
      opening.onsuccess = () => resolve(opening.result.close());
    });
  }
}

test("a release's databases are found, and its photos give what they gave", async ({
  app,
  page,
}) => {
  await page.goto("./icon.svg");
  await page.evaluate(restore, SECOND.json("storage.json"));
  await page.goto(`./${LINKS["own photo"].link}`);
  await expect(app.alert).toContainText("needs the photo scene.png");
  await drop(page, { "scene.png": SECOND.read("scene.png") });
  await expect(app.translation).toHaveText(LINKS["own photo"].translation);

  await page.goto(`./${LINKS.photo.link}`);
  await expect(app.translation).toHaveText(LINKS.photo.translation);
  await expect(app.slider).toHaveValue(String(LINKS.photo.cursor));
  await expect(page.locator(".drawing")).toHaveAttribute("data-level", LINKS.photo.level);

  await drop(page, { "photo.trace.json": SECOND.read("photo.trace.json") });
  await expect(app.translation).toHaveText(LINKS["own photo"].translation);
  await app.button("Share").click();
  const stored = SECOND.trace("photo.trace.json", expect);
  // A photo has no words. The release repeated the target's value for it.
  stored.model.marks_words[0] = false;
  expect(JSON.parse(String(await app.saved("Save trace as JSON")))).toMatchObject(stored);

  await page.goto(`./${LINKS.train.link}`);
  await expect(page.getByRole("slider", { name: "History" })).toHaveAttribute("max", "2");
  await app.button("One update").click();
  await expect(app.figure("Inside an update")).toContainText("Update 3.");
  await page.getByRole("tab", { name: "Slides" }).click();
  await expect(page.getByRole("list", { name: "Slides" }).getByRole("button")).toHaveCount(4);
});
