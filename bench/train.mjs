// An update in the Train tab, with its default settings; with --against, beside another build's.

import { pageModule } from "../scripts/page-module.mjs";
import { call, inChromium, rounded, spread } from "./harness.mjs";

/**
 * @param {string[]} sites
 * @returns {Promise<object>}
 */
export async function train(sites) {
  const contents = `export { recipeOf } from "./train/settings"; export { DEFAULTS } from "./address/params";`;
  const { recipeOf, DEFAULTS } = await pageModule(contents);
  const folders = Object.fromEntries(sites.map((folder, index) => [`site${index}`, folder]));
  return inChromium({ folders }, async (browser, { url }) => {
    /** @type {Record<string, object>} */
    const updateMs = {};
    for (const [task, cell] of [
      ["digits", "gru"],
      ["dates", "gru"],
      ["digits", "lstm"],
    ]) {
      const input = {
        sites: Object.keys(folders),
        task,
        recipe: recipeOf({ ...DEFAULTS, task, cell }),
      };
      const [ours, other] = (await call(browser, url, "updates", input)).map(spread);
      updateMs[`${task}, ${cell}`] = {
        ours,
        ...(other && { other, speedup: rounded(other.median / ours.median) }),
      };
    }
    return { updateMs };
  });
}
