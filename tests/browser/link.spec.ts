import { expect, test } from "./page";

test("a reload restores the whole state", async ({ app, page }) => {
  await app.open({ model: "en-de-attention", text: "", backend: "cpu" });
  await app.input.fill("Good morning. & #1 + 100%?");
  await app.button("Beam").click();
  await app.finished();
  await app.slider.fill("12");
  await app.button("Hidden states").click();
  const state = () =>
    Promise.all([app.input.inputValue(), app.translation.textContent(), app.caption.textContent()]);
  await expect.poll(() => app.key("panel")).toBe("states");
  const before = await state();
  await page.reload();
  await app.finished();
  expect(await state()).toEqual(before);
  await expect(app.slider).toHaveValue("12");
  await expect(app.figure("Hidden states")).toBeVisible();
  expect([app.key("beam"), app.key("backend")]).toEqual(["5", "cpu"]);
});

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

test("what a mangled link holds is used, and the rest is reported", async ({ app }) => {
  await app.open({ text: "guten morgen", beam: "99", model: "<b>x</b>", step: 9999, later: "key" });
  await expect(app.translation).toHaveText("Good morning!");
  await expect(app.alert).toContainText("model=<b>x</b>, beam=99");
  await expect(app.caption).toContainText("That ends the translation.");
});

test("a link carries its model's fingerprint, and other weights are pointed out", async ({
  app,
  page,
}) => {
  const notice = page.getByText("the numbers may differ");
  await app.open({ text: "guten morgen" });
  await expect.poll(() => app.key("weights")).toMatch(/^[0-9a-f]{8}$/);
  await expect(notice).toHaveCount(0);
  await app.open({ text: "guten morgen", weights: "00000000" });
  await expect(notice).toBeVisible();
  await expect(app.translation).toHaveText("Good morning!");
});

test("positions that the run does not have break no view", async ({ app, page }) => {
  const far = {
    pin: "x99y99",
    layer: 9,
    direction: 1,
    unit: 9999,
    hypothesis: "5999.7",
    hide: 99,
    attend: "-99-0.5",
  };
  for (const open of ["token", "cell", "attention", "output", "handover"]) {
    for (const pin of [far.pin, "x1", "y0"]) {
      await app.open({ text: "guten morgen", ...far, open, pin });
      await app.settled();
      await expect(app.translation).toHaveText("Good morning.");
      await expect(page.locator("main")).not.toContainText(/undefined|NaN/);
    }
  }
  await app.open({ text: "ich liebe dich", force: "-99999" });
  await expect(app.translation).toHaveText("I love you.");
  await expect(app.alert).toContainText("force=-99999");
});

test("a link over the limit is refused", async ({ app }) => {
  await app.open({ text: "a".repeat(300_000) });
  await expect(app.alert).toHaveText(
    "This link is over the limit of 262,144 characters, so it was not read.",
  );
});
