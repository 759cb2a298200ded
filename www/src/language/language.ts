// The languages that the page is written in.

/** Each language's name in that language, and its tag for `lang` attributes and `Intl`. */
export const LANGUAGES = {
  en: { name: "English", tag: "en" },
  zh: { name: "中文", tag: "zh-Hans" },
} as const;

export type Language = keyof typeof LANGUAGES;
export const CODES = Object.keys(LANGUAGES) as Language[];

/** The same thing in every language. */
export type Each<Value = string> = Record<Language, Value>;

/** The first of a browser's preferences that the page speaks, or else English. */
export function preferred(tags: readonly string[]): Language {
  const codes = tags.map((tag) => CODES.find((code) => code === tag.toLowerCase().split("-")[0]));
  return codes.find((code) => code !== undefined) ?? "en";
}
