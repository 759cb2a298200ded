// Faults and remarks travel as codes with values, and are put into words where they are shown.

import type { Catalogue, Message } from "./catalogue";
import * as en from "./en/messages";
import type { Each, Language } from "./language";
import * as zh from "./zh/messages";

const CATALOGUES: Each<{
  MESSAGES: Catalogue;
  sentence(clause: string, message: Message): string;
}> = { en, zh };

function clauseOf(catalogue: Catalogue, message: Message): string {
  const entry = catalogue[message.code] as string | ((values: object) => string);
  if (typeof entry === "string") return entry;
  return entry(
    "cause" in message ? { ...message, cause: clauseOf(catalogue, message.cause) } : message,
  );
}

/** A message as a whole sentence in `language`. */
export function explainIn(language: Language, message: Message): string {
  const { MESSAGES, sentence } = CATALOGUES[language];
  return sentence(clauseOf(MESSAGES, message), message);
}
