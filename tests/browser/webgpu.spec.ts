// On Chromium's software adapter, which gives the right numbers slowly. webgpu-full.spec.ts has
// the long tests.

import { exactly, INT16, readGolden } from "../common/golden";
import { gate } from "../common/screen";
import { expectGolden, startEngine } from "./golden";
import { expect, test } from "./page";

test("a recurrent model and a Transformer agree with PyTorch on WebGPU", async ({ page }) => {
  await startEngine(page, "webgpu");
  for (const [name, golden] of [
    ["tiny/gru-attention-bi", readGolden("tiny/gru-attention-bi").trace],
    ["transformer/t5-relu", readGolden("transformer/t5-relu").traces[0]],
  ])
    await expectGolden(page, `${name}.safetensors`, golden, exactly(1e-4), [1]);
  await expectGolden(page, INT16.file, INT16.golden, INT16.tolerance, [1]);
});

/** Passes the adapter off as hardware, and has the GPU's worker report `ms` for each sentence. */
function pretendHardware(ms: number) {
  navigator.gpu.requestAdapter = async () => ({ info: { architecture: "ampere" } });
  window.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      this.addEventListener("message", ({ data }) => {
        if (this.gpu && data.value?.totalMs) data.value.totalMs = ms;
      });
    }
    postMessage(message) {
      this.gpu ||=
        message.path?.[0] === "start" && message.argumentList[0].value.includes("webgpu");
      super.postMessage(message);
    }
  };
}

test("the CPU answers first, and a hardware GPU that keeps up takes over", async ({
  app,
  page,
}) => {
  await page.addInitScript(pretendHardware, 40);
  await app.useTiny("gru-attention-bi");
  const { held, release } = gate();
  await page.route("**/engine-webgpu_bg.wasm*", (route) => held.then(() => route.continue()));
  await app.open({ text: "ab ba c" });
  await expect(app.engine).toHaveText("CPU");
  await app.expectEngineReason("until the GPU is ready");
  const first = await app.translation.textContent();
  release();
  await expect(app.engine).toHaveText("WebGPU");
  await app.expectEngineReason("a hardware GPU was found");
  await expect(app.translation).toHaveText(first);
});

test("a hardware GPU that would lag is passed over", async ({ app, page }) => {
  await page.addInitScript(pretendHardware, 60_000);
  await app.useTiny("gru-attention-bi");
  await app.open({ text: "ab ba c" });
  await app.expectEngineReason("faster than this GPU");
  await expect(app.engine).toHaveText("CPU");
});
