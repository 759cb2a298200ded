// The arrows of the Steps level: what each leads from and to, and the stop at which it is used.

import type { Point } from "../../../layout/paths";
import type { Scene } from "../../../trace/scene";
import type { EdgeProps } from "../../../widgets/shapes";
import { labelPlace, type StepsLayout } from "../../steps/layout";
import type { Tier } from "../../steps/tiers";
import { designOf, luongOf, predictsFrom } from "../design";
import { contextAt, encoderSpan, LANES, SUMMARY, stepAt } from "./plan";

export interface StepEdge extends Omit<EdgeProps, "tense"> {
  /** Such as "c→y". It also tells the edges of one column apart. */
  name: string;
  stop: number;
}

type Look = Pick<EdgeProps, "hue" | "kind" | "part">;
type Shape = Pick<EdgeProps, "points" | "path">;

/** Shapes through places (u, v). */
function shapes({ at }: StepsLayout): Record<"straight" | "curved", (...places: Point[]) => Shape> {
  const points = (places: Point[]): Point[] => places.map(([u, v]) => at(u, v));
  return {
    straight: (...places) => ({ points: points(places) }),
    curved(...places) {
      const [start, ...rest] = points(places);
      return { points: rest, path: `M${start}C${rest.join(" ")}` };
    },
  };
}

/** The control points of a curve that leaves and arrives with the flow of data. */
function flowing(from: Point, to: Point): Point[] {
  const half = (from[1] + to[1]) / 2;
  return [from, [from[0], half], [to[0], half], to];
}

export function flowPath(layout: StepsLayout, from: Point, to: Point): string {
  return shapes(layout).curved(...flowing(from, to)).path ?? "";
}

/** The arrows into and within one source position's column. */
export function encoderEdges(scene: Scene, layout: StepsLayout, j: number): StepEdge[] {
  const { tiers, source } = layout;
  const { straight } = shapes(layout);
  const u = source.centres[j] ?? 0;
  const { timeline } = scene;
  const { layers, bidirectional } = designOf(scene);
  const small = source.cell < 16;
  const stack = [
    ["x", tiers.source && labelPlace(layout, "source", j), 0],
    ["id", tiers.ids, 0],
    ["embedding", tiers.embedding, 0],
    ["lower", tiers.lower, timeline.encodes(0, 0, j)],
    ["h", tiers.encoder, timeline.encodes(0, 0, j)],
    ["values", tiers.annotation, timeline.encodes(layers - 1, 0, j)],
  ].filter((each): each is [string, Tier, number] => each[1] !== undefined);
  const upward = stack.flatMap(([name, tier, stop], index): StepEdge[] => {
    const [from, below] = stack[index - 1] ?? [];
    if (!below) return [];
    const shape = straight([u, below.high + 1], [u, tier.low - 1]);
    return [
      { name: `${from}→${name}`, hue: "plain", stop, ...shape, ...(small && { kind: "bare" }) },
    ];
  });
  const sideways = [tiers.lower, tiers.encoder].flatMap((tier, row) =>
    (bidirectional ? [1, -1] : [1]).flatMap((sign): StepEdge[] => {
      const previous = source.centres[j - sign];
      if (!tier || previous === undefined) return [];
      const v = tier.middle + (bidirectional ? sign * (small ? 3 : 5) : 0);
      const reach = (sign * source.cell) / 2;
      return [
        {
          name: `${sign > 0 ? "forward" : "backward"} ${row}`,
          hue: "encoder",
          part: "encoder",
          stop: timeline.encodes(0, sign > 0 ? 0 : 1, j),
          ...straight([previous + reach, v], [u - reach, v]),
          ...(Math.abs(u - previous) - source.cell < 8 && { kind: "bare" }),
        },
      ];
    }),
  );
  return [...upward, ...sideways];
}

export function summaryAt(layout: StepsLayout): number {
  const [start, end] = encoderSpan(layout);
  return (start + end) / 2;
}

/**
 * From the encoder to the decoder's first state. With attention, the lines from the final cells
 * are drawn only at the handover's own stop, since attention needs their room afterwards.
 */
export function handoverEdges(scene: Scene, layout: StepsLayout, cursor: number): StepEdge[] {
  const { timeline, trace } = scene;
  const { bidirectional, context } = designOf(scene);
  const { encoder, summary, decoder } = layout.tiers;
  if (!encoder || !layout.has("handover")) return [];
  const { straight, curved } = shapes(layout);
  const edge = (name: string, shape: Shape): StepEdge => ({
    ...{ name, hue: "encoder", kind: "strong", part: "handover", stop: timeline.handover },
    ...shape,
  });
  const { centres } = layout.source;
  const finals = [centres.at(-1) ?? 0, ...(bidirectional ? centres.slice(0, 1) : [])];
  const fromFinals = (name: string, u: number, v: number, apart: number): StepEdge[] =>
    finals.map((from, way) =>
      edge(
        `${way ? "first" : "last"} h→${name}`,
        curved(...flowing([from, encoder.high + 1], [u + (way ? -apart : apart), v])),
      ),
    );
  const replaced = Boolean(trace.spec.changes.handover);
  const throughSummary = context.kind === "initial";
  const middle = summaryAt(layout);
  const toSummary =
    summary && !(replaced && throughSummary)
      ? fromFinals("summary", middle, summary.low - 2, bidirectional ? 12 : 0)
      : [];
  if (!decoder || (replaced && !throughSummary)) return toSummary;
  if (!summary && cursor === timeline.handover)
    return fromFinals("s0", LANES.firstState, decoder.low - 1, bidirectional ? 4 : 0);
  const [u, v] =
    summary && throughSummary
      ? [middle - SUMMARY / 2 - 2, summary.middle]
      : [encoderSpan(layout)[0], encoder.middle];
  const end: Point = [LANES.handover, decoder.low - 1];
  return [...toSummary, edge("→s0", straight([u, v], [LANES.handover, v], end))];
}

