// Lines of one chart differ in hue, in dashes, or in both. train.css has five of each.

const KINDS = 5;

/** The classes of a chart's line. The first five differ in both hue and dashes. */
export function lineStyle(index: number): string {
  return `hue-${index % KINDS} dashes-${(index + Math.floor(index / KINDS)) % KINDS}`;
}
