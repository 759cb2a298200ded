// Runs the page's first example on the site's own engine.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pageModule, startEngine } from "../page-module.mjs";

/** @param {string} site */
export const engineOf = (site) =>
  startEngine(
    readFileSync(join(site, "engine-cpu.js")),
    readFileSync(join(site, "engine-cpu_bg.wasm")),
  );

/**
 * @param {string} site
 * @returns {Promise<string>} What www/src/page/recorded.ts reads.
 */
export async function recordExample(site) {
  const { DEFAULTS, specOf, traceOf } = await pageModule(`
    export { DEFAULTS } from "./address/params";
    export { specOf } from "./address/spec";
    export { traceOf } from "./worker/whole-run";`);
  const engine = await engineOf(site);
  const model = await engine.open(readFileSync(join(site, `models/${DEFAULTS.model}.safetensors`)));
  return JSON.stringify(await traceOf(model, specOf(DEFAULTS)), (_, value) =>
    value instanceof Float32Array
      ? { f32: Buffer.from(value.slice().buffer).toString("base64") }
      : value,
  );
}
