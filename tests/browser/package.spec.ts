import { expect, test } from "@playwright/test";

// This needs pkg/dist/, which `scripts/package` and `scripts/try-installs npm` build.
test("the npm package runs in a browser, with no bundler @long", async ({ page }) => {
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.route("**/pkg/*", (route) =>
    route.fulfill({ path: `pkg/dist/${route.request().url().split("/").at(-1)}` }),
  );
  await page.goto("./blank");
  const translations = await page.evaluate(`import("./pkg/index.js").then(async ({ load }) => [
    await (await load()).translate("guten morgen"),
    await (await load("models/zh-en-attention.safetensors")).translate("我爱你"),
  ])`);
  expect(translations).toEqual(["Good morning!", "I love you."]);
});
