import { expect, test } from "vitest";
import { decimal, percent } from "./format";

test("rounding claims neither certainty nor impossibility", () => {
  expect([0.9951, 0.994, 0.004, 0].map((p) => percent(p))).toEqual([">99%", "99%", "<1%", "0%"]);
  expect([0.99996, 0.0004].map((p) => percent(p, 1))).toEqual([">99.9%", "<0.1%"]);
});

test("a value that rounds to zero has no sign", () => {
  expect([-0.004, -0.006].map((value) => decimal(value))).toEqual(["0.00", "−0.01"]);
});
