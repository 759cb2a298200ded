// Finding a GPU, and trying a model on it while the CPU answers.

import { type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { RunSpec } from "../protocol/engine";
import { faultOf } from "../protocol/faults";
import type { EngineKind } from "../protocol/messages";
import { type Adapter, type Backend, type Choice, choose, type Trial } from "./choice";
import type { WithEngine } from "./engines";

export async function findAdapter(): Promise<Adapter> {
  const options = { powerPreference: "high-performance" } as const;
  const found = await navigator.gpu?.requestAdapter(options).catch(() => null);
  if (!found) return isSecureContext ? "none" : "insecure";
  const { isFallbackAdapter, architecture, description } = found.info;
  const emulated = /swiftshader|llvmpipe|lavapipe|basic render/i;
  return isFallbackAdapter || emulated.test(`${architecture} ${description}`)
    ? "software"
    : "hardware";
}

export interface Gpu {
  adapter: Signal<Adapter>;
  /** By the model's name. */
  trials: ReadonlySignal<Readonly<Record<string, Trial>>>;
  choiceFor(model: string, backend: Backend): Choice;
  /** Opens a model on the GPU and, for the backend "auto", times a warm-up run on both engines. */
  prepare(model: string, backend: Backend, warmUp: RunSpec): Promise<void>;
  recordFailure(model: string, thrown: unknown): void;
  /** Gives the GPU another chance with the models on which it failed. */
  clearFailures(): void;
}

export function createGpu(withEngine: WithEngine): Gpu {
  const adapter = signal<Adapter>("unknown");
  const trials = signal<Readonly<Record<string, Trial>>>({});

  function record(model: string, trial: Trial): void {
    trials.value = { ...trials.peek(), [model]: trial };
  }

  function recordFailure(model: string, thrown: unknown): void {
    record(model, { stage: "failed", cause: faultOf(thrown) });
  }

  async function prepare(model: string, backend: Backend, warmUp: RunSpec): Promise<void> {
    const time = async (kind: EngineKind): Promise<number> =>
      (await withEngine(kind, (client) => client.run(model, warmUp))).totalMs;
    record(model, { stage: "preparing" });
    try {
      await withEngine("webgpu", (gpu) => gpu.open(model));
      if (backend === "webgpu") return record(model, { stage: "open" });
      // The first run compiles the shaders.
      await time("webgpu");
      record(model, { stage: "timed", gpuMs: await time("webgpu"), cpuMs: await time("cpu") });
    } catch (error) {
      recordFailure(model, error);
    }
  }

  return {
    adapter,
    trials,
    prepare,
    recordFailure,
    choiceFor: (model, backend) => choose(backend, adapter.value, trials.value[model]),
    clearFailures() {
      const kept = Object.entries(trials.peek()).filter(([, trial]) => trial.stage !== "failed");
      trials.value = Object.fromEntries(kept);
    },
  };
}
