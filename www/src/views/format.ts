// Numbers and names as the page writes them. Rounding never makes a probability look like 0 or 1.

import type { Config } from "../protocol/engine";

export function percent(probability: number, digits = 0): string {
  const least = 10 ** -digits;
  const value = 100 * probability;
  if (value > 0 && value < least / 2) return `<${least.toFixed(digits)}%`;
  if (value >= 100 - least / 2) return `>${(100 - least).toFixed(digits)}%`;
  return `${value.toFixed(digits)}%`;
}

/** With a real minus sign, and none on a zero. */
export function decimal(value: number, digits = 2): string {
  const text = Math.abs(value).toFixed(digits);
  return value < 0 && Number(text) !== 0 ? `−${text}` : text;
}

export function count(value: number): string {
  return value.toLocaleString("en");
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

export function milliseconds(ms: number): string {
  return `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
}

const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });

export function languageName(code: string): string {
  return LANGUAGES.of(code) ?? code;
}

export function architecture({ cell, context }: Config): string {
  const kind = { initial: "no attention", fixed: "one fixed context", attention: "attention" };
  return `${cell.toUpperCase()} with ${kind[context]}`;
}
