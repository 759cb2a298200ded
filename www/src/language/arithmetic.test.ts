import fc from "fast-check";
import { expect, test } from "vitest";
import { equation, product, roundingOf } from "./arithmetic";
import { decimal } from "./format";

const read = (text) => Number(text.replace("−", "-"));
const values = (maxLength) =>
  fc.array(
    fc.integer({ min: -2e7, max: 2e7 }).map((value) => value / 7654321),
    { minLength: 2, maxLength },
  );
const holds = (...property) => fc.assert(fc.property(...property), { seed: 1, numRuns: 500 });

test("a small weight is not written as zero beside a product that is not", () => {
  expect(equation([0.00486, -0.7812], product, -0.0037966, 3)).toEqual({
    operands: ["0.0049", "−0.7812"],
    sign: "=",
    result: "−0.004",
  });
});

test("written factors give the written product", () => {
  holds(values(3), (factors) => {
    const { operands, sign, result } = equation(factors, product, product(...factors), 4);
    expect([decimal(product(...operands.map(read)), 4), sign]).toEqual([result, "="]);
  });
});

test("a result that its operands do not give is marked", () => {
  expect(equation([0.5, 0.5], product, 0.2501, 4).sign).toBe("≈");
});

test("written terms and their rounding give the written total", () => {
  const sum = (terms) => terms.reduce((all, each) => all + each);
  const units = (value) => Math.round(1e4 * read(decimal(value, 4)));
  holds(values(9), (terms) => {
    const rounding = roundingOf(terms, sum(terms), 4);
    expect(sum([...terms, rounding].map(units))).toBe(units(sum(terms)));
  });
});
