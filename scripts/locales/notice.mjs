// What index.html says until the page starts. No script runs yet, so it is there in every language.

import { formatOf } from "./folders.mjs";

/**
 * @param {import("./folders.mjs").Folder[]} folders
 * @returns {string} HTML.
 */
export function unstartedNotice(folders) {
  const paragraphs = folders.flatMap((folder) => {
    const message = folder.messages["page.unstarted"];
    if (!message) return [];
    const html = formatOf(folder)
      .compile(message)({})
      .join("")
      .replaceAll("&", "&amp;")
      .replaceAll("<", "&lt;")
      .replace(/`(.*?)`/g, "<code>$1</code>");
    return `<p lang="${folder.settings.tag}">${html}</p>`;
  });
  return paragraphs.join("\n");
}