/** The arrows of decoder step `i`. The step in focus has all of them, and the others the main ones. */
export function decoderEdges(
  scene: Scene,
  layout: StepsLayout,
  i: number,
  focused: boolean,
): StepEdge[] {
  const { timeline } = scene;
  const { tiers, output, has } = layout;
  const { decoder, attentional, context, summary, scores } = tiers;
  if (!decoder) return [];
  const { straight, curved } = shapes(layout);
  const [update, attend, predict] = [
    timeline.decodes("update", i),
    timeline.decodes("attend", i),
    timeline.decodes("predict", i),
  ];
  const [u, previous] = [stepAt(layout, i), stepAt(layout, i - 1)];
  const small = output.cell < 16;
  const half = output.cell / 2;
  const halfBefore = i > 0 ? half : LANES.firstState;
  const [label, labelBefore] = [
    labelPlace(layout, "output", i),
    labelPlace(layout, "output", i - 1),
  ];
  const edges: StepEdge[] = [];
  const add = (name: string, stop: number, look: Look, shape: Shape): void => {
    edges.push({ name, stop, ...look, ...shape });
  };
  const own: Look = { hue: "decoder", part: "decoder", ...(small && !focused && { kind: "bare" }) };
  const level = decoder.middle - (small ? 0 : 5);
  /** From an earlier step's tier into the side of this cell. */
  const back = (from: Point, v: number): Shape => {
    const turn = Math.min((previous + u) / 2 + 6, u - half - 9);
    return curved(from, [Math.max(turn, from[0]), from[1] - 2], [turn, v], [u - half - 1, v]);
  };
  /** Around the cell, into the side of what lies above it. */
  const around = (from: Point, to: Point): Shape => {
    const beside = Math.max(u + half, to[0], from[0]);
    const reach = Math.max(beside, Math.min(beside + (layout.downward ? 13 : 22), layout.end - 1));
    return curved(from, [reach, from[1]], [reach, to[1]], to);
  };

  add("s→s", update, own, straight([previous + halfBefore, level], [u - half, level]));
  if (has("output")) {
    if (attentional)
      add("s→s̃", predict, own, straight([u, decoder.high], [u, attentional.low - 1]));
    const name = attentional ? "s̃→y" : "s→y";
    add(name, predict, own, straight([u, (attentional ?? decoder).high], [u, label.low - 1]));
  }
  const detailed = focused || !small;
  if (has("loop") && detailed) {
    // An output is fed back as soon as it is there.
    const fed = i > 0 ? timeline.decodes("predict", i - 1) : update;
    const from: Point = [
      previous + Math.min(halfBefore, labelBefore.length / 2) * 0.7,
      labelBefore.low - 1,
    ];
    add(
      "y→cell",
      fed,
      { hue: "decoder", kind: "loop", part: "loop" },
      back(from, level + (small ? 4 : 9)),
    );
    if (luongOf(scene)?.input_feeding && attentional && i > 0)
      add(
        "s̃→cell",
        update,
        { hue: "decoder", part: "loop" },
        back([previous + half, attentional.middle], decoder.high - 3),
      );
  }

  const read: Look = { hue: scene.attends ? "attention" : "encoder", part: "context" };
  const fixed = designOf(scene).context.kind === "fixed" && summary && has("context");
  if (fixed)
    add(
      "c→cell",
      update,
      read,
      curved(...flowing([summaryAt(layout), summary.high + 2], [u, decoder.low - 1])),
    );
  if (!focused) return edges;

  if (scores) {
    const asking = attentional ? u : i > 0 ? previous : LANES.query;
    const lane = context?.middle ?? decoder.low - 22;
    const turns: Point[] =
      asking === LANES.query
        ? []
        : [
            [asking, lane],
            [LANES.query, lane],
          ];
    const end: Point = [encoderSpan(layout)[0] - 1, scores.middle];
    add(
      "query",
      attend,
      { hue: "decoder", kind: "strong", part: "scores" },
      straight([asking, decoder.low], ...turns, [LANES.query, scores.middle], end),
    );
  }
  const side: Point = [contextAt(layout, i) + (layout.downward ? 11 : 17), context?.middle ?? 0];
  if (context && attentional)
    add("c→s̃", predict, read, around(side, [u + Math.max(half, 11) + 1, attentional.middle]));
  else if (context)
    add(
      "c→cell",
      update,
      { ...read, kind: "strong" },
      straight([u, context.high], [u, decoder.low - 1]),
    );

  // In Bahdanau's order the output layer reads the context and the last output as well.
  if ((context || fixed) && !attentional && predictsFrom(scene) !== "state" && has("output")) {
    const boxed = output.style === "pills" || output.style === "listed";
    const into: Point = boxed ? [u + label.length / 2 + 1, label.middle] : [u + 7, label.low];
    add("c→y", predict, read, around(context ? side : [u, decoder.low - 9], into));
    const [from, to] = [previous + labelBefore.length / 2 + 1, u - label.length / 2 - 1];
    if (has("loop"))
      add(
        "y→y",
        predict,
        { hue: "decoder", kind: "loop", part: "loop" },
        boxed && to - from >= 6
          ? straight([from, label.middle], [to, label.middle])
          : curved(
              [previous + 3, labelBefore.low],
              [previous + 6, label.low - 9],
              [u - 9, label.low - 9],
              [u - 5, label.low],
            ),
      );
  }
  return edges;
}
