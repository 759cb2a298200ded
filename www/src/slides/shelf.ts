// The user's own decks, which all windows of the site share.
//
// An edit is a function. It is applied on screen at once, and again to the stored deck inside the
// storage's transaction, so two windows keep each other's edits.

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Keeper, Table } from "../state/keeper";
import { DECK_FORMAT, type Deck, isFormat } from "./deck";
import { upToDate } from "./older";

export interface OwnDeck extends Deck {
  id: string;
  /** In milliseconds since 1970. */
  changed: number;
}

export type StoredDeck = OwnDeck & { unrolled_deck: number };

export interface Shelf {
  /** The one that was changed last is first. */
  decks: ReadonlySignal<OwnDeck[]>;
  /** The stored decks are known. */
  listed: ReadonlySignal<boolean>;
  restored: Promise<void>;
  /**
   * Takes effect here at once. `edit` is then applied again to what is stored, so it keeps what
   * another window did meanwhile. A deck that does not exist starts empty.
   */
  change(id: string, edit: (deck: Deck) => Deck): void;
  delete(id: string): void;
}

/** A later release's deck is neither shown nor touched. */
function opened(stored: StoredDeck | undefined): OwnDeck | undefined {
  if (!stored || !isFormat(stored.unrolled_deck)) return undefined;
  return { ...stored, slides: upToDate(stored.slides, stored.unrolled_deck) };
}

export function createShelf(table: Table<StoredDeck>, keeper: Keeper): Shelf {
  const held = signal<OwnDeck[]>([]);
  const listed = signal(false);
  /** How many changes each deck has had here. What was read before the last of them is stale. */
  const edits = new Map<string, number>();
  /** The decks whose last write failed. This window's copy is then the one that counts. */
  const unstored = new Set<string>();

  function hold(id: string, deck: OwnDeck | undefined): void {
    held.value = [...held.peek().filter((each) => each.id !== id), ...(deck ? [deck] : [])];
  }

  function holdEdited(id: string, deck: OwnDeck | undefined): void {
    edits.set(id, (edits.get(id) ?? 0) + 1);
    hold(id, deck);
  }

  async function adopt(id: string, reading: Promise<StoredDeck | undefined>): Promise<void> {
    const before = edits.get(id);
    const stored = await reading;
    if (edits.get(id) === before) hold(id, opened(stored));
  }

  async function read(id: string): Promise<void> {
    if (!unstored.has(id)) await keeper.attempt(() => adopt(id, table.get(id)));
  }
  table.onChange(read);

  function change(id: string, edit: (deck: Deck) => Deck): void {
    const changed = Math.max(Date.now(), ...held.peek().map((each) => each.changed + 1));
    const edited = (deck: Deck = { title: "", slides: [] }): StoredDeck => {
      const { title, slides } = edit(deck);
      return { unrolled_deck: DECK_FORMAT, id, changed, title, slides };
    };
    const here = edited(held.peek().find((each) => each.id === id));
    holdEdited(id, here);
    void keeper.keep(async () => {
      const revise = (stored: StoredDeck | undefined): StoredDeck | undefined => {
        if (!stored || unstored.has(id)) return here;
        const deck = opened(stored);
        return deck && edited(deck);
      };
      try {
        await adopt(id, table.change(id, revise));
        unstored.delete(id);
      } catch (error) {
        unstored.add(id);
        throw error;
      }
    });
  }

  return {
    decks: computed(() => held.value.toSorted((a, b) => b.changed - a.changed)),
    listed,
    restored: keeper
      .attempt(async () => Promise.all((await table.keys()).map(read)))
      .then(() => {
        listed.value = true;
      }),
    change,
    delete(id) {
      holdEdited(id, undefined);
      void keeper.attempt(() => table.delete(id));
    },
  };
}
