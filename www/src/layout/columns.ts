// A column for each source token and each output, wide enough for its label.

import type { Scene } from "../trace/scene";
import type { WordGroup } from "../trace/words";
import type { Measure } from "./text";

export interface Column {
  /** The centre. */
  x: number;
  left: number;
  right: number;
  /** The width of the token's pill. */
  pill: number;
}

export interface Side {
  columns: Column[];
  cell: number;
  left: number;
  right: number;
}

export interface ColumnLayout {
  width: number;
  /** How much of that width is in view at once. */
  viewport: number;
  fontSize: number;
  encoder: Side;
  decoder: Side;
}

const STYLES = [
  { fontSize: 14, padding: 18, gap: 8 },
  { fontSize: 13, padding: 12, gap: 5 },
  { fontSize: 12, padding: 8, gap: 3 },
] as const;
type Style = (typeof STYLES)[number];

/** Room left of the first column for the handover and the query, and on the decoder's side, for <sos>. */
const LEAD = { encoder: 40, decoder: 56 };
const TAIL = 8;
const NARROWEST = 48;
const WIDEST = 150;
/** Extra room between outputs, for the line that feeds each one back. */
const LOOP_GAP = 6;

const total = (widths: number[]): number => widths.reduce((sum, width) => sum + width, 0);

interface Needs {
  pills: number[];
  widths: number[];
}

function needs(
  labels: string[],
  style: Style,
  gap: number,
  measure: Measure,
  narrowest = NARROWEST,
): Needs {
  const font = `600 ${style.fontSize}px`;
  const pills = labels.map((label) =>
    Math.max(26, Math.ceil(measure(label, font)) + style.padding),
  );
  return { pills, widths: pills.map((pill) => Math.max(narrowest, pill + gap)) };
}

function widenForGlosses({ widths }: Needs, words: WordGroup[], measure: Measure): void {
  for (const { first, last, gloss } of words) {
    const held = widths.slice(first, last + 1);
    const short = Math.max(0, measure(gloss, "italic 12px") + 8 - total(held));
    widths.splice(first, held.length, ...held.map((width) => width + short / held.length));
  }
}

function sides(
  scene: Scene,
  style: Style,
  measure: Measure,
  narrowestOutput: number,
): { source: Needs; output: Needs; width: number } {
  const source = needs(scene.sourceLabels, style, style.gap, measure);
  const output = needs(scene.outputLabels, style, style.gap + LOOP_GAP, measure, narrowestOutput);
  widenForGlosses(source, scene.words, measure);
  widenForGlosses(output, scene.outputWords ?? [], measure);
  const width = Math.max(LEAD.encoder + total(source.widths), LEAD.decoder + total(output.widths));
  return { source, output, width: Math.ceil(width) + TAIL };
}

/** Divides the spare width so that columns are as equal as their labels allow. */
function spread({ pills, widths }: Needs, left: number, right: number): Side {
  const falling = widths.toSorted((a, b) => b - a);
  const evenWidths = falling.map(
    (_, wide) => (right - left - total(falling.slice(0, wide))) / (falling.length - wide),
  );
  const even = Math.min(WIDEST, ...evenWidths);
  let edge = left;
  const columns = widths.map((needed, index) => {
    const start = edge;
    edge += Math.max(needed, even);
    return { x: Math.round((start + edge) / 2), left: start, right: edge, pill: pills[index] ?? 0 };
  });
  const narrowest = Math.max(even, falling.at(-1) ?? 0);
  return {
    columns,
    cell: 2 * Math.round(Math.min(56, Math.max(38, narrowest - 26)) / 2),
    left,
    right: edge,
  };
}

export function layOutColumns(
  scene: Scene,
  viewport: number,
  measure: Measure,
  narrowestOutput = NARROWEST,
): ColumnLayout {
  const options = STYLES.map((style) => ({
    style,
    ...sides(scene, style, measure, narrowestOutput),
  }));
  // The smallest type is used only where it makes scrolling unnecessary.
  const chosen = options.find((option) => option.width <= viewport) ?? options[1];
  if (!chosen) throw new Error("there is a style");
  const { style, source, output } = chosen;
  const width = Math.max(viewport, chosen.width);
  const encoder = spread(source, LEAD.encoder, width - TAIL);
  const decoder = spread(output, LEAD.decoder, width - TAIL);
  return { width, viewport, fontSize: style.fontSize, encoder, decoder };
}
