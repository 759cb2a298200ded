// A deck as a file.

import { type Deck, MAX_DECK_BYTES, readDeck, tooLarge, writeDeck } from "./deck";

export function deckFile(deck: Deck): File {
  const name = deck.title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["deck"];
  return new File([`${writeDeck(deck, 2)}\n`], `${name.join("-")}.slides.json`, {
    type: "application/json",
  });
}

/** Traces are JSON too, and a file may have been renamed, so its start is looked at as well. */
export async function isDeckFile(file: File): Promise<boolean> {
  if (/\.slides\b.*\.json$/i.test(file.name)) return true;
  const start = await file.slice(0, /\.json$/i.test(file.name) ? MAX_DECK_BYTES : 64).text();
  return /[{,]\s*"unrolled_deck"\s*:/.test(start);
}

export async function readDeckFile(file: File): Promise<Deck> {
  if (file.size > MAX_DECK_BYTES) throw tooLarge();
  return readDeck(await file.text());
}
