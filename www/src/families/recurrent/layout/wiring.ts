// The arrows of one decoder step: what each leads from and to, and the phase in which it is used.

import type { Point } from "../../../layout/paths";
import type { Row } from "../../../layout/row";
import type { Config } from "../../../protocol/engine";
import type { Phase } from "../../../trace/timeline";
import type { NetworkLayout } from "./network";

/** y is the last output, and `sum` is the weighted sum that comes from attention's lines. */
export type WireName =
  "y→cell" | "c→cell" | "s→y" | "s̃→cell" | "s→c" | "sum→c" | "s→s̃" | "c→s̃" | "s̃→y";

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

/** Where the state asks attention, in Luong's order. */
export function askingX({ decoder, strip }: NetworkLayout, i: number): number {
  return (decoder.columns[i]?.x ?? 0) - strip / 2 + 4;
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
export function wiresOf(layout: NetworkLayout, { input_feeding }: Config, i: number): Wire[] {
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
    up("s→c", "attend", state, context, askingX(layout, i)),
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
