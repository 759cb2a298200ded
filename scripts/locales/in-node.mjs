// What `#locales` is in Node, where the tests run the page's source with no bundler.

import { formatOf, readFolders } from "./folders.mjs";

/** @type {import("../../www/src/language/locale").Locale[]} */
export const LOCALES = readFolders().map((folder) => {
  const { code, settings, messages } = folder;
  const format = formatOf(folder);
  const compiled = new Map();
  return {
    ...settings,
    code,
    message(id) {
      if (messages[id] && !compiled.has(id)) compiled.set(id, format.compile(messages[id]));
      return compiled.get(id);
    },
  };
});
