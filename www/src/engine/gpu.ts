// Finding a GPU, and trying a model on it while the CPU answers.

import { type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { RunSpec } from "../protocol/engine";
import { FaultError, faultOf } from "../protocol/faults";
import type { EngineKind } from "../protocol/messages";
import type { PartialTrace } from "../trace/trace";
import { agree, ROUNDS } from "./agreement";
import { type Adapter, type Backend, type Choice, choose, type Trial } from "./choice";
import type { WithEngine } from "./client";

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
  /**
   * Opens a model on the GPU, and checks its numbers for a warm-up run against the CPU's. For the
   * backend "auto", it then times that run on both.
   */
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

  /** The first rounds of a run, which is cancelled after them. */
  function startOf(kind: EngineKind, model: string, spec: RunSpec): Promise<PartialTrace> {
    const enough = new AbortController();
    return new Promise((resolve, reject) => {
      const watch = (trace: PartialTrace): void => {
        if (trace.rounds.length < ROUNDS && !trace.ranking) return;
        resolve(trace);
        enough.abort();
      };
      withEngine(kind, (client) => client.run(model, spec, watch, enough.signal)).catch(reject);
    });
  }

  async function prepare(model: string, backend: Backend, warmUp: RunSpec): Promise<void> {
    const time = async (kind: EngineKind): Promise<number> =>
      (await withEngine(kind, (client) => client.run(model, warmUp))).totalMs;
    record(model, { stage: "preparing" });
    try {
      // This run also compiles the shaders.
      const onGpu = await startOf("webgpu", model, warmUp);
      if (!agree(onGpu, await startOf("cpu", model, warmUp)))
        throw new FaultError({ code: "gpu_differs" });
      if (backend === "webgpu") return record(model, { stage: "open" });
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
