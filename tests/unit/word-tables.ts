// The page's word tables, read from the checkout.

import { readFileSync } from "node:fs";
import { parseWordTable } from "../../www/src/engine/dictionaries";

const tables = new Map();

export function readTable(pair) {
  if (!tables.has(pair))
    tables.set(pair, parseWordTable(readFileSync(`www/glosses/${pair}.tsv`, "utf8")));
  return tables.get(pair);
}
