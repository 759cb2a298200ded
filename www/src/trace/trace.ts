// A trace while it grows, and the one place where events are folded into it.

import type {
  Encoding,
  Event,
  ModelInfo,
  Outcome,
  Round,
  RunSpec,
  Trace,
} from "../protocol/engine";
import { TRACE_FORMAT } from "../protocol/engine";
import type { EngineKind } from "../protocol/messages";

/** What the events of a run have given so far. */
export interface PartialTrace {
  encoding: Encoding;
  rounds: Round[];
  /** `null` until the search is over. */
  ranking: Outcome[] | null;
}

/** A trace as the page holds it: it may still grow, and it says what made it. */
export interface LiveTrace extends PartialTrace {
  /** The model's name on the page. */
  model: string;
  info: ModelInfo;
  spec: RunSpec;
  engine: EngineKind;
  stepMs: number;
  /** Its source, if that is a picture. */
  picture?: HTMLCanvasElement;
  /** The engine made it when the page was built. */
  recorded?: true;
}

export function withEvent(trace: PartialTrace | null, event: Event): PartialTrace {
  if ("encoding" in event) return { encoding: event.encoding, rounds: [], ranking: null };
  const { encoding, rounds } = started(trace);
  return "round" in event
    ? { encoding, rounds: [...rounds, event.round], ranking: null }
    : { encoding, rounds, ranking: event.ranking };
}

function started(trace: PartialTrace | null): PartialTrace {
  if (!trace) throw new Error("a run starts with its encoding");
  return trace;
}

/** A trace in the format that is saved, and that the npm package returns. */
export function savedTrace(model: ModelInfo, spec: RunSpec, trace: PartialTrace | null): Trace {
  const { encoding, rounds, ranking } = started(trace);
  return {
    unrolled_trace: TRACE_FORMAT,
    model,
    spec,
    encoding,
    rounds,
    ranking: ranking ?? [],
  };
}

export function liveTraceOf({ model: info, ...trace }: Trace, model: string): LiveTrace {
  return { ...trace, info, model, engine: "cpu", stepMs: 0 };
}
