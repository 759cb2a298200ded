// The languages that the page is written in. They are the folders of www/locales/.

import { LOCALES } from "#locales";
import type { Locale } from "./locale";

/** One of `CODES`. */
export type Language = string;
export const CODES: Language[] = LOCALES.map(({ code }) => code);

export function localeOf(language: Language): Locale {
  return LOCALES.find(({ code }) => code === language) ?? (LOCALES[0] as Locale);
}

/** The language that fits a tag best: `zh-CN` is `zh`, and `pt` is `pt-BR` if there is no other. */
export function languageOf(tag: string): Language | undefined {
  const wanted = `${tag.trim().toLowerCase().replaceAll("_", "-")}-`;
  const kin = CODES.filter((code) => wanted.startsWith(`${code.toLowerCase().split("-")[0]}-`));
  return kin.findLast((code) => wanted.startsWith(`${code.toLowerCase()}-`)) ?? kin[0];
}

/** The first of a browser's preferences that the page speaks, or else English. */
export function preferred(tags: readonly string[]): Language {
  return tags.map(languageOf).find((code) => code !== undefined) ?? "en";
}
