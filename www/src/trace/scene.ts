// Everything that the views draw of one hypothesis, whatever the cursor and the pointer.

import type { Config } from "../protocol/engine";
import { type Output, type Picked, pathTo, pickedAt } from "./hypotheses";
import type { Timeline } from "./timeline";
import type { LiveTrace } from "./trace";
import { type GlossedWord, tokenLabel, type WordGroup, wordGroups } from "./words";

export interface Scene {
  trace: LiveTrace;
  config: Config;
  outputs: Output[];
  /** Which hypothesis this is, unless it is the winner. */
  picked: Picked | null;
  /** This hypothesis as text, once the search is over. */
  text: string | undefined;
  timeline: Timeline;
  /** Whether the decoder has attention. */
  attends: boolean;
  sourceLabels: string[];
  outputLabels: string[];
  /** How any token of the target is written. */
  label(token: { text: string }): string;
  words: WordGroup[];
  /** For each output, whether the user forced it. */
  forced: boolean[];
}

export type TimelineOf = (config: Config, sources: number, outputs: number) => Timeline;

/**
 * The scene of the hypothesis that ends in `node`. `glosses` are the sentence's words, if it is an
 * example.
 */
export function buildScene(
  trace: LiveTrace,
  node: number,
  timelineOf: TimelineOf,
  glosses?: GlossedWord[],
): Scene {
  const { config } = trace.info;
  const { tokens } = trace.encoding;
  const outputs = pathTo(trace, node);
  const timeline = timelineOf(config, tokens.length, outputs.length);
  const marks = trace.info.marks_words;
  const label = ({ text }: { text: string }): string => tokenLabel(text, marks[1]);
  const picked = pickedAt(trace, node);
  return {
    picked,
    text: (picked ?? trace.ranking?.[0])?.text,
    trace,
    config,
    outputs,
    label,
    timeline,
    attends: timeline.phases.includes("attend"),
    sourceLabels: tokens.map((token) => tokenLabel(token.text, marks[0])),
    outputLabels: outputs.map(({ node }) => label(node.token)),
    forced: outputs.map((_, i) =>
      trace.spec.changes.forced.some(
        ({ prefix, tokens }) => i >= prefix.length && i < prefix.length + tokens.length,
      ),
    ),
    words: wordGroups(trace.spec.text, tokens, glosses),
  };
}
