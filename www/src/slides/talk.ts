// Going through a deck: the slide on screen, and the answers that have been revealed.

import { batch, computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { ParamStore } from "../state/store";
import type { Deck, Slide } from "./deck";
import type { Stage } from "./stage";

export interface Talk {
  slides: ReadonlySignal<Slide[]>;
  index: ReadonlySignal<number>;
  slide: ReadonlySignal<Slide | undefined>;
  /** The slide has a question, and its answer is still hidden. */
  asking: ReadonlySignal<boolean>;
  /** `next` has nothing more to show. */
  over: ReadonlySignal<boolean>;
  go(index: number): void;
  /** Lets the address's number alone choose the slide, once the deck has changed. */
  release(): void;
  /** Reveals the answer, or moves to a step's next stop, or shows the next slide. */
  next(): void;
  back(): void;
  /** Shows the picture as the slide keeps it. */
  restore(): void;
  hideAnswers(): void;
}

export function createTalk(
  store: ParamStore,
  deck: ReadonlySignal<Deck | undefined>,
  stage: Stage,
): Talk {
  const slides = computed(() => deck.value?.slides ?? []);
  /**
   * The slide that the address's number stood for. It stays on screen when slides are moved, here
   * or in another window, and the number follows it.
   */
  const held = signal<{ id: string; at: number } | null>(null);
  const index = computed(() => {
    const at = store.param.slide.value;
    const id = held.value?.at === at && held.value.id;
    const found = slides.value.findIndex((slide) => slide.id === id);
    return found >= 0 ? found : Math.max(0, Math.min(at, slides.value.length - 1));
  });
  const slide = computed(() => slides.value[index.value]);
  effect(() => {
    const [id, at] = [slide.value?.id, index.value];
    if (id === undefined || (id === held.value?.id && at === held.value.at)) return;
    held.value = { id, at };
    if (at !== store.param.slide.peek()) store.amend({ slide: at });
  });

  const release = (): void => {
    held.value = null;
  };
  store.onAddress(release);

  let backwards = false;
  const restore = (): void => stage.show(slide.peek()?.view ?? "", backwards);
  const pictureKey = computed(() => `${slide.value?.id} ${slide.value?.view}`);
  pictureKey.subscribe(() => {
    untracked(restore);
    backwards = false;
  });

  const revealed = signal<readonly string[]>([]);
  const asking = computed(() => {
    const { lesson } = stage.state.value;
    if (lesson) return lesson.asking.value;
    return Boolean(slide.value?.answer) && !revealed.value.includes(slide.value?.id ?? "");
  });

  function go(to: number): void {
    if (!slides.peek()[to] || to === index.peek()) return;
    backwards = false;
    store.linkFaults.value = { unread: [] };
    store.navigate({ slide: to });
  }

  function hideAnswers(): void {
    batch(() => {
      revealed.value = [];
      stage.forget();
    });
  }

  return {
    slides,
    index,
    slide,
    asking,
    over: computed(() => {
      const { done, all } = stage.state.value.lesson?.walked.value ?? { done: 0, all: 0 };
      return index.value >= slides.value.length - 1 && !asking.value && done === all;
    }),
    go,
    release,
    restore,
    hideAnswers,
    next() {
      const { lesson } = stage.state.peek();
      if (lesson?.nextWithin()) return;
      if (asking.peek()) revealed.value = [...revealed.peek(), slide.peek()?.id ?? ""];
      else go(index.peek() + 1);
    },
    back() {
      if (stage.state.peek().lesson?.backWithin() || index.peek() === 0) return;
      batch(() => {
        go(index.peek() - 1);
        backwards = true;
      });
    },
  };
}
