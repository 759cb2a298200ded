import { expect, test } from "./harness/page";

test("an output that was stopped says so beside the translation and in its trace", async ({
  app,
  page,
}) => {
  app.useTiny("lstm-attention-bi");
  await app.open({ text: "ab ba c" });
  await expect(page.locator(".translation .stop-mark")).toHaveText("stopped in a loop");
  await expect(page.locator(".notices")).toContainText("was stopped after 24 tokens");
  await app.button("Share").click();
  expect(JSON.parse(String(await app.saved("Save trace as JSON"))).ranking[0].stopped).toBe("loop");
});

test("pasted text gives the clean text's translation, with no mark", async ({ app, page }) => {
  await app.open({ text: "Ich habe ges-\ntern ein Buch gelesen." });
  await expect(app.translation).toHaveText("I read a book yesterday.");
  await expect(page.locator(".stop-mark")).toHaveCount(0);
});
