// The first example, as the engine ran it when the page was built. It is on screen while the model
// downloads.

import { DEFAULT_MODEL } from "../address/params";
import { type LiveTrace, liveTraceOf } from "../trace/trace";

/** From scripts/site/record-example.mjs: a trace as JSON, with each vector as `{ f32: BASE64 }`. */
declare const RECORDED: string;

function revive(_: string, value: { f32?: string } | null): unknown {
  if (!value?.f32) return value;
  // `Uint8Array.from` is slower, and this runs before the first picture.
  const text = atob(value.f32);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Float32Array(bytes.buffer);
}

export function recordedTrace(): LiveTrace {
  return { ...liveTraceOf(JSON.parse(RECORDED, revive), DEFAULT_MODEL), recorded: true };
}
