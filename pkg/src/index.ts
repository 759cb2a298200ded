// The npm package's whole interface. Every later release keeps it.

import { Engine, default as instantiate } from "engine-cpu";
import type { Candidate, ModelInfo, RunSpec, Step, Trace } from "../../www/src/protocol/engine.js";
import { leader, pathTo } from "../../www/src/trace/hypotheses.js";
import { traceOf } from "../../www/src/worker/whole-run.js";

export type {
  Attention,
  Candidate,
  CellRecord,
  Config,
  Encoding,
  ModelInfo,
  Node,
  Outcome,
  Round,
  SourceToken,
  Step,
  Stop,
  Trace,
} from "../../www/src/protocol/engine.js";

/** The search: greedy, unless `beam` is over 1 or `sampling` is given. */
export type Options = Partial<Pick<RunSpec, "beam" | "length_penalty" | "sampling">>;

/** The decoder's work at one output position, and the token that the translation took from it. */
export interface TakenStep extends Step {
  token: Candidate;
}

export interface Translator {
  /** The configuration, the card and the fingerprint. */
  readonly info: ModelInfo;
  /**
   * It warns on the console if the output was stopped, or a part of the source could not be read.
   * `trace` gives both as data: `ranking[0].stopped`, and `encoding.unknown` and `is_cut_off`.
   */
  translate(text: string, options?: Options): Promise<string>;
  /** The steps of the winning hypothesis, the one that says `<eos>` included. */
  steps(text: string, options?: Options): AsyncIterable<TakenStep>;
  /** Every number of the run, in the trace format, with vectors as `Float32Array`s. */
  trace(text: string, options?: Options): Promise<Trace>;
  /**
   * Gives the model's memory back, once the runs that are under way have finished. Later runs reject,
   * and a second call does nothing.
   */
  free(): void;
}

async function read(source: string | URL): Promise<Uint8Array> {
  // Asked for in this way, Node's module is nothing that a bundler tries to resolve.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  const name = String(source);
  if (files && !/^https?:/.test(name))
    return files.readFile(name.startsWith("file:") ? new URL(name) : name);
  const response = await fetch(source);
  if (!response.ok) throw new Error(`${name}: the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

let started: ReturnType<typeof Engine.start> | undefined;

async function start(): ReturnType<typeof Engine.start> {
  try {
    await instantiate({ module_or_path: await read(new URL("./engine.wasm", import.meta.url)) });
    return await Engine.start();
  } catch (error) {
    started = undefined;
    throw error;
  }
}

function specOf(
  text: string,
  { beam = 1, length_penalty = 1, sampling = null }: Options = {},
): RunSpec {
  const changes = { forced: [], weights: [], hidden: [], uniform: false, handover: null };
  return { text, beam, length_penalty, sampling, changes };
}

function remarkedOn(trace: Trace): Trace {
  const { unknown, is_cut_off } = trace.encoding;
  const stopped = trace.ranking[0]?.stopped;
  const remarks = [
    unknown.length > 0 && `the model has no token for ${unknown.join(" ")}`,
    is_cut_off && "the source is longer than this model reads, so its end is left out",
    stopped === "loop" && "the output kept repeating itself, so it was stopped",
    stopped === "limit" && "the output reached the limit on its length, so it is cut off",
  ];
  for (const remark of remarks) if (remark) console.warn(`unrolled: ${remark}`);
  return trace;
}

/**
 * Opens a model file: its bytes, its URL or, in Node, its path. With none, it opens the German to
 * English model that comes with the package.
 */
export async function load(
  model: Uint8Array | ArrayBuffer | string | URL = new URL("./de-en.safetensors", import.meta.url),
): Promise<Translator> {
  started ??= start();
  const named = typeof model === "string" || model instanceof URL;
  const [engine, bytes] = await Promise.all([started, named ? read(model) : new Uint8Array(model)]);
  const opened = await engine.open(bytes);
  let freed = false;
  async function trace(text: string, options?: Options): Promise<Trace> {
    if (freed) throw new Error("this model has been freed; load it again");
    return traceOf(opened, specOf(text, options));
  }
  return {
    info: opened.info(),
    trace,
    translate: async (text, options) =>
      remarkedOn(await trace(text, options)).ranking[0]?.text ?? "",
    async *steps(text, options) {
      const whole = remarkedOn(await trace(text, options));
      for (const { step, node } of pathTo(whole, leader(whole)))
        yield { ...step, token: node.token };
    },
    free() {
      if (!freed) opened.free();
      freed = true;
    },
  };
}
