// The colours end at ±1, and a Transformer's numbers can be in the thousands.

/**
 * What to divide these vectors by before they are coloured: 1, or the first of 2, 5, 10, 20, 50…
 * that brings nine numbers in ten within ±1. Whatever is drawn so must name its divisor.
 */
export function divisorOf(vectors: Float32Array[]): number {
  const sizes = vectors.flatMap((values) => Array.from(values.subarray(0, 64), Math.abs));
  const large = sizes.sort((a, b) => a - b)[Math.floor(0.9 * (sizes.length - 1))] ?? 0;
  if (!(large > 1 && Number.isFinite(large))) return 1;
  const power = 10 ** Math.floor(Math.log10(large));
  return power * ([1, 2, 5].find((step) => step * power >= large) ?? 10);
}

export const dividedBy = (divisor: number): string => (divisor === 1 ? "" : ` (÷${divisor})`);
