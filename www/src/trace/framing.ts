// What a model puts around the tokens of a source: marks, and in some models padding.

import type { Config, Specials } from "../protocol/engine";
import { USUAL } from "./words";

export interface SourceFrame {
  specials: Specials;
  /** The text's own tokens are those from `first` up to, and without, `end`. */
  first: number;
  end: number;
  /** The positions from this one on are padding. The encoder reads them, and attention does not. */
  padding: number;
  /** The source is longer than the model reads, so it has lost its end. */
  isCutOff: boolean;
}

export function frameOf(config: Config, tokens: { id: number }[]): SourceFrame {
  const { specials, marks_start, length } = config.source_framing ?? {
    specials: config.specials ?? USUAL,
    marks_start: !config.specials,
    length: null,
  };
  const last = tokens.findLastIndex(({ id }, j) => !length || id !== specials.pad || j === 0);
  const isCutOff = Boolean(length) && tokens[last]?.id !== specials.end;
  const padding = last + 1;
  return {
    specials,
    first: Number(marks_start),
    end: isCutOff ? padding : last,
    padding,
    isCutOff,
  };
}
