// Everything that the views draw of one hypothesis, whatever the cursor and the pointer.

import { exampleFor, glossedWords } from "../examples/bank";
import type { Config } from "../protocol/engine";
import { type Output, type Picture, pathTo } from "./picture";
import { type Timeline, timelineOf } from "./timeline";
import { tokenLabel, type WordGroup, wordGroups } from "./words";

export interface Scene {
  picture: Picture;
  config: Config;
  outputs: Output[];
  timeline: Timeline;
  sourceLabels: string[];
  outputLabels: string[];
  /** How any token of the target is written. */
  label(token: { text: string }): string;
  words: WordGroup[];
  /** For each output, whether the user forced it. */
  forced: boolean[];
}

export function sceneOf(picture: Picture, node: number): Scene {
  const { config } = picture.info;
  const { tokens } = picture.encoding;
  const outputs = pathTo(picture, node);
  const example = exampleFor(picture.spec.text);
  const marks = picture.info.marks_words;
  const label = ({ text }: { text: string }): string => tokenLabel(text, marks[1]);
  return {
    picture,
    config,
    outputs,
    label,
    timeline: timelineOf(config, tokens.length, outputs.length),
    sourceLabels: tokens.map((token) => tokenLabel(token.text, marks[0])),
    outputLabels: outputs.map(({ node }) => label(node.token)),
    forced: outputs.map((_, i) =>
      picture.spec.changes.forced.some(
        ({ prefix, tokens }) => i >= prefix.length && i < prefix.length + tokens.length,
      ),
    ),
    words: wordGroups(picture.spec.text, tokens, example && glossedWords(example)),
  };
}
