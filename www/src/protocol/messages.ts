// What the page and an engine's worker say to each other.

import type { Event, ModelInfo, RunSpec } from "./engine";

export type EngineKind = "cpu" | "webgpu";

/** Time spent computing, without the pauses in which the worker listens for messages. */
export interface Timing {
  totalMs: number;
  /** The mean over the search's rounds. */
  stepMs: number;
}

/** Each kind of job: what it is given, and what it gives back. */
export interface Jobs {
  start: { input: { script: string; wasm: string }; result: null };
  open: { input: { model: string; bytes: Uint8Array }; result: ModelInfo };
  run: { input: { model: string; spec: RunSpec }; result: Timing };
}

export type Job = { [Kind in keyof Jobs]: { kind: Kind; input: Jobs[Kind]["input"] } }[keyof Jobs];

export type Request = { id: number } & (Job | { kind: "cancel" });

export type Reply =
  | { id: number; event: Event; timing: Timing }
  | { id: number; result: Jobs[keyof Jobs]["result"] }
  | { id: number; error: string }
  /** The engine panicked, and nothing more can be asked of this worker. */
  | { crashed: string };
