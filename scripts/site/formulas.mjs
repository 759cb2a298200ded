// The code that the lesson shows beside its formulas.

import { readFileSync } from "node:fs";

export const FORMULAS = "tests/oracle/formulas.py";

/** @returns {Record<string, string>} The body of each of the oracle's functions, without its last line. */
export function readFormulas() {
  const functions = readFileSync(FORMULAS, "utf8").matchAll(
    /^def (\w+)\(.*?:\n(.*?)\n {4}return /gms,
  );
  return Object.fromEntries(
    [...functions].map(([, name, body = ""]) => [name, body.replace(/^ {4}/gm, "")]),
  );
}
