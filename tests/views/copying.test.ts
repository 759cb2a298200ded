import { expect, test } from "./harness/page";

test("a copied token is marked at both levels, until the gate is shut", async ({ app }) => {
  app.useTiny("gru-copying-feeding-bi");
  for (const level of ["steps", "numbers"]) {
    await app.open({ text: "ab ba c", level });
    const copied = await app.network.locator(".token.copied").count();
    expect(copied).toBeGreaterThan(0);
    await expect(app.network.locator(".copy")).toHaveCount(copied);
  }
  await app
    .button(/^Output token .*, copied$/)
    .first()
    .click();
  await app.inspector.getByRole("button", { name: "Probabilities" }).click();
  await app.inspector.getByRole("button", { name: /gate/ }).click();
  // A shut gate lets the end mark alone through.
  await expect(app.network.locator(".token.copied")).toHaveText(["<eos>"]);
  await expect(app.network.locator(".copy")).toHaveCount(1);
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
