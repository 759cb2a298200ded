// Brings a deck of an older format up to date, whether it is a file, a link or stored.

import { opensLesson, pairsOf } from "../address/fragment";

/** In format 1, a network was at the Numbers level unless its view named another, and `large` did nothing. */
function renewed(view: string): string {
  const pairs = new Map(pairsOf(view));
  if (!view || opensLesson(pairs) || (pairs.has("level") && !pairs.has("large"))) return view;
  pairs.delete("large");
  if (!pairs.has("level")) pairs.set("level", "numbers");
  return String(new URLSearchParams([...pairs]));
}

export function upToDate<Slide extends { view: string }>(slides: Slide[], format: number): Slide[] {
  return format === 1 ? slides.map((slide) => ({ ...slide, view: renewed(slide.view) })) : slides;
}
