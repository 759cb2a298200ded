// Writing rounded numbers so that a reader who redoes the arithmetic gets the written result.

import { decimal } from "./format";

/** An f32 has no more places than this to give. */
const MOST_PLACES = 9;

export const rounded = (value: number, places: number): number => Number(value.toFixed(places));

/**
 * The fewest places, from `least`, at which an equation `holds`. Where none will do, the result lay
 * on the edge between two roundings, and the sign says so.
 */
export function precision(
  least: number,
  holds: (places: number) => boolean,
): { places: number; sign: "=" | "≈" } {
  for (let places = least; places <= MOST_PLACES; places++)
    if (holds(places)) return { places, sign: "=" };
  return { places: least, sign: "≈" };
}

export interface Equation {
  operands: string[];
  sign: "=" | "≈";
  result: string;
}

/**
 * `result` to so many places, and its operands to one more, or to as many more as `compute` needs
 * to get the written result from the written operands.
 */
export function equation(
  operands: number[],
  compute: (...operands: number[]) => number,
  value: number,
  resultPlaces: number,
): Equation {
  const result = decimal(value, resultPlaces);
  const { places, sign } = precision(
    resultPlaces + 1,
    (places) =>
      decimal(compute(...operands.map((each) => rounded(each, places))), resultPlaces) === result,
  );
  return { operands: operands.map((each) => decimal(each, places)), sign, result };
}

export const product = (...factors: number[]): number => factors.reduce((all, each) => all * each);

/** What must be added to the rounded terms to give their rounded total. */
export function roundingOf(terms: number[], total: number, places: number): number {
  const written = terms.reduce((sum, term) => sum + rounded(term, places), 0);
  return rounded(rounded(total, places) - written, places);
}
