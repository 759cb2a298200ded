// Which engine should make the picture, and why.

import type { AnyFault } from "../protocol/faults";
import type { EngineKind } from "../protocol/messages";

export const BACKENDS = ["auto", "webgpu", "cpu"] as const;
export type Backend = (typeof BACKENDS)[number];

export type Adapter = "unknown" | "insecure" | "none" | "software" | "hardware";

/** The state of the attempt to run a model on the GPU. */
export type Trial =
  | { stage: "preparing" }
  | { stage: "open" }
  | { stage: "timed"; gpuMs: number; cpuMs: number }
  | { stage: "failed"; cause: AnyFault };

export type Reason =
  "chosen" | "insecure" | "none" | "software" | "preparing" | "failed" | "lags" | "hardware";

export interface Choice {
  engine: EngineKind;
  reason: Reason;
}

/** If a sentence takes more milliseconds than this, typing lags. */
export const LAG_MS = 100;

export function choose(backend: Backend, adapter: Adapter, trial: Trial | undefined): Choice {
  const cpu = (reason: Reason): Choice => ({ engine: "cpu", reason });
  if (backend === "cpu") return cpu("chosen");
  if (adapter === "insecure" || adapter === "none") return cpu(adapter);
  if (adapter === "software" && backend === "auto") return cpu("software");
  if (!trial || trial.stage === "preparing") return cpu("preparing");
  if (trial.stage === "failed") return cpu("failed");
  if (backend === "webgpu") return { engine: "webgpu", reason: "chosen" };
  if (trial.stage === "open") return cpu("preparing");
  const lags = trial.gpuMs > LAG_MS && trial.gpuMs > trial.cpuMs;
  return lags ? cpu("lags") : { engine: "webgpu", reason: "hardware" };
}
