// Where one side's tokens stand in time, and how their labels are written so that all of them fit.

import { type Spacing, spacedBy, spacedWithin } from "../../layout/spacing";
import { fitted, type Measure } from "../../layout/text";
import type { WordGroup } from "../../trace/words";

/**
 * From the roomiest to the densest: each label in a pill, plain labels in one line or two, and
 * slanted ones. "listed" is for time that runs downward.
 */
export type LabelStyle = "pills" | "inline" | "staggered" | "slanted" | "listed";

export interface Side extends Spacing {
  style: LabelStyle;
  fontSize: number;
  labels: string[];
  /** A word's gloss stands with its first token. */
  glosses: string[];
  /** The width of each label's box. */
  widths: number[];
  /** How far the labels reach across the direction of time. */
  depth: number;
  /** The length of a cell in the direction of time. */
  cell: number;
}

export const SLANT = 55;
export const PILL = 26;
export const LINE = 15;
const GLOSS_FONT = "italic 12px";
/** A cell that is shorter than this has no label. */
export const LABELLED = 17;

export function glossesOf(labels: string[], words: WordGroup[] | null): string[] {
  return labels.map((_, index) => words?.find(({ first }) => first === index)?.gloss ?? "");
}

const ACROSS = [
  { style: "pills", fontSize: 15, padding: 18, gap: 14, pitch: 60 },
  { style: "pills", fontSize: 13, padding: 10, gap: 9, pitch: 46 },
  { style: "inline", fontSize: 13, padding: 4, gap: 3, pitch: 22 },
  { style: "staggered", fontSize: 12, padding: 4, gap: 3, pitch: 20 },
  { style: "slanted", fontSize: 12, padding: 0, gap: 0, pitch: 16 },
] as const;
type Option = (typeof ACROSS)[number];

const WIDEST_PITCH = 150;
const LONGEST_SLANTED = 120;

function roomFor(
  labels: string[],
  glosses: string[],
  option: Option,
  measure: Measure,
): [number[], number[]] {
  const { style, fontSize, padding, gap } = option;
  const widths = labels.map((label) =>
    Math.max(style === "pills" ? PILL : 0, measure(label, `600 ${fontSize}px`) + padding),
  );
  const needs = widths.map((width, index) =>
    style === "slanted" ? 0 : Math.max(width + gap, measure(glosses[index] ?? "", GLOSS_FONT) + 6),
  );
  return [widths, needs];
}

/** The length that the labels take at their roomiest. */
export function comfortableLength(labels: string[], glosses: string[], measure: Measure): number {
  return spacedBy(roomFor(labels, glosses, ACROSS[0], measure)[1], ACROSS[0].pitch).length;
}

/** For time that runs to the right. `dense` rules out pills. */
export function sideAcross(
  labels: string[],
  glosses: string[],
  room: number,
  dense: boolean,
  measure: Measure,
): Side {
  const gloss = glosses.some(Boolean) ? LINE : 0;
  for (const option of ACROSS.slice(dense ? 2 : 0, -1)) {
    const { style, fontSize, pitch } = option;
    const [widths, needs] = roomFor(labels, glosses, option, measure);
    const lanes = style === "staggered" ? 2 : 1;
    if (spacedBy(needs, pitch, lanes).length > room) continue;
    const spacing = spacedWithin(needs, room, [pitch, WIDEST_PITCH], lanes);
    const pills = style === "pills";
    return {
      ...{ ...spacing, style, fontSize, labels, glosses, widths },
      depth: pills ? PILL + gloss + 2 : lanes * (LINE + gloss + 2),
      cell: pills ? Math.min(60, Math.max(30, 0.52 * spacing.pitch)) : 14,
    };
  }
  const option = ACROSS[4];
  const [widths, needs] = roomFor(labels, glosses, option, measure);
  const cut = glosses.map((each, index) =>
    fitted(each, LONGEST_SLANTED - (widths[index] ?? 0), GLOSS_FONT, measure),
  );
  const longest = Math.max(
    ...widths.map((width, index) => width + measure(` ${cut[index]}`, GLOSS_FONT)),
  );
  const spacing = spacedWithin(needs, room - 24, [option.pitch, WIDEST_PITCH]);
  return {
    ...{ ...spacing, ...option, labels, glosses: cut, widths },
    pitch: spacing.pitch,
    length: spacing.length + 24,
    depth: longest * Math.sin((SLANT * Math.PI) / 180) + 8,
    cell: 10,
  };
}

/** The pitch at which a listed token has room for its gloss, and the least one. */
export const LISTED_PITCH = { glossed: 30, least: 15 };

/** For time that runs downward. A gloss is cut short where it is wider than `widest`. */
export function sideDownward(
  labels: string[],
  glosses: string[],
  room: number,
  widest: number,
  measure: Measure,
): Side {
  const spacing = spacedWithin(
    labels.map(() => 0),
    room,
    [LISTED_PITCH.least, 64],
  );
  const { pitch } = spacing;
  const widthAt = (size: number): number =>
    Math.max(0, ...labels.map((label) => measure(label, `600 ${size}px`))) + 6;
  const fontSize = pitch >= 20 && widthAt(13) <= widest ? 13 : 12;
  const shown = pitch >= LISTED_PITCH.glossed ? glosses : [];
  const glossWidth = Math.max(0, ...shown.map((gloss) => measure(gloss, GLOSS_FONT) + 6));
  const depth = Math.max(widthAt(fontSize), Math.min(widest, glossWidth));
  return {
    ...{ ...spacing, style: "listed", fontSize, labels, depth },
    glosses: shown.map((gloss) => fitted(gloss, depth - 4, GLOSS_FONT, measure)),
    widths: labels.map(() => depth),
    cell: pitch >= 21 ? Math.min(28, Math.max(LABELLED, pitch - 14)) : Math.min(12, pitch - 6),
  };
}
