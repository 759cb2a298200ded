import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { settle } from "../../state/address";
import { text, type } from "../../state/translate";

/** The text box. It is not a controlled input, which would disturb an input method. */
export function SourceInput({
  language,
  hint,
}: {
  language: string | undefined;
  hint: string;
}): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  const composing = useRef(false);
  const value = text.value;
  useLayoutEffect(() => {
    if (box.current && box.current.value !== value) box.current.value = value;
  }, [value]);
  return (
    <textarea
      ref={box}
      class={value.length > 44 ? "long" : ""}
      aria-label="Source sentence"
      placeholder={hint}
      lang={language}
      rows={1}
      // Spelling services may send the text elsewhere.
      spellcheck={false}
      autocomplete="off"
      autocapitalize="off"
      enterkeyhint="done"
      onCompositionStart={() => {
        composing.current = true;
      }}
      onCompositionEnd={(event) => {
        composing.current = false;
        type(event.currentTarget.value);
      }}
      onInput={(event) => composing.current || type(event.currentTarget.value)}
      onKeyDown={(event) => {
        // Safari ends a composition before it reports the Enter that ended it, as key 229.
        if (event.isComposing || event.keyCode === 229) return;
        if (event.key === "Escape") event.currentTarget.blur();
        if (event.key !== "Enter") return;
        event.preventDefault();
        settle();
      }}
    />
  );
}
