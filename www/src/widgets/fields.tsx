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

/** Binds a text box to a value. It reports nothing while an input method is composing. */
export function useTyping<Box extends HTMLInputElement | HTMLTextAreaElement>(
  value: string,
  onType: (text: string) => void,
): TypingProps<Box> {
  const ref = useRef<Box>(null);
  const composing = useRef(false);
  useLayoutEffect(() => {
    if (ref.current && ref.current.value !== value) ref.current.value = value;
  }, [value]);
  const onInput = (): void => {
    if (ref.current && !composing.current) onType(ref.current.value);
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
