import type { Scene } from "../trace/scene";

/** The classes that style source token j, in every picture of a sentence. */
export function sourceClasses(
  { trace, specials, attends }: Scene,
  j: number,
  lit: boolean,
): string {
  const unknown = trace.encoding.tokens[j]?.id === specials.unknown;
  const hidden = attends && trace.spec.changes.hidden.includes(j);
  return `encoder ${lit ? "lit" : ""} ${unknown ? "unknown" : ""} ${hidden ? "changed hidden" : ""}`;
}
