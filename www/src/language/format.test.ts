import { expect, test } from "vitest";
import { decimal, percent, probability, significant } from "./format";

test("rounding claims neither certainty nor impossibility", () => {
  expect([0.9951, 0.994, 0.004, 0].map((p) => percent(p))).toEqual([">99%", "99%", "<1%", "0%"]);
  expect([0.99996, 0.0004].map((p) => percent(p, 1))).toEqual([">99.9%", "<0.1%"]);
});

test("a value that rounds to zero has no sign", () => {
  expect([-0.004, -0.006].map((value) => decimal(value))).toEqual(["0.00", "−0.01"]);
});

test("very small and very large numbers keep their digits", () => {
  expect([47770, 9999.7, 0.5, 3.2e-7].map((value) => significant(value))).toEqual([
    "4.777×10⁴",
    "1.000×10⁴",
    "0.5000",
    "3.200×10⁻⁷",
  ]);
  expect([0.133, 0.0805, 1e-9].map((p) => probability(Math.log(p)))).toEqual([
    "13.3%",
    "8.05%",
    "1.00×10⁻⁷%",
  ]);
});
