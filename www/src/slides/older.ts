// Brings a deck of an older format up to date, whether it is a file, a link or stored.

import { opensLesson, pairsOf } from "../address/fragment";

/** In format 1, a network was at the Numbers level unless its view named another. */
function withLevel(view: string): string {
  const pairs = pairsOf(view);
  if (!view || pairs.has("level") || opensLesson(pairs)) return view;
  return String(new URLSearchParams([...pairs, ["level", "numbers"]]));
}

export function upToDate<Slide extends { view: string }>(slides: Slide[], format: number): Slide[] {
  return format === 1 ? slides.map((slide) => ({ ...slide, view: withLevel(slide.view) })) : slides;
}
