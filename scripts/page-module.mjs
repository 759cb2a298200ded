// Lets a script use the page's own definitions.

import { build } from "esbuild";
import { readFolders } from "./locales/folders.mjs";
import { localesPlugin } from "./locales/plugin.mjs";

/**
 * @param {string} contents Exports from `www/src`, as TypeScript.
 * @param {import("./locales/folders.mjs").Folder[]} languages
 * @returns {Promise<any>}
 */
export async function pageModule(contents, languages = readFolders()) {
  const stdin = { contents, resolveDir: "www/src" };
  const plugins = [localesPlugin(languages)];
  const { outputFiles } = await build({
    stdin,
    plugins,
    bundle: true,
    format: "esm",
    write: false,
  });
  return importText(outputFiles[0]?.text ?? "");
}

/**
 * @param {string} source
 * @returns {Promise<any>}
 */
export function importText(source) {
  return import(`data:text/javascript,${encodeURIComponent(source)}`);
}
