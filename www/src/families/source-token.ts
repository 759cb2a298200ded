import type { Scene } from "../trace/scene";

/** The classes that style source token j, in every picture of a sentence. */
export function sourceClasses({ trace, frame, attends }: Scene, j: number, lit: boolean): string {
  const unknown = trace.encoding.tokens[j]?.id === frame.specials.unknown;
  const hidden = attends && trace.spec.changes.hidden.includes(j);
  const padding = j >= frame.padding ? "padding" : "";
  return `encoder ${padding} ${lit ? "lit" : ""} ${unknown ? "unknown" : ""} ${hidden ? "changed hidden" : ""}`;
}
