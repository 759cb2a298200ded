import type { JSX } from "preact";

export const HUES: Record<string, string> = {
  h: "encoder",
  x: "encoder",
  s: "decoder",
  s̃: "decoder",
  y: "decoder",
  α: "attention",
  e: "attention",
  c: "attention",
};

/**
 * Mathematics in the diagram's colours: `{h|j}` is h with the index j, and `{W}` a plain symbol.
 * `source` is always the page's own text. A user's tokens go beside it, never into it.
 */
export function Formula({ source }: { source: string }): JSX.Element {
  return (
    <span class="formula">
      {source.split(/\{(.*?)\}/).map((part, index) => {
        if (index % 2 === 0) return part;
        const [letter = "", subscript] = part.split("|");
        return (
          <var key={index} class={HUES[letter]}>
            {letter}
            {subscript && <sub>{subscript}</sub>}
          </var>
        );
      })}
    </span>
  );
}
