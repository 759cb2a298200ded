// The Slides tab's whole state.

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Params } from "../address/params";
import type { TextStorage } from "../lesson/record";
import type { ParamStore } from "../state/store";
import type { Deck } from "./deck";
import { createDecks, type Decks } from "./decks";
import { createEditing, type Editing } from "./editing";
import { createForm, type SlideForm } from "./form";
import { pack } from "./link";
import type { Shelf } from "./shelf";
import { createStage, type Stage, type StageDependencies } from "./stage";
import { createTalk, type Talk } from "./talk";

export interface SlidesState {
  store: ParamStore;
  decks: Decks;
  editing: Editing;
  form: SlideForm;
  talk: Talk;
  stage: Stage;
  /** The deck on screen, for a link. It is `null` if too long, and `undefined` until it is known. */
  packed: ReadonlySignal<string | null | undefined>;
  /** The handout shows all slides at once, so each position has a stage of its own. */
  paperStage(index: number): Stage;
}

export interface SlidesDependencies extends StageDependencies {
  shelf: Shelf;
  thisWindow: TextStorage;
  /** Shows the tab, with these changes, in a new history entry. */
  open(changes: Partial<Params>): void;
}

export function createSlides(dependencies: SlidesDependencies): SlidesState {
  const { tab: store, shelf, thisWindow, open } = dependencies;
  const { handout, present } = store.param;
  const decks = createDecks(store, shelf, thisWindow, (changes) => {
    talk.release();
    open({ ...changes, handout: false });
  });
  const editing = createEditing(decks);
  const stage = createStage(
    dependencies,
    computed(() => store.active.value && !handout.value),
  );
  const talk: Talk = createTalk(store, decks.shown, stage);
  // The teacher may have looked at the answers before the class.
  present.subscribe((presents) => presents && talk.hideAnswers());

  const lastPacked = signal<{ deck: Deck; packed: string | null } | null>(null);
  effect(() => {
    const deck = decks.shown.value;
    if (!deck || !store.active.value || deck === lastPacked.peek()?.deck) return;
    void pack(deck).then((packed) => {
      if (deck === decks.shown.peek()) lastPacked.value = { deck, packed };
    });
  });

  const paperStages: Stage[] = [];
  function paperStage(index: number): Stage {
    paperStages[index] ??= createStage(
      dependencies,
      computed(() => store.active.value && handout.value && index < talk.slides.value.length),
      "paper",
    );
    return paperStages[index];
  }

  return {
    store,
    decks,
    editing,
    form: createForm(decks, editing, store.active),
    talk,
    stage,
    paperStage,
    packed: computed(() =>
      lastPacked.value?.deck === decks.shown.value ? lastPacked.value?.packed : undefined,
    ),
  };
}
