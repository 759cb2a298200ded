// Times the caption of one photo, and a sentence's translation, in turn.

import * as ours from "./ours.mjs";

const SENTENCE = "Ein kleines Mädchen in einem blauen Kleid läuft am Strand.";

/**
 * @param {string} url The photo's.
 * @returns {Promise<Record<string, number[]>>}
 */
export default async function captions(url) {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(224, 224).getContext("2d")
  );
  context.drawImage(await createImageBitmap(await (await fetch(url)).blob()), 0, 0, 224, 224);
  const photo = new Uint8Array(
    context.getImageData(0, 0, 224, 224).data.filter((_, at) => at % 4 < 3),
  );
  const describer = await ours.open("site", "cpu", "site/photos/photo-en");
  const translator = await ours.open("site", "cpu");
  const runs = [];
  for (let pass = 0; pass <= 15; pass++) {
    const [greedy, beam] = [
      await ours.run(describer, { photo }, 1),
      await ours.run(describer, { photo }, 3),
    ];
    // The first pass warms both up, and is not counted.
    const sentence = await ours.run(translator, SENTENCE, 1);
    if (pass > 0) runs.push({ greedy, beam, sentence });
  }
  return {
    encoder: runs.map(({ greedy }) => greedy.encoderMs),
    greedy: runs.map(({ greedy }) => greedy.totalMs),
    beam3: runs.map(({ beam }) => beam.totalMs),
    sentence: runs.map(({ sentence }) => sentence.totalMs),
  };
}
