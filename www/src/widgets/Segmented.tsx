import type { JSX } from "preact";

interface Props<Value extends string> {
  label: string;
  options: Partial<Record<Value, string>>;
  value: Value;
  onChange(value: Value): void;
  /** "headings" looks like a card's title, with the other choices beside it. */
  kind?: "pills" | "headings";
}

/** One choice among a few. */
export function Segmented<Value extends string>({
  label,
  options,
  value,
  onChange,
  kind = "pills",
}: Props<Value>): JSX.Element {
  return (
    <fieldset class={`segmented ${kind}`} aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {options[option]}
        </button>
      ))}
    </fieldset>
  );
}
