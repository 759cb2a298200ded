// Links in the browser's own history. tests/views/link.test.ts has the rest.

import { expect, test } from "./page";

test("Back returns to each entered sentence and each model, and typing adds no entry", async ({
  app,
  page,
}) => {
  await app.open({ text: "guten morgen" });
  const entries = await page.evaluate(() => history.length);
  await app.input.clear();
  await app.input.pressSequentially("ich liebe dich");
  expect(await page.evaluate(() => history.length)).toBe(entries);
  await app.input.press("Enter");
  await app.listAllModels();
  await app.button(/de-en-fixed/).click();
  await expect(app.figure("Hidden states")).toBeVisible();
  await page.goBack();
  await expect(app.figure("Alignment")).toBeVisible();
  await expect(app.input).toHaveValue("ich liebe dich");
  await page.goBack();
  await expect(app.translation).toHaveText("Good morning!");
  await page.goForward();
  await expect(app.translation).toHaveText("I love you.");
});

test("a burst of keystrokes ends in the last one, within Safari's limit on history writes", async ({
  app,
  page,
}) => {
  await app.open();
  const writes = await page.evaluate(() => {
    let writes = 0;
    const replace = history.replaceState.bind(history);
    history.replaceState = (...parts) => replace(...parts, writes++);
    const box = document.querySelector("textarea");
    for (let key = 500; key >= 0; key--) {
      box.value = key ? `hund ${key}` : "guten morgen";
      box.dispatchEvent(new InputEvent("input"));
    }
    return writes;
  });
  expect(writes).toBeLessThan(100);
  await expect(app.translation).toHaveText("Good morning!");
  await expect.poll(() => app.key("text")).toBe("guten morgen");
});
