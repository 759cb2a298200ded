import { expect, test } from "./harness/page";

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

test("a hand-written link opens at Steps, and stays there once it has a fingerprint", async ({
  app,
  page,
}) => {
  await app.open({ text: "guten morgen", model: "de-en" });
  await expect.poll(() => app.key("weights")).not.toBeNull();
  await page.reload();
  await expect(page.locator(".drawing")).toHaveAttribute("data-level", "steps");
});

test("what a mangled link holds is used, and the rest is reported", async ({ app }) => {
  await app.open({
    text: "guten morgen",
    level: "numbers",
    beam: "99",
    model: "<b>x</b>",
    step: 9999,
    later: "key",
  });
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
    level: "numbers",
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
