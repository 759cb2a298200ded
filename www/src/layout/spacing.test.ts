import fc from "fast-check";
import { expect, test } from "vitest";
import { spacedBy, spacedWithin } from "./spacing";

test("labels of one lane never overlap, and fit wherever the least pitch would", () => {
  const widths = fc.array(fc.integer({ min: 0, max: 120 }), { minLength: 1, maxLength: 30 });
  fc.assert(
    fc.property(
      widths,
      fc.integer({ min: 100, max: 1500 }),
      fc.constantFrom(1, 2),
      (widths, room, lanes) => {
        const { centres, length } = spacedWithin(widths, room, [20, 150], lanes);
        expect(length <= room).toBe(spacedBy(widths, 20, lanes).length <= room);
        for (let k = lanes; k < widths.length; k++)
          expect(centres[k] - centres[k - lanes] + 1e-9).toBeGreaterThanOrEqual(
            (widths[k] + widths[k - lanes]) / 2,
          );
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});
