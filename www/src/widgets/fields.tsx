// Labelled inputs. The caller holds their values.

import type { InputHTMLAttributes, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface TypingProps<Box> {
  ref: { current: Box | null };
  spellcheck: false;
  autocomplete: "off";
  autocapitalize: "off";
  onCompositionStart(): void;
  onCompositionEnd(): void;
  onInput(): void;
}

/** Android's keyboards compose every Latin word, and end that only at the next space. */
const PAUSE_MS = 300;
/** In these languages, the letters being composed only spell a character that is not yet chosen. */
const COMPOSED_SCRIPTS = /^(zh|ja)\b/;

/** Binds a text box to a value. While an input method is composing, it reports only after a pause. */
export function useTyping<Box extends HTMLInputElement | HTMLTextAreaElement>(
  value: string,
  onType: (text: string) => void,
): TypingProps<Box> {
  const ref = useRef<Box>(null);
  const composing = useRef(false);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  useLayoutEffect(() => {
    if (ref.current && ref.current.value !== value) ref.current.value = value;
  }, [value]);
  useLayoutEffect(() => {
    // Preact would assign this as a property, which is a boolean, and "off" would turn it on.
    ref.current?.setAttribute("autocorrect", "off");
    return () => clearTimeout(pause.current);
  }, []);
  const onInput = (): void => {
    clearTimeout(pause.current);
    const box = ref.current;
    if (!box) return;
    if (!composing.current) onType(box.value);
    else if (!COMPOSED_SCRIPTS.test(box.lang))
      pause.current = setTimeout(() => onType(box.value), PAUSE_MS);
  };
  return {
    ref,
    // Spelling services may send the text elsewhere.
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off",
    onInput,
    onCompositionStart() {
      composing.current = true;
    },
    onCompositionEnd() {
      composing.current = false;
      onInput();
    },
  };
}

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
}

export function TextField({
  label,
  value,
  onChange,
  hint,
}: FieldProps<string> & { hint?: string }): JSX.Element {
  return (
    <label class="labelled wide">
      {label}
      <input type="text" placeholder={hint} {...useTyping<HTMLInputElement>(value, onChange)} />
    </label>
  );
}

type Bounds = Pick<InputHTMLAttributes, "min" | "max" | "step">;

export function Slider({
  label,
  value,
  onChange,
  ...bounds
}: FieldProps<number> & Bounds): JSX.Element {
  return (
    <label class="labelled">
      {label}
      <input
        type="range"
        aria-label={label}
        {...bounds}
        value={value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <b>{value.toFixed(bounds.step === 0.1 ? 1 : 2)}</b>
    </label>
  );
}

/** A whole number from 0. What is out of range is marked, and not reported. */
export function Counter({
  label,
  value,
  onChange,
  max = 2 ** 32 - 1,
}: FieldProps<number> & { max?: number }): JSX.Element {
  const typing = useTyping<HTMLInputElement>(String(value), (text) => {
    if (typing.ref.current?.validity.valid) onChange(Number(text));
  });
  return (
    <label class="labelled">
      {label}
      <input type="number" required min={0} max={max} {...typing} />
    </label>
  );
}

export function Choice<Value extends string>({
  label,
  options,
  value,
  onChange,
}: FieldProps<Value> & { options: Partial<Record<Value, string>> }): JSX.Element {
  return (
    <label class="labelled">
      {label}
      <select
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value as Value)}
      >
        {(Object.keys(options) as Value[]).map((option) => (
          <option key={option} value={option}>
            {options[option]}
          </option>
        ))}
      </select>
    </label>
  );
}
