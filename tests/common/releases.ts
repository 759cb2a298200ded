// What releases stored. tests/compatibility/README.md describes the files.

import { readFileSync } from "node:fs";
import { TRACE_FORMAT } from "../../www/src/protocol/engine";

function release(folder: string) {
  const read = (name: string) => readFileSync(`tests/compatibility/${folder}/${name}`);
  const text = (name: string) => read(name).toString().trim();
  return {
    read,
    text,
    json: (name: string) =>
      JSON.parse(text(name), (_, value) =>
        value?.$file ? Uint8Array.from(read(value.$file)) : value,
      ),
    /** What today's page must save for the same run. `expect` is Vitest's or Playwright's. */
    trace: (name: string, expect) => ({
      ...JSON.parse(text(name), (_, value) =>
        typeof value === "number" ? expect.closeTo(value, 3) : value,
      ),
      unrolled_trace: TRACE_FORMAT,
    }),
  };
}

export const FIRST = release("0.1.0");
export const SECOND = release("0.1.0-a593397");
