// The type of a language's messages. A code that a catalogue lacks does not compile.

import type { Remark } from "../protocol/engine";
import type { AnyFault } from "../protocol/faults";

export type Message = AnyFault | Remark;

/** A message's values, with its cause already in words. */
type Values<Of> = { [Name in keyof Of]: Name extends "cause" ? string : Of[Name] };

/** Each entry is a clause without a full stop, since it may be the cause inside another. */
export type Catalogue = {
  [Of in Message as Of["code"]]: string | ((values: Values<Of>) => string);
};

/** The file name under which pasted text is read. No real file has it. */
export const PASTED = "";
