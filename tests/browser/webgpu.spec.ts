// On Chromium's software adapter, which gives the right numbers slowly.

import { exactly, expectGolden, readGolden, startEngine, TINY, TRANSFORMERS } from "./golden";
import { expect, gate, test } from "./page";

test("every member of the family agrees with PyTorch on WebGPU", async ({ page }) => {
  await startEngine(page, "webgpu");
  for (const name of TINY) {
    await expectGolden(
      page,
      `tiny/${name}.safetensors`,
      readGolden(`tiny/${name}`).trace,
      exactly(1e-4),
    );
  }
});

test("every Transformer agrees with transformers on WebGPU", async ({ page }) => {
  await startEngine(page, "webgpu");
  for (const name of TRANSFORMERS)
    await expectGolden(
      page,
      `${name}.safetensors`,
      readGolden(name).traces[0],
      exactly(1e-4),
      [1, 3],
    );
});

test("the default model and the lesson's agree with PyTorch on WebGPU", async ({ page }) => {
  await startEngine(page, "webgpu");
  for (const name of ["de-en", "de-en-attention"])
    await expectGolden(page, `models/${name}.safetensors`, readGolden(name)[0], exactly(1e-3), [1]);
});

test("the models for photos agree with PyTorch on WebGPU", async ({ page }) => {
  await startEngine(page, "webgpu");
  await expectGolden(page, "photo/tiny.safetensors", readGolden("photo/tiny"), exactly(1e-4), [1]);
  await expectGolden(
    page,
    "photos/photo-en.safetensors",
    readGolden("photo/photo-en"),
    exactly(1e-3),
    [1],
  );
});

test("a software adapter is passed over until the user asks for it", async ({ app }) => {
  await app.open({ text: "guten morgen" });
  await app.expectEngineReason("the GPU is only emulated");
  await expect(app.engine).toHaveText("CPU");
  await app.button("Change engine").click();
  await app.button("WebGPU").click();
  await expect(app.engine).toHaveText("WebGPU");
  await expect(app.translation).toHaveText("Good morning!");
  expect(app.key("backend")).toBe("webgpu");
  await app.button("CPU").click();
  await expect(app.engine).toHaveText("CPU");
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

test("where the GPU's bundle does not arrive, the CPU carries on", async ({ app, page }) => {
  await page.route("**/engine-webgpu_bg.wasm*", (route) => route.abort());
  await app.open({ text: "guten morgen", backend: "webgpu" });
  await expect(page.getByText("WebGPU failed, so the CPU made this picture")).toBeVisible();
  await app.input.fill("ich liebe dich");
  await expect(app.translation).toHaveText("I love you.");
});

test("a changed run gives the same on WebGPU as on the CPU", async ({ app }) => {
  await app.useTiny("lstm-attention-uni");
  const keys = {
    text: "ab ba c",
    beam: 3,
    force: "-7",
    attend: "7-2-0.8",
    hide: 1,
    zero: 1,
    pin: "y1",
  };
  await app.open({ ...keys, backend: "cpu" });
  const onCpu = await app.network.textContent();
  await app.open({ ...keys, backend: "webgpu" });
  await expect(app.engine).toHaveText("WebGPU");
  await expect(app.network).toHaveText(onCpu);
});

function loseTheDevice() {
  const { requestDevice } = GPUAdapter.prototype;
  let device = null;
  GPUAdapter.prototype.requestDevice = async function (options) {
    device = await requestDevice.call(this, options);
    return device;
  };
  const post = self.postMessage;
  self.postMessage = (reply) => {
    if (reply.argumentList?.[1]?.value.round) device?.destroy();
    post(reply);
  };
}

// The first worker is the CPU's, which has no device to lose.
for (const [workers, engine] of [
  [2, "WebGPU"],
  [9, "CPU"],
]) {
  test(`a run whose GPU is lost ${workers - 1} time(s) finishes on ${engine}`, async ({
    app,
    page,
  }) => {
    await app.useTiny("gru-attention-bi");
    await app.spyOnWorkers();
    await app.tamperWith("worker.js", loseTheDevice, workers);
    await app.open({ text: "ab ba c", backend: "cpu" });
    const onCpu = await app.network.textContent();
    await app.visit({ text: "ab ba c", backend: "webgpu" });
    const starts = () =>
      page.evaluate(() => window.sent.filter(({ kind }) => kind === "start").length);
    await expect.poll(starts).toBe(engine === "CPU" ? 4 : 3);
    if (engine === "CPU") await expect(page.getByText("WebGPU failed, so the CPU")).toBeVisible();
    await expect(app.engine).toHaveText(engine);
    await app.finished();
    await expect(app.network).toHaveText(onCpu);
  });
}

/** Every shader is refused, and as in Safari 26 only a listener hears of it. */
function refuseShaders() {
  delete GPUDevice.prototype.onuncapturederror;
  const { createShaderModule } = GPUDevice.prototype;
  GPUDevice.prototype.createShaderModule = function () {
    return createShaderModule.call(this, { code: "not a shader" });
  };
}

/** No shader runs, and nothing says so. */
function skipShaders() {
  GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {};
}

for (const [fault, cause] of [
  [refuseShaders, "The engine stopped: the device failed"],
  [skipShaders, "Its numbers for a warm-up sentence were not the CPU's"],
]) {
  test(`the CPU stays, and says why: ${cause}`, async ({ app, page }) => {
    await app.useTiny("gru-attention-bi");
    await app.tamperWith("worker.js", fault, 9);
    await app.open({ text: "ab ba c", backend: "webgpu" });
    await app.expectEngineReason("the GPU failed");
    await expect(app.engine).toHaveText("CPU");
    await app.button("Change engine").click();
    await expect(page.getByText(cause).first()).toBeVisible();
  });
}
