import { readFileSync } from "node:fs";
import {
  exactly,
  expectGolden,
  INT8,
  readGolden,
  SHIPPED_MODELS,
  startEngine,
  TINY,
  TRANSFORMERS,
} from "./golden";
import { expect, test } from "./page";

test("every member of the family agrees with PyTorch on the CPU", async ({ page }) => {
  await startEngine(page, "cpu");
  for (const name of TINY) {
    const int8 = readFileSync(`tests/golden/tiny/${name}.safetensors`).includes('"dtype":"I8"');
    await expectGolden(
      page,
      `tiny/${name}.safetensors`,
      readGolden(`tiny/${name}`).trace,
      int8 ? INT8 : exactly(1e-4),
    );
  }
});

test("every Transformer agrees with transformers on the CPU", async ({ page }) => {
  await startEngine(page, "cpu");
  expect(TRANSFORMERS).toHaveLength(5);
  for (const name of TRANSFORMERS) {
    const int8 = readFileSync(`tests/golden/${name}.safetensors`).includes('"dtype":"I8"');
    for (const golden of readGolden(name).traces)
      await expectGolden(page, `${name}.safetensors`, golden, int8 ? INT8 : exactly(1e-4));
  }
});

test("the shipped models agree with PyTorch on the CPU", async ({ page }) => {
  await startEngine(page, "cpu");
  expect(SHIPPED_MODELS).toContain("de-en");
  for (const name of SHIPPED_MODELS) {
    for (const golden of readGolden(name))
      await expectGolden(page, `models/${name}.safetensors`, golden, INT8);
  }
});

test("the models for photos agree with PyTorch on the CPU", async ({ page }) => {
  await startEngine(page, "cpu");
  await expectGolden(page, "photo/tiny.safetensors", readGolden("photo/tiny"), INT8);
  await expectGolden(page, "photos/photo-en.safetensors", readGolden("photo/photo-en"), INT8);
});

test("without an adapter the CPU works, says why, and fetches no GPU bundle", async ({
  app,
  page,
}) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await app.open();
  await expect(app.engine).toHaveText("CPU");
  await app.expectEngineReason(/[\d.]+ ms a step · no GPU adapter found/);
  expect(fetched.filter((url) => /engine-.*wasm/.test(url))).toEqual([
    expect.stringContaining("engine-cpu"),
  ]);
});

test("forcing WebGPU without an adapter says so, and uses the CPU", async ({ app, page }) => {
  await app.open({ text: "guten morgen", backend: "webgpu" });
  await expect(app.translation).toHaveText("Good morning!");
  await expect(app.engine).toHaveText("CPU");
  await expect(page.getByText("This browser offers no WebGPU adapter, so the CPU")).toBeVisible();
});

test("on plain http the page works, and says what is off", async ({ app, page, baseURL }) => {
  await page.goto(`${baseURL?.replace("localhost", "school.test")}#text=guten+morgen`);
  await expect(app.translation).toHaveText("Good morning!");
  await app.expectEngineReason("a GPU needs https");
});
