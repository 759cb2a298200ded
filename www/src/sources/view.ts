// What is drawn and said of a kind of source. The views that serve every kind ask for these parts.

import type { ComponentChildren, ComponentType } from "preact";
import type { Phrase } from "../language/phrases";
import type { Wording } from "../language/wording";
import type { Scene } from "../trace/scene";
import type { WrittenWord } from "../trace/sentence";
import type { Size } from "../widgets/hooks";
import type { MapProps } from "../widgets/TokenMap";
import type { Album } from "./photo/album";

export interface SourceView {
  /** Where the user gives a source. */
  Input: ComponentType<InputProps>;
  /** Asks for the file of a source that a link names. */
  Wanted?: ComponentType<OwnSources>;
  /** The source at the Idea level. `size` is that of the whole level. */
  Picture: ComponentType<MapProps & { glossed: boolean }>;
  /** The words in that picture, for which its type must leave room. */
  words(scene: Scene): WrittenWord[];
  /** On a phone, the Steps level gives the source the height of so many rows. */
  rows(scene: Scene): number;
  /** The inspector's heading for position j. */
  heading(t: Wording, scene: Scene, j: number): ComponentChildren;
  /** All outputs' attention weights. */
  Alignment: ComponentType<MapProps>;
  alignment: {
    legend: ComponentChildren;
    /** It stands under the alignment, in place of the legend of values. */
    remark?: Phrase;
    /** The caption and the size of a saved alignment. */
    note: Phrase;
    savedSize(scene: Scene, onScreen: Size): Size;
  };
  /** One position can be left out before the encoder reads it. */
  isDeletable: boolean;
  /** With this, hidden positions share one chip. */
  manyHidden?(t: Wording, count: number): string;
  /** The Idea level's note under the states that attention reads. */
  passed(t: Wording, numbers: { shown: number; all: string }): string;
  /** What that level says of the encoder, and its captions by stop. */
  idea: Record<"encoder" | "tokens" | "encode" | "handover" | "attend" | "whole", Phrase>;
  /** Said of the token that ends an output. */
  ends: Phrase;
  /** What the output is called, and the heading of the stop that shows all of it. */
  output: Phrase;
  whole: Phrase;
}

/** The page's ways to the user's files. */
export interface OwnSources {
  open(files: File[]): Promise<void>;
  album: Album;
}

export interface InputProps {
  /** An embedded figure opens no files, and has none. */
  own?: OwnSources;
  /** What stands beside a text box, in place of its examples. */
  beside?: ComponentChildren;
}
