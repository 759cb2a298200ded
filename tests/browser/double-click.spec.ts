import { drop, expect, test } from "./page";

async function makeRuns(app, count) {
  await app.visit({ tab: "train" });
  for (let made = 0; made < count; made++) {
    await app.button("One update").click();
    await expect(app.figure("Inside an update")).toContainText("Update 1.");
    await app.button("Reset").click();
    await expect(app.figure("Inside an update")).toContainText("Press “One update”");
  }
  await app.button("Progress").click();
}

/** A person's second click comes after the page has been drawn again. */
async function doubleClick(page, button) {
  await button.click();
  await expect(button).toHaveCount(0);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test("a double click deletes one run, and removes one file", async ({ app, page }) => {
  await makeRuns(app, 3);
  await doubleClick(page, app.button("Delete run 2"));
  await expect(page.getByText("Run 2 was deleted.")).toBeVisible();
  await expect(app.button(/^Delete run/)).toHaveCount(2);
  await drop(page, { "a.de": Buffer.from("eins\nzwei"), "b.de": Buffer.from("one\ntwo\n") });
  await expect(page.locator(".pairs td")).toHaveCount(4);
  await doubleClick(page, app.button("Remove a.de"));
  await expect(app.alert).toContainText("b.de: it looks like plain text");
  await expect(app.button("Remove b.de")).toBeVisible();
});

test("a double click undoes one change, and steps twice", async ({ app, page }) => {
  await app.open({ model: "de-en-attention", hide: "1.2.3", step: 3 });
  await app.button("Next step").dblclick();
  await expect.poll(() => app.key("step")).toBe("5");
  const undo = app.button(/^Undo: /);
  const name = await undo.first().getAttribute("aria-label");
  await doubleClick(page, app.button(name));
  await app.settled();
  expect(app.key("hide")).toBe("2.3");
});
