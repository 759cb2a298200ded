// What a model puts around the tokens of a source: marks, and in some models padding.

import type { Abilities, Encoding, Specials } from "../protocol/engine";

export interface SourceFrame {
  specials: Specials;
  /** How many different tokens a source can have. */
  vocabulary: number;
  /** The source's own positions are those from `first` up to, and without, `end`. */
  first: number;
  end: number;
  /** The positions from this one on are padding. The encoder reads them, and attention does not. */
  padding: number;
}

export function frameOf(
  { source, target }: Abilities,
  { tokens, is_cut_off }: Encoding,
): SourceFrame {
  const all = tokens.length;
  if (!("framing" in source))
    return { specials: target.specials, vocabulary: 0, first: 0, end: all, padding: all };
  const { specials, marks_start, length } = source.framing;
  const last = tokens.findLastIndex(({ id }, j) => !length || id !== specials.pad || j === 0);
  return {
    specials,
    vocabulary: source.vocabulary,
    first: Number(marks_start),
    end: is_cut_off ? last + 1 : last,
    padding: last + 1,
  };
}
