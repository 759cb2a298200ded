// t5-small in our engine and in each form of the peer, in turn on the same sources.

import { integers, ort } from "./onnx.mjs";
import * as ours from "./ours.mjs";

const FORMS = ["f32", "int8", "uint8"];
const [START, END, HEADS, HEAD_SIZE] = [0, 1, 8, 64];
const REPEATS = 3;

/**
 * Greedy search with a key-value cache. bench/graphs/export_t5.py makes the graphs.
 * @param {string} form
 * @returns {Promise<(source: number[]) => Promise<import("./ours.mjs").Run>>}
 */
async function openPeer(form) {
  const load = (/** @type {string} */ name) =>
    ort.InferenceSession.create(`/graphs/t5-${name}-${form}.onnx`);
  const [encoder, decoder] = [await load("encode"), await load("greedy")];
  const empty = (/** @type {number} */ index) =>
    new ort.Tensor("float32", [], index % 2 ? [HEADS, 0, HEAD_SIZE] : [HEADS, HEAD_SIZE, 0]);
  return async (source) => {
    const started = performance.now();
    /** @type {Record<string, any>} */
    const inputs = { ...(await encoder.run({ source: integers(source) })) };
    const encoderMs = performance.now() - started;
    const cached = [...Object.keys(inputs).keys()];
    /** @type {Record<string, any>} */
    let last = { best: integers([START]) };
    const ids = [];
    while (ids.at(-1) !== END && ids.length < 2 * source.length + 10) {
      for (const index of cached) inputs[`past${index}`] = last[`next${index}`] ?? empty(index);
      last = await decoder.run({ ...inputs, token: last.best });
      ids.push(Number(last.best.data[0]));
    }
    return { ids, rows: ids.map(() => 1), encoderMs, totalMs: performance.now() - started };
  };
}

/**
 * @param {string[]} texts
 * @returns {Promise<object[]>}
 */
export default async function race(texts) {
  const model = await ours.open("site", "cpu", "graphs/t5-small");
  /** @type {Record<string, Awaited<ReturnType<typeof openPeer>>>} */
  const peers = {};
  for (const form of FORMS) peers[form] = await openPeer(form);
  const [runs, all] = [/** @type {object[]} */ ([]), ["ours", ...FORMS]];
  for (const [sentence, text] of texts.entries()) {
    const source = (await ours.run(model, text, 1)).tokens.map(({ id }) => id);
    // The first sentence has one more pass, which warms the peer up and is not counted.
    for (let pass = sentence === 0 ? 0 : 1; pass <= REPEATS; pass++) {
      for (const who of [...all.slice(pass), ...all.slice(0, pass)]) {
        const run = await (peers[who]?.(source) ?? ours.run(model, text, 1));
        if (pass > 0) runs.push({ ...run, tokens: source.length, sentence, beam: 1, who });
      }
    }
  }
  return runs;
}
