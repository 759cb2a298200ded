import { expect, test } from "vitest";
import { regionsAlong } from "./grid";

test.each([
  ["across", [0.05, 0.5], [0.95, 0.5], [21, 22, 23, 24, 25, 26, 27]],
  ["upward", [0.05, 0.95], [0.05, 0.5], [42, 35, 28, 21]],
  ["aslant", [0.05, 0.1], [0.4, 0.2], [0, 1, 8, 9]],
  ["off the edge", [0.8, 0.05], [1.5, 0.05], [5, 6]],
  ["nowhere", [0.5, 0.5], [0.5, 0.5], [24]],
])(
  "a stroke of two points that goes %s paints every region between them",
  (_, from, to, regions) => {
    expect(regionsAlong(from, to, 7)).toEqual(regions);
  },
);
