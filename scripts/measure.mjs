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
const LONG_SENTENCE =
  "Ein Mann in einer roten Jacke fährt mit dem Fahrrad durch den Park, während zwei kleine Kinder " +
  "mit einem großen braunen Hund auf dem grünen Gras spielen und eine alte Frau auf einer Bank ein dickes Buch liest.";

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

/**
 * In the page: the main thread's time from each event to the end of painting its frame.
 * @param {[selector: string, type: string]} what Each element that matches gets one such event.
 * @returns {Promise<number[]>}
 */
async function frames([selector, type]) {
  const targets = [...document.querySelectorAll(selector)];
  const stepping = type === "click";
  const stops = Number(document.querySelector("[aria-label=Step]")?.getAttribute("max"));
  const times = [];
  for (const target of stepping ? Array(stops).fill(targets[0]) : targets) {
    await new Promise((resolve) => setTimeout(resolve, 60));
    await new Promise(requestAnimationFrame);
    const started = performance.now();
    target.dispatchEvent(new PointerEvent(type, { bubbles: stepping }));
    // A message is taken only after this frame's style, layout and paint.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    times.push(performance.now() - started);
  }
  return times;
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

  for (const [name, keys, selector, type] of /** @type {const} */ ([
    ["Pointing", "", ".column", "pointerenter"],
    ["Stepping", "&step=0", "[aria-label='Next step']", "click"],
    [
      "Stepping, with the tree and the states",
      "&step=0&view=search&panel=states",
      "[aria-label='Next step']",
      "click",
    ],
  ])) {
    await page.goto(`http://localhost:${PORT}/#backend=cpu&beam=5&text=${LONG_SENTENCE}${keys}`);
    await page.locator("output[aria-busy=false]").waitFor();
    await page.waitForTimeout(1000);
    report(
      `${name}, 43 tokens at beam 5`,
      await page.evaluate(frames, /** @type {[string, string]} */ ([selector, type])),
    );
  }

  for (const task of ["digits", "dates"]) {
    const seconds = [];
    for (const seed of [1, 2, 3]) {
      const fresh = await browser.newPage();
      await fresh.goto(`http://localhost:${PORT}/#tab=train&task=${task}&seed=${seed}`);
      await fresh.getByRole("button", { name: "Start" }).click();
      const reached = fresh
        .locator("[data-seconds]")
        .getAttribute("data-seconds", { timeout: 60_000 });
      seconds.push(
        await reached.then(
          (text) => Number(text).toFixed(1),
          () => "over 60",
        ),
      );
      await fresh.close();
    }
    console.log(`Training ${task} to 95% exact, seeds 1 to 3: ${seconds.join(", ")} s`);
  }
} finally {
  await browser.close();
  server.kill();
}
