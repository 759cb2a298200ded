// Measures the built page in Chromium, on the CPU engine: node scripts/measure.mjs

import { spawn } from "node:child_process";
import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";

const PORT = "8138";
const TEN_WORDS = [
  "Ein kleines Mädchen in einem blauen Kleid läuft am Strand.",
  "Zwei junge Hunde spielen mit einem roten Ball im Schnee.",
  "Ich weiß, dass du gestern den alten Schlüssel gefunden hast.",
];

/**
 * @param {string} name
 * @param {number[]} times
 * @returns {void}
 */
function report(name, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (/** @type {number} */ share) =>
    sorted[Math.floor(share * (sorted.length - 1))]?.toFixed(1);
  console.log(
    `${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms (${times.length} times)`,
  );
}

/**
 * In the page: from the input event to the end of the first frame that shows the finished run.
 * @param {string} text
 * @returns {Promise<number>}
 */
async function keystroke(text) {
  const box = /** @type {HTMLTextAreaElement} */ (document.querySelector("textarea"));
  const output = /** @type {Element} */ (document.querySelector("[aria-label=Translation]"));
  const finished = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (output.ariaBusy === "false") resolve(observer.disconnect());
    }).observe(output, { attributes: true });
  });
  const started = performance.now();
  box.value = text;
  box.dispatchEvent(new InputEvent("input"));
  await finished;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - started;
}

const server = spawn("node", ["scripts/static-server.mjs", PORT]);
await once(server.stdout, "data");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  /** @type {string[]} */
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  await page.goto(`http://localhost:${PORT}/#backend=cpu`);
  await page.locator("output[aria-busy=false]").waitFor();
  let bytes = 0;
  for (const url of urls) bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  console.log(
    `Transferred before the first translation: ${(bytes / 1e6).toFixed(2)} MB (gzip, ${urls.length} files)`,
  );

  const times = [];
  for (const text of Array(10).fill(TEN_WORDS).flat()) {
    await page.waitForTimeout(400);
    times.push(await page.evaluate(keystroke, text));
  }
  report("Keystroke to finished picture, ten words", times);
} finally {
  await browser.close();
  server.kill();
}
