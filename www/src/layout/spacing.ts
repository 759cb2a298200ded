// Places along a line for labels of different widths, as evenly as they allow.

export interface Spacing {
  /** The centre of each label, from 0. */
  centres: number[];
  /** The least distance between two neighbours. */
  pitch: number;
  /** Where the last label ends. */
  length: number;
}

/** With two `lanes`, every second label is in an outer lane, which it reaches between two others. */
export function spacedBy(widths: number[], pitch: number, lanes: 1 | 2 = 1): Spacing {
  const centres: number[] = [];
  const half = (index: number): number => (widths[index] ?? 0) / 2;
  let length = 0;
  for (const index of widths.keys()) {
    const previous = centres[index - 1];
    const inner = lanes === 2 ? half(index - (index % 2)) : 0;
    const centre = Math.max(
      previous === undefined ? pitch / 2 : previous + Math.max(pitch, inner),
      (centres[index - lanes] ?? 0) + half(index - lanes) + half(index),
    );
    centres.push(centre);
    length = Math.max(length, centre + Math.max(half(index), pitch / 2));
  }
  return { centres, pitch, length };
}

/** The widest spacing, with a pitch from `least` to `most`, that fits in `room`, if any does. */
export function spacedWithin(
  widths: number[],
  room: number,
  [least, most]: [number, number],
  lanes: 1 | 2 = 1,
): Spacing {
  let [low, high] = [least, Math.max(least, most)];
  while (high - low > 0.05) {
    const pitch = (low + high) / 2;
    if (spacedBy(widths, pitch, lanes).length <= room) low = pitch;
    else high = pitch;
  }
  return spacedBy(widths, low, lanes);
}
