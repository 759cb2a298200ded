// The arrows of one decoder step: what each leads from and to, and the phase in which it is used.

import type { Point } from "../../../layout/paths";
import type { Row } from "../../../layout/row";
import type { Phase } from "../../../protocol/engine";
import type { Model } from "../../family";
import { luongOf, predictsFrom } from "../design";
import type { NetworkLayout } from "./network";

/** y is the last output, and `sum` is the weighted sum that comes from attention's lines. */
export type WireName =
  | "y→cell"
  | "c→cell"
  | "s→y"
  | "s̃→cell"
  | "query"
  | "c→y"
  | "y→y"
  | "sum→c"
  | "s→s̃"
  | "c→s̃"
  | "s̃→y";

export interface Wire {
  name: WireName;
  phase: Phase;
  points: Point[];
}

/** How far from a strip a line must turn, to leave room for its arrowhead. */
const TURN = 10;
/** The distance between two lines that run side by side. */
const LANE = 6;

/** Where attention's lines to an output meet. In Luong's order, that is beside the cell. */
export function meetingX({ rows, decoder, strip }: NetworkLayout, i: number): number {
  const x = decoder.columns[i]?.x ?? 0;
  return rows.attentional ? x + Math.max(strip / 2 + TURN, decoder.cell / 2 + LANE - 1) : x;
}

const wire = (name: WireName, phase: Phase, ...points: Point[]): Wire => ({ name, phase, points });

/** From the last output, or from <sos>, into the bottom of the first cell at `entry`. */
function lastOutput({ rows, decoder, handoverX }: NetworkLayout, i: number, entry: number): Wire {
  const previous = decoder.columns[i - 1];
  const [level, { middle }] = [rows.loop.middle, rows.output];
  const start: Point[] = previous
    ? [
        [previous.x + previous.pill / 2, middle],
        [previous.right, middle],
        [previous.right, level],
      ]
    : [[handoverX + 46, level]];
  const end = rows.decoderCells[0]?.bottom ?? 0;
  return wire("y→cell", "update", ...start, [entry, level], [entry, end]);
}

/** From the last step's attentional state. The first step reads zeros, and has no such arrow. */
function inputFeed(layout: NetworkLayout, attentional: Row, i: number, entry: number): Wire[] {
  const { rows, decoder, strip } = layout;
  const previous = decoder.columns[i - 1];
  if (!previous) return [];
  const [lane, level] = [previous.right - LANE, rows.loop.middle + LANE];
  return [
    wire(
      "s̃→cell",
      "update",
      [previous.x + strip / 2 + 1, attentional.middle],
      [lane, attentional.middle],
      [lane, level],
      [entry, level],
      [entry, rows.decoderCells[0]?.bottom ?? 0],
    ),
  ];
}

/** All of an output's arrows but those between its cells. */
export function wiresOf(layout: NetworkLayout, model: Model, i: number): Wire[] {
  const input_feeding = luongOf(model)?.input_feeding;
  const { rows, decoder, strip } = layout;
  const { context, attentional, decoderState: state, probability } = rows;
  const x = decoder.columns[i]?.x ?? 0;
  const aside = decoder.cell / 2 - 9;
  const up = (name: WireName, phase: Phase, from: Row, to: Row, at = x): Wire =>
    wire(name, phase, [at, from.top], [at, to.bottom + 1]);

  if (!context) return [lastOutput(layout, i, x), up("s→y", "predict", state, probability)];
  if (!attentional) {
    return [
      lastOutput(layout, i, x - aside),
      wire("c→cell", "update", [x, context.top], [x, rows.decoderCells[0]?.bottom ?? 0]),
      up("s→y", "predict", state, probability),
    ];
  }
  const [left, right, meeting] = [x - strip / 2 - 1, x + strip / 2 + 1, meetingX(layout, i)];
  return [
    lastOutput(layout, i, input_feeding ? x - aside : x),
    ...(input_feeding ? inputFeed(layout, attentional, i, x + aside) : []),
    wire(
      "sum→c",
      "attend",
      [meeting, rows.band.top + 1],
      [meeting, context.middle],
      [right, context.middle],
    ),
    wire(
      "s→s̃",
      "predict",
      [left, state.middle],
      [left - TURN, state.middle],
      [left - TURN, attentional.middle],
      [left, attentional.middle],
    ),
    up("c→s̃", "predict", context, attentional),
    up("s̃→y", "predict", attentional, probability),
  ];
}

/** Where the query's line runs down to the scores, to the left of the source. */
export const QUERY_X = 32;

/** The arrows that only the output in focus has, since they would crowd the others. */
export function focusWiresOf(layout: NetworkLayout, model: Model, i: number): Wire[] {
  const { rows, decoder, encoder, strip, handoverX } = layout;
  const { context, attentional, decoderState: state, probability, scores, band } = rows;
  const [column, previous] = [decoder.columns[i], decoder.columns[i - 1]];
  if (!column || !context) return [];
  const [left, right] = [column.x - strip / 2 - 1, column.x + strip / 2 + 1];
  const wires: Wire[] = [];
  if (scores) {
    // The query is the new state in Luong's order, and otherwise the last one.
    const [from, lane] = attentional
      ? [left, column.left + LANE - 1]
      : [(previous?.x ?? 0) + strip / 2 + 1, column.left - LANE + 2];
    const level = band.top + 7;
    const start: Point[] =
      attentional || previous
        ? [
            [from, state.middle],
            [lane, state.middle],
            [lane, level],
            [QUERY_X, level],
          ]
        : [
            [QUERY_X - 5, band.middle],
            [QUERY_X, band.middle],
          ];
    wires.push(
      wire(
        "query",
        "attend",
        ...start,
        [QUERY_X, scores.middle],
        [encoder.left + 4, scores.middle],
      ),
    );
  }
  if (attentional || predictsFrom(model) === "state") return wires;
  // In Bahdanau's order the output layer reads the context and the last output as well.
  const [lane, level] = [Math.min(column.right - 2, right + TURN + 2), probability.bottom - 2.5];
  const last: Point[] = previous
    ? [[previous.right, level]]
    : [
        [handoverX + 22, rows.loop.top],
        [handoverX + 22, level],
      ];
  return [
    ...wires,
    wire(
      "c→y",
      "predict",
      [right, context.middle],
      [lane, context.middle],
      [lane, level],
      [right, level],
    ),
    wire("y→y", "predict", ...last, [left, level]),
  ];
}
