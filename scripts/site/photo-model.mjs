// photo-en: its trained part is in the checkout, and its frozen encoder is fetched from the Hub once.

import { readFileSync } from "node:fs";
import { importer } from "./added-models.mjs";
import { keptOnce, onHub } from "./hub.mjs";

/**
 * @param {import("../engines/store.mjs").Files} engines
 * @param {string} path The trained part's.
 * @returns {Promise<Uint8Array | null>} The model file, or `null` if the Hub cannot be reached.
 */
export async function photoModel(engines, path = "models/parts/photo-en.safetensors") {
  const [bundle, part] = [await importer(engines), readFileSync(path)];
  const name = bundle.network_for(part) ?? "";
  try {
    const network = await keptOnce(name, async () => {
      const bytes = await (await onHub(name)).read("model.safetensors");
      // A login page in the network's place is not kept.
      bundle.join_network(part, bytes);
      return bytes;
    });
    return bundle.join_network(part, network);
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    console.error(
      `The site will describe no photos, since ${name} could not be fetched: ${cause}.`,
    );
    return null;
  }
}
