// What `#locales` is in a bundle. Messages are compiled here, since the page may not use `eval`.

import compileModule from "@messageformat/core/lib/compile-module.js";
import { Failure } from "../checkout.mjs";
import { formatOf } from "./folders.mjs";
import { keyOf } from "./key.mjs";

/** @typedef {import("./folders.mjs").Folder} Folder */

/**
 * @param {Folder} folder
 * @param {string[]} ids
 * @returns {string} A module that exports a list: a function for each id, or a hole.
 */
function compiled(folder, ids) {
  const { code, messages } = folder;
  const format = formatOf(folder);
  const functions = ids.map((id) => {
    const text = messages[id];
    // Where English has no message, the page shows the id.
    if (!text || (code === "en" && text === id && !id.includes("{"))) return "";
    try {
      return format.compile(text);
    } catch (error) {
      throw new Failure(`The message "${id}" of ${code} is not valid. ${error}`);
    }
  });
  const texts = Object.fromEntries(ids.map((id) => [id, messages[id] ?? ""]));
  const [imports] = compileModule(format, texts).split("export default");
  return `${imports}export default [${functions.join(",\n")}];`;
}

/**
 * @param {Folder[]} folders
 * @param {string[]} ids
 * @returns {string} A module that exports `LOCALES`.
 */
function index(folders, ids) {
  const keys = ids.map(keyOf);
  const twin = ids.find((id, place) => keys.indexOf(keyOf(id)) !== place);
  if (twin) throw new Failure(`The id "${twin}" has the hash of another. Reword it.`);
  const locales = folders.map(
    ({ code, settings }, at) =>
      `{ ...${JSON.stringify({ ...settings, code })}, message: finder(messages${at}) }`,
  );
  return `
    import { keyOf } from "./scripts/locales/key.mjs";
    ${folders.map((_, at) => `import messages${at} from "#locales/${at}";`).join("\n")}
    const places = new Map([${keys}].map((key, place) => [key, place]));
    const finder = (messages) => (id) => messages[places.get(keyOf(id))];
    export const LOCALES = [${locales}];`;
}

/**
 * Gives scripts `#locales`, and style sheets `#locales/styles`.
 * @param {Folder[]} folders
 * @param {(id: string) => boolean} needs Whether the bundle can show a message.
 * @returns {import("esbuild").Plugin}
 */
export function localesPlugin(folders, needs = () => true) {
  const ids = Object.keys(folders[0]?.messages ?? {}).filter(needs);
  const sheets = folders.flatMap(({ styles }) =>
    styles ? `@import ${JSON.stringify(styles)};` : [],
  );
  /** @type {Record<string, string>} */
  const modules = {
    "#locales": index(folders, ids),
    "#locales/styles": sheets.join("\n"),
    ...Object.fromEntries(folders.map((each, at) => [`#locales/${at}`, compiled(each, ids)])),
  };
  return {
    name: "locales",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^#locales/ }, ({ path }) => ({ path, namespace: "locales" }));
      onLoad({ filter: /./, namespace: "locales" }, ({ path }) => ({
        contents: modules[path],
        loader: path === "#locales/styles" ? "css" : "js",
        resolveDir: ".",
      }));
    },
  };
}

/**
 * A figure has no lesson.
 * @param {string} id
 * @returns {boolean}
 */
export function isForFigure(id) {
  return !id.startsWith("lesson.");
}
