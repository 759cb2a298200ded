// Our CPU engine against onnxruntime-web: one Chromium, one thread each, the same weights and sentences.

import { call, inChromium, rounded, SENTENCES, spread } from "./harness.mjs";

/**
 * @typedef {import("./browser/ours.mjs").Run
 *   & { tokens: number, sentence: number, beam: number, who: string, numbers?: number }} Run
 */

/** @param {Run[]} runs */
const timesOf = (runs) => ({
  encoderMs: spread(runs.map(({ encoderMs }) => encoderMs)),
  stepMs: spread(runs.map(({ encoderMs, totalMs, rows }) => (totalMs - encoderMs) / rows.length)),
  sentenceMs: spread(runs.map(({ totalMs }) => totalMs)),
});

/**
 * The sum of each sentence's median time.
 * @param {Run[]} runs
 * @returns {number}
 */
function totalOf(runs) {
  const sentences = [...new Set(runs.map(({ sentence }) => sentence))];
  const median = (/** @type {number} */ index) =>
    timesOf(runs.filter(({ sentence }) => sentence === index)).sentenceMs.median;
  return sentences.reduce((sum, index) => sum + median(index), 0);
}

/**
 * One length and one width. Each form is timed on the sentences for which it takes as many steps as we do.
 * @param {Run[]} runs
 */
export function compare(runs) {
  const by = (/** @type {string} */ name) => runs.filter(({ who }) => who === name);
  const ours = by("ours");
  const mine = (/** @type {Run} */ run) => ours.find(({ sentence }) => sentence === run.sentence);
  const differing = by("f32").find((run) => String(run.ids) !== String(mine(run)?.ids));
  if (differing)
    throw new Error(`the peer's f32 form translates otherwise: ${JSON.stringify(differing)}`);

  const [best] = ["f32", "int8", "uint8"]
    .map((form) => {
      const theirs = by(form).filter((run) => run.rows.length === mine(run)?.rows.length);
      const shared = new Set(theirs.map(({ sentence }) => sentence));
      const own = ours.filter(({ sentence }) => shared.has(sentence));
      return { form, theirs, own, sentences: shared.size, speedup: totalOf(theirs) / totalOf(own) };
    })
    .filter(({ sentences }) => sentences > 0)
    .sort((a, b) => a.speedup - b.speedup);
  if (!best) throw new Error("no form of the peer takes the same number of steps");
  return {
    speedup: rounded(best.speedup),
    form: best.form,
    sentences: best.sentences,
    steps: spread(best.own.map(({ rows }) => rows.length)).median,
    tracedNumbers: spread(best.own.map(({ numbers = 0 }) => numbers)).median,
    ours: timesOf(best.own),
    peer: timesOf(best.theirs),
  };
}

/** @returns {Record<"site" | "ort" | "graphs", string>} */
export function peerFolders() {
  return {
    site: "dist",
    ort: "node_modules/onnxruntime-web/dist",
    graphs: process.env.GRAPHS ?? "",
  };
}

/** @returns {Promise<object>} */
export async function peer() {
  const texts = SENTENCES.map(({ words }) => words).sort((a, b) => b.length - a.length);
  /** @type {Run[]} */
  const runs = await inChromium({ folders: peerFolders() }, (browser, { url }) =>
    call(browser, url, "race", texts),
  );
  const both = (/** @type {number} */ length) => {
    const at = (/** @type {number} */ width) =>
      compare(runs.filter(({ tokens, beam }) => tokens === length && beam === width));
    return { beam1: at(1), beam5: at(5) };
  };
  const tokens = { 5: both(5), 20: both(20), 200: both(200) };
  const [short, long] = [tokens[20].beam1, tokens[200].beam1];
  return {
    tokens,
    growthFrom20To200: {
      sourceTimesOutput: rounded((202 * long.steps) / (22 * short.steps)),
      time: rounded(long.ours.sentenceMs.median / short.ours.sentenceMs.median),
      trace: rounded(long.tracedNumbers / short.tracedNumbers),
    },
    speedup: { beam1: short.speedup, beam5: tokens[20].beam5.speedup },
  };
}
