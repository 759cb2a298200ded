// Which labels of an axis have room.

/**
 * Every index where labels `pitch` apart do not touch, and otherwise every few. The `active` one
 * is always among them, and its neighbours make way.
 */
export function visibleLabels(
  count: number,
  pitch: number,
  needed: number,
  active?: number,
): number[] {
  const stride = Math.ceil(needed / pitch);
  return Array.from({ length: count }, (_, index) => index).filter(
    (index) =>
      index === active ||
      (index % stride === 0 && (active === undefined || Math.abs(index - active) >= stride)),
  );
}
