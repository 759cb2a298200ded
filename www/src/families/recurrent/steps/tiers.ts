// The rows of the Steps level, in the direction in which data flows.

import type { Config } from "../../../protocol/engine";
import type { NetworkPart } from "../../../widgets/shapes";

export type TierName =
  | "text"
  | "source"
  | "ids"
  | "embedding"
  | "lower"
  | "encoder"
  | "annotation"
  | "summary"
  | "scores"
  | "shares"
  | "bars"
  | "context"
  | "decoder"
  | "attentional"
  | "output";

/** Data enters at `low` and leaves at `high`. */
export interface Tier {
  low: number;
  middle: number;
  high: number;
}

export type Tiers = Partial<Record<TierName, Tier>>;

/** A row with its size, and the least gap before it. */
export type TierPlan = [name: TierName, size: number, gap: number];

export type Has = (part: NetworkPart) => boolean;

/** The sizes that depend on the sentence and on the direction of time. */
export type Sizes = Record<"text" | "source" | "output" | "cell" | "number", number>;

/** The sides of the square of values that stands for one state, and for the one passed vector. */
export const [VECTOR, SUMMARY] = [36, 56];

export function planTiers(config: Config, has: Has, sizes: Sizes): TierPlan[] {
  const attends = config.context === "attention";
  const scored = attends && has("scores");
  const weighed = scored && has("weights");
  const summed = weighed && has("context");
  const wanted: [boolean, ...TierPlan][] = [
    [has("text"), "text", sizes.text, 0],
    [has("source"), "source", sizes.source, 16],
    [has("ids"), "ids", sizes.number + 8, 16],
    [has("embedding"), "embedding", VECTOR, 8],
    [has("layers") && config.layers > 1, "lower", sizes.cell, 9],
    [has("encoder"), "encoder", sizes.cell, 9],
    [has("annotation"), "annotation", VECTOR, 10],
    [!attends && has("handover"), "summary", SUMMARY, 20],
    [scored, "scores", sizes.number, 9],
    [weighed, "shares", sizes.number - 6, 7],
    [weighed, "bars", 0, 12],
    [summed, "context", 24, 20],
    [has("decoder"), "decoder", sizes.cell, summed ? 9 : attends ? 56 : 20],
    [has("decoder") && config.attends === "after", "attentional", 22, 8],
    [has("output"), "output", sizes.output, 12],
  ];
  return wanted
    .flatMap(([shown, ...plan]) => (shown ? [plan] : []))
    .map(([name, size, gap], index): TierPlan => [name, size, index === 0 ? 0 : gap]);
}

/** How much room the rows take when their gaps are `stretch` times the least. */
export function depthOf(plans: TierPlan[], stretch: number): number {
  return plans.reduce((sum, [, size, gap]) => sum + size + stretch * gap, 0);
}

const MOST_STRETCH = 10;

/** Spreads the rows over `room`, or over more if they need it. */
export function stackTiers(plans: TierPlan[], room: number): Tiers {
  const fixed = depthOf(plans, 0);
  const fitting = (room - fixed) / Math.max(1, depthOf(plans, 1) - fixed);
  const stretch = Math.max(1, Math.min(MOST_STRETCH, fitting));
  const tiers: Tiers = {};
  let high = Math.max(0, room - depthOf(plans, stretch)) / 2;
  for (const [name, size, gap] of plans) {
    // The bars have no size of their own, and fill their gap.
    const low = name === "bars" ? high : high + stretch * gap;
    high += stretch * gap + size;
    tiers[name] = { low, middle: (low + high) / 2, high };
  }
  return tiers;
}
