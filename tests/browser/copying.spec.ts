import { expectTidy } from "./look";
import { expect, test } from "./page";

test("a copied token is marked at both levels, until the gate is shut", async ({ app, page }) => {
  await app.useTiny("gru-copying-feeding-bi");
  for (const level of ["steps", "numbers"]) {
    await app.open({ text: "ab ba c", level });
    const copied = await app.network.locator(".token.copied").count();
    expect(copied).toBeGreaterThan(0);
    await expect(app.network.locator(".copy")).toHaveCount(copied);
    await expectTidy(page);
  }
  await app
    .button(/^Output token .*, copied$/)
    .first()
    .click();
  await app.inspector.getByRole("button", { name: "Probabilities" }).click();
  await app.inspector.getByRole("button", { name: /gate/ }).click();
  await expect(app.network.locator(".token.copied, .copy")).toHaveCount(0);
  expect(app.key("nocopy")).toBe("1");
});

test("Chinese typed on a bare page goes to the model that keeps a name", async ({ app }) => {
  await app.open();
  await app.input.fill("我叫李明");
  await expect(app.translation).toHaveText("My name is Li Ming.");
  expect(app.key("model")).toBe("zh-en");
  await app.input.fill("我的朋友叫Oliver。");
  await expect(app.translation).toHaveText("My friend's name is Oliver.");
  await expect(app.network.locator(".token.copied").first()).toBeVisible();
});

test("a bare page keeps a name in German", async ({ app }) => {
  await app.open();
  await app.input.fill("Ich heiße Amira.");
  await expect(app.translation).toHaveText("My name is Amira.");
  await expect(app.network.locator(".token.copied").first()).toBeVisible();
});

test("a bare page keeps a name in English", async ({ app }) => {
  await app.open();
  await app.input.fill("My name is Thandiwe.");
  await expect(app.translation).toHaveText(/^(Mein Name ist|Ich heiße) Thandiwe\.$/);
  expect(app.key("model")).toBe("en-de");
  await expect(app.network.locator(".token.copied").first()).toBeVisible();
});

test("the last output's copy line and its label stay inside the picture", async ({ app, page }) => {
  for (const level of ["steps", "numbers"]) {
    await app.open({ text: "Meine Schwester kauft heute einen roten Apfel.", level });
    if (level === "steps") await app.button("Previous step").click();
    await expect(app.network.locator(".copy text")).toBeVisible();
    await expectTidy(page);
  }
});

test("the list of models is short, unless the present one is in its fold", async ({
  app,
  page,
}) => {
  const offered = page.locator(".offer:visible");
  await app.open();
  await app.button(/^Model:/).click();
  await expect(offered).toHaveText([/de-en$/, /en-de$/, /zh-en$/, /photo-en$/]);
  await page.keyboard.press("Escape");
  await app.open({ model: "de-en-fixed" });
  await app.button(/^Model:/).click();
  await expect(offered).toHaveCount(10);
});
