import { expect, test } from "vitest";
import { choose } from "./choice";

const timed = (gpuMs, cpuMs) => ({ stage: "timed", gpuMs, cpuMs });

test.each([
  ["auto", "hardware", undefined, "cpu", "preparing"],
  ["auto", "hardware", { stage: "open" }, "cpu", "preparing"],
  ["auto", "hardware", timed(100, 20), "webgpu", "hardware"],
  ["auto", "hardware", timed(101, 20), "cpu", "lags"],
  ["auto", "hardware", timed(300, 400), "webgpu", "hardware"],
  ["auto", "software", timed(1, 20), "cpu", "software"],
  ["auto", "none", undefined, "cpu", "none"],
  ["webgpu", "software", { stage: "open" }, "webgpu", "chosen"],
  ["webgpu", "hardware", timed(900, 20), "webgpu", "chosen"],
  ["webgpu", "hardware", { stage: "failed", cause: "" }, "cpu", "failed"],
  ["webgpu", "insecure", undefined, "cpu", "insecure"],
  ["cpu", "hardware", timed(1, 20), "cpu", "chosen"],
])(
  "backend %s with adapter %s and trial %j is %s, as %s",
  (backend, adapter, trial, engine, reason) => {
    expect(choose(backend, adapter, trial)).toEqual({ engine, reason });
  },
);
