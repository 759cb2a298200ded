// A kind of source, as far as links, engines and storage need it. `view.ts` has what is drawn of it.
//
// A source stands in a link and in a run as a `text`: a sentence as it is, and any other by its name.

import type { Wording } from "../language/wording";
import type { RunSpec, SourceKind } from "../protocol/engine";
import type { LiveTrace } from "../trace/trace";
import type { Photos } from "./photo/photos";

export interface Kind {
  /** The user types it, so it can be edited, compared, and taken through the lesson. */
  isTyped: boolean;
  /** What a list calls it. */
  title(t: Wording, text: string): string;
  /** How the caption of a saved figure names it. */
  cited(t: Wording, text: string): string;
  /** The source for a model with this card, in place of `text`, which is of this kind or empty. */
  suited(card: unknown, text: string): string;
  /** The names of the user's files that it needs. No link holds them. */
  ownFiles(text: string): string[];
  /** The name under which this browser stores it, if it does. This reads a signal. */
  storedName?(files: SourceFiles, text: string): string | undefined;
  /** What the engine needs of it besides its name, for a model that reads `source`. */
  load?(files: SourceFiles, text: string, source: SourceKind): Promise<Loaded | undefined>;
}

/** The sources that are files. */
export interface SourceFiles {
  photos: Photos;
}

export interface Loaded {
  sent: Partial<RunSpec>;
  shown: Partial<LiveTrace>;
}
