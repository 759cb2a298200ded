// The page as a user meets it, on the CPU engine: typing, pointing, stepping, visiting, and its memory.

import { inChromium, rounded, SENTENCES, spread } from "./harness.mjs";

const VIEWPORT = { viewport: { width: 1280, height: 720 } };
export const FINISHED = "output[aria-busy=false]:not(:empty)";
/** A recorded example has a progress bar here. */
const LIVE = ".engine-status:not(:has(progress))";
const TEN_WORDS = [
  "Ein kleines Mädchen in einem blauen Kleid läuft am Strand.",
  "Zwei junge Hunde spielen mit einem roten Ball im Schnee.",
  "Ich weiß, dass du gestern den alten Schlüssel gefunden hast.",
];
const LONG_SENTENCE =
  "Ein Mann in einer roten Jacke fährt mit dem Fahrrad durch den Park, während zwei kleine Kinder " +
  "mit einem großen braunen Hund auf dem grünen Gras spielen und eine alte Frau auf einer Bank ein dickes Buch liest.";

/**
 * In the page: from the input event to the end of the first frame that shows the finished run.
 * @param {string} text
 * @returns {Promise<number>}
 */
export async function keystroke(text) {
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

/** @returns {Promise<object>} */
export function page() {
  return inChromium({ folders: { site: "dist" } }, async (browser, { url }) => {
    const page = await browser.newPage({ ...VIEWPORT, serviceWorkers: "block" });
    await page.goto(`${url}/site/#backend=cpu`);
    await page.locator(LIVE).waitFor();
    const devtools = await page.context().newCDPSession(page);
    /** @type {Record<string, object>} */
    const pageMs = {};
    for (const rate of [1, 4]) {
      await devtools.send("Emulation.setCPUThrottlingRate", { rate });
      const throttled = rate === 1 ? "" : ", throttled 4×";
      const time = async (/** @type {string} */ text) => {
        await page.waitForTimeout(200);
        return page.evaluate(keystroke, text);
      };
      const [typed, replaced] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
      for (const text of Array(3).fill(TEN_WORDS).flat()) {
        // All but the last five keys at once, and then those one by one.
        replaced.push(await time(text.slice(0, -5)));
        for (let left = 4; left >= 0; left--)
          typed.push(await time(text.slice(0, text.length - left)));
      }
      pageMs[`keystroke${throttled}`] = spread(typed);
      pageMs[`another sentence${throttled}`] = spread(replaced);
    }
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
    for (const [name, keys, selector, type] of /** @type {const} */ ([
      ["pointing, Steps", "", ".column", "pointerenter"],
      ["stepping, Steps", "&step=0", "[aria-label='Next step']", "click"],
      ["pointing, Numbers", "&level=numbers", ".column", "pointerenter"],
      ["stepping, Numbers", "&level=numbers&step=0", "[aria-label='Next step']", "click"],
    ])) {
      await page.goto(`${url}/site/#backend=cpu&beam=5&text=${LONG_SENTENCE}${keys}`);
      await page.locator(FINISHED).waitFor();
      await page.waitForTimeout(1000);
      pageMs[name] = spread(
        await page.evaluate(frames, /** @type {[string, string]} */ ([selector, type])),
      );
    }
    return { pageMs };
  });
}

/** In the page: notes when the first frame with a network, and with a live one, has been painted. */
function watch() {
  const marks = /** @type {Record<string, number>} */ ({});
  Object.assign(window, { marks });
  new MutationObserver(() => {
    const reached = {
      example: document.querySelector(".network .token"),
      live: document.querySelector(".engine-status:not(:has(progress))"),
    };
    for (const [name, is] of Object.entries(reached)) {
      if (is)
        requestAnimationFrame(() => setTimeout(() => (marks[name] ??= performance.now() / 1000)));
    }
  }).observe(document, { childList: true, characterData: true, subtree: true });
}

/** @returns {Promise<object>} */
export function visits() {
  return inChromium(
    { folders: { site: "dist" }, bytesASecond: 10e6 / 8 },
    async (browser, site) => {
      const rounds = [];
      // The first round only has the server compress its files.
      for (let round = 0; round <= 3; round++) {
        const context = await browser.newContext(VIEWPORT);
        await context.addInitScript(watch);
        const visit = async () => {
          const page = await context.newPage();
          site.sent = 0;
          await page.goto(`${site.url}/site/`);
          await page.waitForFunction(() => "live" in Reflect.get(window, "marks"));
          const marks = {
            .../** @type {{ example: number, live: number }} */ (await page.evaluate("marks")),
            megabytes: site.sent / 1e6,
          };
          await page.waitForTimeout(2500);
          await page.close();
          return marks;
        };
        rounds.push({ first: await visit(), again: await visit() });
        await context.close();
      }
      const counted = rounds.slice(1);
      return {
        visitSeconds: {
          "first, example on screen": spread(counted.map(({ first }) => first.example)),
          "first, live": spread(counted.map(({ first }) => first.live)),
          "return, live": spread(counted.map(({ again }) => again.live)),
        },
        firstVisitMegabytes: spread(counted.map(({ first }) => first.megabytes)).median,
      };
    },
  );
}

/** In the worker: keeps hold of the engine's memory, which the browser's own measure leaves out. */
function exposeMemory() {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const made = await instantiateStreaming(source, imports);
    Object.assign(globalThis, { engineMemory: made.instance.exports.memory });
    return made;
  };
}

/** Chromium's flags for `openMeasurable`. */
export const MEASURABLE = ["--enable-blink-features=ForceEagerMeasureMemory"];

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {string} url
 * @returns {Promise<{ page: import("@playwright/test").Page, megabytes(): Promise<object> }>}
 */
export async function openMeasurable(browser, url) {
  const page = await browser.newPage({ ...VIEWPORT, serviceWorkers: "block" });
  await page.route("**/worker.js?*", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${exposeMemory})();${await response.text()}` });
  });
  await page.goto(url);
  const megabytes = async () => {
    const bytes = await page.evaluate(
      "performance.measureUserAgentSpecificMemory().then(({ bytes }) => bytes)",
    );
    const engine = await page.workers()[0]?.evaluate("engineMemory.buffer.byteLength");
    return {
      "scripts and elements": rounded(Number(bytes) / 1e6),
      engine: rounded(Number(engine) / 1e6),
    };
  };
  return { page, megabytes };
}

/** @returns {Promise<object>} */
export function memory() {
  return inChromium({ folders: { site: "dist" }, args: MEASURABLE }, async (browser, { url }) => {
    const { page, megabytes } = await openMeasurable(browser, `${url}/site/#backend=cpu`);
    await page.locator(LIVE).waitFor();
    /** @type {Record<string, object>} */
    const megabytesAfter = {};
    for (let count = 1; count <= 1000; count++) {
      await page.evaluate(keystroke, `${SENTENCES[count % SENTENCES.length]?.words} ${count}`);
      if (count % 250 === 0) megabytesAfter[`${count} sentences`] = await megabytes();
    }
    return { megabytesAfter };
  });
}
