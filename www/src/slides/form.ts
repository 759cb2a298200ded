// The slide that is being written. What was typed outlasts a form that is closed without saving.

import { batch, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { LONGEST, NO_WORDS, newId, type Picture, type Slide, type Words } from "./deck";
import type { Decks } from "./decks";
import type { Editing } from "./editing";
import { readView } from "./view";

export interface Draft {
  isNew: boolean;
  deckId: string;
  /** As it was when the form opened. */
  slide: Slide;
  /** Only the fields that were typed in, so that another window's edit of the others stays. */
  typed: Partial<Words>;
}

export interface SlideForm {
  /** `null` while the form is closed. */
  draft: ReadonlySignal<Draft | null>;
  /** Where the last new slide went, until the user has seen that. */
  added: Signal<{ deckId: string; index: number } | null>;
  add(picture: Picture): void;
  edit(slide: Slide): void;
  type(typed: Partial<Words>): void;
  /** Sends a new slide to another deck. */
  aim(deckId: string): void;
  /** The form stays open if the slide is refused. */
  save(): void;
  /** Keeps what was typed for the next time. */
  close(): void;
  discard(): void;
}

/** Each step has other words, and every other new slide may take up the same draft. */
const keyOf = ({ isNew, slide }: Omit<Draft, "typed">): string =>
  isNew ? `new ${readView(slide.view).step?.id}` : slide.id;

export function createForm(
  decks: Decks,
  editing: Editing,
  onTab: ReadonlySignal<boolean>,
): SlideForm {
  const draft = signal<Draft | null>(null);
  const added: SlideForm["added"] = signal(null);
  onTab.subscribe(() => {
    added.value = null;
  });
  const unsaved = new Map<string, Partial<Words>>();

  function open(slide: Slide, isNew: boolean): void {
    const opened = { isNew, slide, deckId: editing.deckId() };
    batch(() => {
      editing.fault.value = null;
      added.value = null;
      draft.value = { ...opened, typed: unsaved.get(keyOf(opened)) ?? {} };
    });
  }

  function amend(changes: Partial<Draft>): void {
    const now = draft.peek();
    if (now) draft.value = { ...now, ...changes };
  }

  function close(keeps: boolean): void {
    const now = draft.peek();
    if (now) unsaved.set(keyOf(now), keeps ? now.typed : {});
    editing.fault.value = null;
    draft.value = null;
  }

  function save(): void {
    const now = draft.peek();
    if (!now) return;
    const { deckId, slide, typed, isNew } = now;
    // The form marks a field that is too long.
    if (Object.entries(typed).some(([key, text]) => text.length > LONGEST[key as keyof Words]))
      return;
    const trimmed = Object.entries(typed).map(([key, text]) => [key, text.trim()]);
    const index = editing.put(deckId, slide, Object.fromEntries(trimmed));
    if (index === undefined) return;
    close(false);
    decks.choose(deckId);
    if (onTab.peek() && !decks.linked.peek()) decks.show(deckId, index);
    else if (isNew) added.value = { deckId, index };
  }

  return {
    draft,
    added,
    add: (picture) => open({ id: newId(), ...NO_WORDS, ...picture }, true),
    edit: (slide) => open(slide, false),
    type: (typed) => amend({ typed: { ...draft.peek()?.typed, ...typed } }),
    aim: (deckId) => amend({ deckId }),
    save: () => batch(save),
    close: () => close(true),
    discard: () => close(false),
  };
}
