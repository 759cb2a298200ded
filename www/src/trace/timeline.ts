// The stops of a run, in the order of computation. A model's family decides what they are.

export type Phase = "attend" | "update" | "predict";

export type Stop =
  | { kind: "tokens" }
  /**
   * A one-way recurrent encoder does all its layers at one stop; `layer` is then the top one. A
   * Transformer does all positions at one stop, which has no `source`.
   */
  | { kind: "encode"; source?: number; layer: number; backward?: boolean }
  | { kind: "handover" }
  | { kind: Phase; output: number }
  /** One past a timeline's last stop. Nothing is computed there: the whole run is shown at once. */
  | { kind: "whole" };

export const WHOLE: Stop = { kind: "whole" };

export interface Timeline {
  stops: Stop[];
  /** The phases of one decoder step, in their order. */
  phases: readonly Phase[];
  handover: number;
  /** The stop at which an encoder cell computes. `direction` is 0 forward, 1 backward. */
  encodes(layer: number, direction: number, source: number): number;
  /** The first stop of an output's step. */
  begins(output: number): number;
  /** The stop of a phase. A phase that the model lacks gives the step's first stop. */
  decodes(phase: Phase, output: number): number;
}

export type Tense = "past" | "now" | "future";

export function tense(stop: number, cursor: number): Tense {
  if (stop === cursor) return "now";
  return stop < cursor ? "past" : "future";
}
