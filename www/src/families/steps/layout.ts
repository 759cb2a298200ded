// Where everything at the Steps level goes, as plain data.
//
// A place is (u, v): u runs with time, and v with the flow of data. On a wide frame time runs to
// the right and data flows upward. On a narrow one time runs downward and data flows to the right.

import type { Point } from "../../layout/paths";
import type { Measure } from "../../layout/text";
import type { Scene } from "../../trace/scene";
import { sourceSentence } from "../../trace/sentence";
import type { Box } from "../../widgets/Bitmap";
import type { Size } from "../../widgets/hooks";
import type { NetworkPart } from "../../widgets/shapes";
import {
  comfortableLength,
  glossesOf,
  LINE,
  PILL,
  type Side,
  sideAcross,
  sideDownward,
} from "./sides";
import {
  depthOf,
  type Has,
  type Sizes,
  stackTiers,
  type Tier,
  type TierPlan,
  type Tiers,
} from "./tiers";

export interface StepsLayout extends Size {
  /** A small drawing is enlarged by this much to fill its frame. All else is before that. */
  scale: number;
  downward: boolean;
  has: Has;
  tiers: Tiers;
  source: Side;
  output: Side;
  /** The room for the names of the rows. */
  gutter: number;
  /** Where the picture ends in time. */
  end: number;
  at(u: number, v: number): Point;
  /** The box that is `length` long in time around `u`, and spans a tier. */
  box(u: number, length: number, tier: Pick<Tier, "low" | "high">): Box;
}

const WHOLE_NETWORK: readonly NetworkPart[] = [
  "gloss",
  "source",
  "encoder",
  "reading",
  "handover",
  "scores",
  "weights",
  "context",
  "decoder",
  "loop",
  "probability",
  "output",
];

/** The place in time of what comes before the first output: the decoder's first state or input. */
export const START = 11;
const LEAD = { source: 28, output: 34 };
const MARGIN = 8;
/** Time runs downward in a frame that is narrower than this. */
const NARROW = 560;
const GUTTER = { roomy: 104, dense: 64, downward: 32 };

const shifted = (side: Side, by: number): Side => ({
  ...side,
  centres: side.centres.map((centre) => centre + by),
  length: side.length + by,
});

export function layOutSteps(
  scene: Scene,
  size: Size,
  measure: Measure,
  planTiers: (scene: Scene, has: Has, sizes: Sizes, downward: boolean) => TierPlan[],
  parts = WHOLE_NETWORK,
): StepsLayout {
  const { sourceLabels } = scene;
  const has: Has = (part) => parts.includes(part);
  const downward = size.width < NARROW;
  const outputLabels = has("decoder") ? scene.outputLabels : [];
  // Where the typed words have a row, the glosses stand with them.
  const glosses = glossesOf(sourceLabels, has("gloss") && !has("text") ? scene.words : null);
  const outputGlosses = glossesOf(outputLabels, has("gloss") ? scene.outputWords : null);
  const lead = has("handover") || has("decoder") ? LEAD : { source: 0, output: 0 };
  const tail = downward ? 2 : MARGIN + (has("decoder") ? 8 : 0);
  const typed = has("text") ? sourceSentence(scene) : [];
  const widestTyped = Math.max(
    0,
    ...typed.flatMap(({ text, gloss }) => [
      measure(text, "600 15px"),
      measure(gloss, "italic 12px"),
    ]),
  );
  const sizesFor = (source: number, output: number, small: boolean): Sizes =>
    downward
      ? { text: widestTyped, source, output, cell: 26, number: 34 }
      : { text: PILL + LINE, source, output, cell: small ? 22 : 30, number: 22 };

  const roomy = depthOf(
    planTiers(scene, has, sizesFor(downward ? 70 : 44, downward ? 70 : 28, false), downward),
    2,
  );
  const comfortable = downward
    ? GUTTER.downward + LEAD.output + 40 * Math.max(sourceLabels.length, outputLabels.length)
    : GUTTER.roomy +
      tail +
      Math.max(
        lead.source + comfortableLength(sourceLabels, glosses, measure),
        lead.output + comfortableLength(outputLabels, outputGlosses, measure),
      );
  const [along, across] = downward ? [size.height, size.width] : [size.width, size.height];
  const scale = Math.max(1, Math.min(1.8, along / comfortable, across / (roomy + 2 * MARGIN)));
  const [length, depth] = [along / scale, across / scale];
  const margin = downward ? 4 : MARGIN;

  function sides(gutter: number, dense: boolean): [Side, Side] {
    const room = length - gutter - tail;
    const between = depthOf(planTiers(scene, has, sizesFor(0, 0, false), downward), 1);
    const widest = Math.min(100, (depth - 2 * margin - between) / (has("output") ? 2 : 1));
    const side = (labels: string[], glosses: string[], lead: number, after = 0): Side =>
      shifted(
        downward
          ? sideDownward(labels, glosses, room - lead - after, widest, measure)
          : sideAcross(labels, glosses, room - lead, dense, measure),
        lead,
      );
    return [
      side(sourceLabels, glosses, lead.source),
      // Going downward, the newest output has its probability under it.
      side(outputLabels, outputGlosses, lead.output, LINE),
    ];
  }
  const first = sides(downward ? GUTTER.downward : GUTTER.roomy, false);
  const dense = !downward && first.some(({ style }) => style !== "pills");
  const gutter = downward ? GUTTER.downward : dense ? GUTTER.dense : GUTTER.roomy;
  const [source, output] = dense ? sides(gutter, true) : first;

  const plans = planTiers(scene, has, sizesFor(source.depth, output.depth, dense), downward);
  const tiers = stackTiers(plans, depth - 2 * margin);
  const whole = [
    Math.max(
      length,
      gutter + Math.max(source.length, output.length + (downward ? LINE : 0)) + tail,
    ),
    Math.max(depth, depthOf(plans, 1) + 2 * margin),
  ] as const;
  const [width, height] = downward ? [whole[1], whole[0]] : whole;
  const at = (u: number, v: number): Point =>
    downward ? [margin + v, gutter + u] : [gutter + u, height - margin - v];
  return {
    ...{ width, height, scale, downward, has, tiers, source, output, gutter, at },
    end: whole[0] - gutter,
    box(u, length, { low, high }) {
      const [x, y] = at(u - length / 2, downward ? low : high);
      return downward
        ? { x, y, width: high - low, height: length }
        : { x, y, width: length, height: high - low };
    },
  };
}

/** Where a token's label stands across time, and how long its box is in time. */
export function labelPlace(
  { tiers, source, output }: StepsLayout,
  name: "source" | "output",
  index: number,
): Tier & { length: number } {
  const side = name === "source" ? source : output;
  const { low = 0, high = 0, middle = 0 } = tiers[name] ?? {};
  if (side.style === "listed") {
    const length = Math.min(
      side.pitch - (side.pitch > 20 ? 3 : 1),
      side.glosses.some(Boolean) ? 34 : 24,
    );
    return { low, middle, high, length };
  }
  const thickness = side.style === "pills" ? PILL : LINE + 2;
  const inset = side.style === "staggered" && index % 2 === 1 ? side.depth / 2 : 0;
  const start = name === "source" ? high - inset - thickness : low + inset;
  const length = side.widths[index] ?? (side.style === "pills" ? 44 : 36);
  return { low: start, middle: start + thickness / 2, high: start + thickness, length };
}
