// What the build makes of a folder of www/locales/.

/** The folder's language.json. */
export interface Settings {
  /** The language's name in that language. */
  name: string;
  /** For `lang` attributes, plural rules and `Intl`. */
  tag: string;
  /** The language that automatic glosses are in: the end of a word table's name. */
  glosses: string;
  /** What ends a fault's sentence, and whether a capital starts it. */
  fullStop: string;
  capitals?: boolean;
  /** The name as an SVG path in a box of 50 × 24, for devices that may lack its font. */
  strokes?: string;
}

export interface Locale extends Settings {
  /** The folder's name, which `lang=` in a link gives. */
  code: string;
  /** A message gives its text and its values in order. A plural or a choice is a list within that. */
  message(id: string): ((values: Record<string, unknown>) => unknown[]) | undefined;
}
