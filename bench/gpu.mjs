// WebGPU's dispatches, read-backs and shaders. They are the same on any adapter, so software serves.

import { call, inChromium } from "./harness.mjs";

/**
 * @param {string[]} sites
 * @returns {Promise<object>}
 */
export async function gpu(sites) {
  const texts = [
    "Der Hund schläft.",
    "Ja",
    "Danke!",
    "Wo ist der Bahnhof?",
    "Wo ist der alte Bahnhof?",
  ];
  /** @type {Record<string, object>} */
  const webgpu = {};
  for (const site of sites) {
    for (const model of ["de-en-attention", "de-en-transformer"])
      webgpu[`${site}, ${model}`] = await inChromium(
        { folders: { site }, args: ["--enable-unsafe-webgpu"] },
        (browser, { url }) => call(browser, url, "counts", { model, texts }),
      );
  }
  return { webgpu };
}
