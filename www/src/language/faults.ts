// Faults and remarks travel as codes with values, and are put into words where they are shown.

import type { Remark } from "../protocol/engine";
import type { AnyFault } from "../protocol/faults";
import { type Language, localeOf } from "./language";
import { type FaultText, partsOf } from "./phrases";

export type Message = AnyFault | Remark;

/** The file name under which pasted text is read. No real file has it. */
export const PASTED = "";

function written(value: unknown): unknown {
  if (!Array.isArray(value)) return value;
  return value.some((each) => typeof each === "string") ? JSON.stringify(value) : value.join(", ");
}

/** A message's own fields, and `supported`, which is a sentence that several of them end with. */
function valuesOf(language: Language, message: Message): Record<string, unknown> {
  const say = (id: FaultText): string => partsOf(language, id).join("");
  return {
    ...Object.fromEntries(Object.entries(message).map(([name, each]) => [name, written(each)])),
    ...("cause" in message && { cause: clauseOf(language, message.cause).join("") }),
    ...("origin" in message && { origin: say(`fault-part.${message.origin}`) }),
    ...("file" in message && message.file === PASTED && { file: say("fault-part.pasted") }),
    // A token may be white space.
    ...(message.code === "token_twice" && { token: JSON.stringify(message.token) }),
    supported: say("fault-part.supported"),
  };
}

/** It has no full stop, since it may be the cause inside another. */
function clauseOf(language: Language, message: Message): unknown[] {
  // A code that the English catalogue lacks does not compile.
  const id: FaultText = `fault.${message.code}`;
  return partsOf(language, id, valuesOf(language, message));
}

/** A message as a whole sentence in `language`. */
export function explainIn(language: Language, message: Message): string {
  const { tag, capitals, fullStop } = localeOf(language);
  const parts = clauseOf(language, message);
  const clause = parts.join("");
  // A name, such as a file's, keeps its case. A library's own words do not.
  const isName = message.code !== "unexpected" && Object.values(message).includes(parts[0]);
  const first = capitals && !isName ? clause.charAt(0).toLocaleUpperCase(tag) : clause.charAt(0);
  return first + clause.slice(1) + (clause.endsWith(fullStop) ? "" : fullStop);
}
