// The marks in a step's prose.

export type Mark =
  | { kind: "text" | "symbol"; source: string }
  | { kind: "fact"; name: string }
  /** `after` is the punctuation that follows the term, and that must stay on its line. */
  | { kind: "term"; id: string; words: string; after: string };

const ANY = /(\[[^\]]+\]\([\w-]+\)[\p{Po}\p{Pe}\p{Pf}]*|\{\w+\}|\$[^$]+\$)/u;
const TERM = /^\[(.+)\]\(([\w-]+)\)(.*)$/;
const FACT = /^\{(\w+)\}$/;
const SYMBOL = /^\$(.+)\$$/;

function markOf(source: string): Mark {
  const [, words, id, after = ""] = TERM.exec(source) ?? [];
  if (words && id) return { kind: "term", id, words, after };
  const name = FACT.exec(source)?.[1];
  if (name) return { kind: "fact", name };
  const symbol = SYMBOL.exec(source)?.[1];
  return symbol ? { kind: "symbol", source: `{${symbol}}` } : { kind: "text", source };
}

/** Each paragraph of a text, as its marks and the plain text between them. */
export function paragraphs(text: string): Mark[][] {
  return text.split("\n").map((line) => line.trim().split(ANY).filter(Boolean).map(markOf));
}

export function factNames(marks: Mark[]): string[] {
  return marks.flatMap((mark) => (mark.kind === "fact" ? mark.name : []));
}
