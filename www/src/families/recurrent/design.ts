// What this family's drawings need of an architecture. A captioner has the same decoder, and borrows them.

import type { CellType, Context, PredictsFrom } from "../../protocol/engine";
import { architectureOf, type Model } from "../family";

export interface Design {
  cell: CellType;
  layers: number;
  /** The size of an encoder's state, in one direction. */
  hidden: number;
  bidirectional: boolean;
  context: Context;
}

export function designOf(model: Model): Design {
  if (model.architecture.family === "captioner") {
    const { cell, hidden, score, order } = model.architecture.decoder;
    const context = { kind: "attention", score, order, copies: false } as const;
    return { cell, layers: 1, hidden, bidirectional: false, context };
  }
  const { cell, layers, encoder, decoder } = architectureOf(model, "recurrent");
  const bidirectional = encoder.directions.kind === "both";
  return { cell, layers, hidden: encoder.hidden, bidirectional, context: decoder.context };
}

/** The options of a decoder that attends after its update, as Luong's does. */
export function luongOf(model: Model): { input_feeding: boolean } | undefined {
  const { context } = designOf(model);
  return context.kind === "attention" && context.order.attends === "after"
    ? context.order
    : undefined;
}

/** What the output layer reads, in a decoder that has a context before its update. */
export function predictsFrom(model: Model): PredictsFrom | undefined {
  const { context } = designOf(model);
  const chosen = context.kind === "attention" ? context.order : context;
  return "predicts_from" in chosen ? chosen.predicts_from : undefined;
}

/** The inspector's page that shows each phase. */
export const PHASE_PARTS = { attend: "attention", update: "cell", predict: "output" } as const;
