// Records the README's animation from dist/. It needs Chromium, ffmpeg and a Chinese font.

import { execFileSync } from "node:child_process";
import { inChromium } from "../bench/harness.mjs";

const SENTENCE = "Ich habe gestern ein Buch gelesen.";
const FRAMES_A_SECOND = 10;
/** The second output attends here. */
const FIRST_STOP = 23;

/** @type {Buffer[]} */
const frames = [];
await inChromium({ folders: { site: "dist" } }, async (browser, { url }) => {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  // Animations are stopped and set to a time, so that a slow machine records the same frames.
  const shoot = async (/** @type {number} */ ms) => {
    await page.evaluate((ms) => {
      for (const animation of document.getAnimations()) {
        animation.pause();
        animation.currentTime = ms;
      }
    }, ms);
    return page.screenshot();
  };
  const hold = async (/** @type {number} */ count) => {
    await page.locator("output[aria-busy=false]:not(:empty)").waitFor();
    frames.push(...Array(count).fill(await shoot(1000)));
    await page.evaluate(() => document.getAnimations().map((animation) => animation.finish()));
  };
  const move = async (/** @type {number} */ count) => {
    for (let frame = 1; frame <= count; frame++)
      frames.push(await shoot((1000 * frame) / FRAMES_A_SECOND));
  };
  const press = async (/** @type {string | RegExp} */ name) => {
    await page.getByRole("button", { name, exact: true }).dispatchEvent("click");
  };
  await page.goto(`${url}/site/#backend=cpu&level=idea&model=de-en-attention`);
  await page.locator(".engine-status:not(:has(progress))").waitFor();

  const box = page.getByRole("textbox");
  for (const { index, 0: word } of SENTENCE.matchAll(/\S+/g)) {
    await box.fill(SENTENCE.slice(0, index + word.length));
    await hold(4);
  }
  await box.blur();
  await hold(8);
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...inputs) {
      const animation = animate.apply(this, inputs);
      animation.pause();
      return animation;
    };
  });
  await press(/^Encoder/);
  await move(6);
  await hold(16);

  const scrubber = page.getByRole("slider", { name: "Step" });
  for (let stop = FIRST_STOP; stop < FIRST_STOP + 9; stop++) {
    await scrubber.fill(String(stop));
    await scrubber.blur();
    await move(stop % 3 === FIRST_STOP % 3 ? 7 : 3);
    await hold(3);
  }

  await press("Numbers");
  await move(6);
  await hold(10);
  await page.evaluate("location.hash += '&pin=x5y3&open=attention'");
  await page.locator(".inspector table").first().waitFor();
  await hold(25);
});

const palette = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none";
execFileSync(
  "ffmpeg",
  `-y -v error -framerate ${FRAMES_A_SECOND} -i - -vf ${palette} docs/page.gif`.split(" "),
  { input: Buffer.concat(frames) },
);
