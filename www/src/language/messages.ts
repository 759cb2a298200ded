// Errors travel in English, from the engine and the page alike, and are put into the reader's
// language where they are shown. A message is known by its template, and so is a cause inside it.

import type { Language } from "./language";
import { fill, type Values } from "./phrases";
import { MESSAGES as ZH } from "./zh/messages";

type Template = keyof typeof ZH;

const CATALOGUES: Record<Exclude<Language, "en">, Record<Template, string>> = { zh: ZH };

export function message<Text extends Template>(
  template: Text,
  ...[values]: Values<Text, string | number>
): string {
  return fill(template, values).join("");
}

/**
 * A message must be matched before the cause at its end is. So templates that start with words come
 * first, and among equals those with more words.
 */
const PATTERNS = (Object.keys(ZH) as Template[])
  .map((template) => {
    const parts = template.split(/\{(\w+)\}/);
    const source = parts.map((part, index) =>
      index % 2 ? "(.*?)" : part.replace(/[^\w\s]/g, "\\$&"),
    );
    const names = parts.filter((_, index) => index % 2);
    const words = parts.filter((_, index) => index % 2 === 0);
    return {
      template,
      names,
      rank: (words[0] ? 1000 : 0) + words.join("").length,
      pattern: new RegExp(`^${source.join("")}$`, "s"),
    };
  })
  .sort((a, b) => b.rank - a.rank);

/** A library's own words, such as a JSON parser's, stay as they are. */
function translated(text: string, catalogue: Record<Template, string>): string {
  for (const { template, names, pattern } of PATTERNS) {
    const found = pattern.exec(text)?.slice(1);
    if (!found) continue;
    const values = names.map((name, index) => {
      const value = found[index] ?? "";
      // A file's name is the user's text, whatever it looks like.
      const own = ["file", "model"].includes(name) && !Object.hasOwn(catalogue, value);
      return [name, own ? value : translated(value, catalogue)];
    });
    return fill(catalogue[template], Object.fromEntries(values)).join("");
  }
  return text;
}

/** A message as a whole sentence in `language`. */
export function explainIn(language: Language, text: string): string {
  if (language !== "en") return `${translated(text, CATALOGUES[language])}。`;
  // A file's name keeps its case.
  const first = /^\S+\.\w/.test(text) ? text.charAt(0) : text.charAt(0).toUpperCase();
  return first + text.slice(1) + (text.endsWith(".") ? "" : ".");
}
