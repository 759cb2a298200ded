// From a photo's pixels to its caption, on the CPU engine, beside a translation in the same run.

import { call, inChromium, rounded, spread } from "./harness.mjs";

/** @returns {Promise<object>} */
export async function photo() {
  /** @type {Record<"encoder" | "greedy" | "beam3" | "sentence", number[]>} */
  const times = await inChromium({ folders: { site: "dist" } }, (browser, { url }) =>
    call(browser, url, "captions", "/site/photos/camera.jpg"),
  );
  const ms = Object.fromEntries(Object.entries(times).map(([name, all]) => [name, spread(all)]));
  const captionToSentence = rounded(spread(times.greedy).median / spread(times.sentence).median);
  return { photo: { ms, captionToSentence } };
}
