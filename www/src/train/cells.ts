// How far back a gradient reaches in an RNN and in an LSTM, before any training.

import { DEFAULTS } from "../address/params";
import type { WithTrainer } from "../engine/engines";
import type { CellKind } from "../protocol/engine";
import { tokenLabel } from "../trace/words";
import type { TextPair } from "../worker/bindings";
import { LSTM_FORGET, recipeOf, type Settings } from "./settings";

/** So many pairs are enough for one batch, and are quick to tokenize. */
const PAIRS = 400;

export const CELLS: { cell: CellKind; forget: number }[] = [
  { cell: "rnn", forget: 0 },
  { cell: "lstm", forget: 3 },
  { cell: "lstm", forget: LSTM_FORGET },
  { cell: "lstm", forget: 0 },
];

export interface CellGradient {
  cell: CellKind;
  forget: number;
  /** The longest source of the first batch, which is the same for every cell. */
  tokens: string[];
  /** The gradient's length at each of the encoder's states, over its length at the last. */
  shares: number[];
}

/**
 * Each encoder has one layer, reads one way and hands over its last state alone, so that the
 * gradient has no path to an early token but through all the later ones.
 */
export function compareCells(
  withTrainer: WithTrainer,
  pairs: TextPair[],
  { task, tokens, size, seed }: Settings,
): Promise<CellGradient[]> {
  const plain = { ...DEFAULTS, task, tokens, size, seed, layers: 1, bidirectional: false };
  return Promise.all(
    CELLS.map(async (kind) => {
      const recipe = recipeOf({ ...plain, ...kind, context: "initial" });
      const { facts, report } = await withTrainer((trainer) =>
        trainer.firstUpdate(pairs.slice(0, PAIRS), recipe),
      );
      const { source, norms } = report.rows
        .map(({ source, sweeps }) => ({ source, norms: sweeps[0]?.norms ?? [] }))
        .reduce((longest, row) => (row.norms.length > longest.norms.length ? row : longest));
      return {
        ...kind,
        tokens: source
          .slice(0, norms.length)
          .map((token) => tokenLabel(token, facts.marks_words[0])),
        shares: norms.map((norm) => norm / (norms.at(-1) ?? 1)),
      };
    }),
  );
}
