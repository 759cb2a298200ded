import fc from "fast-check";
import { expect, test } from "vitest";
import { fitCanvas, tiles } from "./canvas";

test("a canvas has the wanted scale where it fits, and never passes iOS's area", () => {
  expect(fitCanvas({ width: 900, height: 500 }, 2.5)).toEqual({ width: 2250, height: 1250 });
  expect(fitCanvas({ width: 8192, height: 2048 }, 2.5)).toEqual({ width: 8192, height: 2048 });
  const side = fc.integer({ min: 100, max: 50_000 });
  fc.assert(
    fc.property(side, side, (width, height) => {
      const fitted = fitCanvas({ width, height }, 2.5);
      expect(fitted.width * fitted.height).toBeLessThanOrEqual(4096 ** 2);
      expect(Math.max(fitted.width, fitted.height)).toBeLessThanOrEqual(16_000);
    }),
    { seed: 1 },
  );
});

test("tiles cover a length once, and none is longer than 4096", () => {
  expect([0, 4096, 9000].map(tiles)).toEqual([
    [],
    [{ from: 0, size: 4096 }],
    [
      { from: 0, size: 4096 },
      { from: 4096, size: 4096 },
      { from: 8192, size: 808 },
    ],
  ]);
});
