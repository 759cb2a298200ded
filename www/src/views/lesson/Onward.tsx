import type { JSX } from "preact";
import type { Phrase } from "../../language/phrases";
import { useWording } from "../../state/context";

interface Props {
  name: Phrase;
  /** There is nothing before this page, or nothing after it. */
  first: boolean;
  over: boolean;
  /** The next press reveals an answer. */
  asking: boolean;
  walked: { done: number; all: number } | undefined;
  back(): void;
  next(): void;
}

/** The buttons that turn the lesson's steps, or a deck's slides. */
export function Onward({ name, first, over, asking, walked, back, next }: Props): JSX.Element {
  const t = useWording();
  return (
    <nav class="onward" aria-label={t(name)}>
      <button type="button" class="action" aria-disabled={first} onClick={back}>
        {t("Back")}
      </button>
      <span class="note">{walked && walked.all > 0 && `${walked.done} / ${walked.all}`}</span>
      <button
        type="button"
        class={`forward ${asking ? "action" : "primary"}`}
        aria-disabled={over}
        onClick={next}
      >
        {asking ? t("Reveal") : t("Next")}
      </button>
    </nav>
  );
}
