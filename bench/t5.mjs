// t5-small on the CPU engine: against onnxruntime-web, and on the page.

import { join } from "node:path";
import { call, inChromium, rounded, SENTENCES, spread } from "./harness.mjs";
import { FINISHED, keystroke, MEASURABLE, openMeasurable } from "./page.mjs";
import { compare, peerFolders } from "./peer.mjs";

const TASK = "translate English to German: ";
const ENGLISH = SENTENCES.map(({ meaning }) => meaning).sort((a, b) => b.length - a.length);

/** In the page: notes the time from each frame to the next. */
function watchFrames() {
  const gaps = /** @type {number[]} */ ([]);
  Object.assign(window, { gaps });
  let last = performance.now();
  requestAnimationFrame(function frame() {
    gaps.push(performance.now() - last);
    last = performance.now();
    requestAnimationFrame(frame);
  });
}

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {string} url The site's.
 * @returns {Promise<object>}
 */
async function onPage(browser, url) {
  const { page, megabytes } = await openMeasurable(
    browser,
    `${url}#backend=cpu&model=file:t5-small.safetensors&text=${TASK}Hello.`,
  );
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles(join(peerFolders().graphs, "t5-small.safetensors"));
  await page.locator(FINISHED).waitFor();
  /** @type {Record<string, object>} */
  const measured = {};
  for (const [name, texts] of Object.entries({
    sentences: ENGLISH.slice(0, 8).map((text) => TASK + text),
    "a summary of about 500 tokens": [
      `summarize: ${ENGLISH.join(" ").split(" ").slice(0, 375).join(" ")}`,
    ],
  })) {
    await page.evaluate(watchFrames);
    const times = [];
    for (const text of texts) times.push(await page.evaluate(keystroke, text));
    /** @type {number[]} */
    const gaps = await page.evaluate("gaps");
    measured[name] = {
      "to the finished picture, ms": spread(times),
      "from frame to frame, ms": spread(gaps),
      "longest frame, ms": rounded(Math.max(...gaps)),
      megabytes: await megabytes(),
    };
  }
  return measured;
}

/** @returns {Promise<object>} */
export function t5() {
  return inChromium({ folders: peerFolders(), args: MEASURABLE }, async (browser, { url }) => {
    const page = await onPage(browser, `${url}/site/`);
    await Promise.all(browser.contexts().map((context) => context.close()));
    const texts = ENGLISH.filter((_, index) => index % 5 === 0).slice(0, 8);
    /** @type {import("./peer.mjs").Run[]} */
    const runs = await call(
      browser,
      url,
      "race-t5",
      texts.map((text) => TASK + text),
    );
    return {
      t5: { sourceTokens: spread(runs.map(({ tokens }) => tokens)), ...compare(runs), page },
    };
  });
}
