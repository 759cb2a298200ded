import { expect, test } from "vitest";
import { copiedFrom } from "./copying";

const source = [2, 7, 9, 7, 3].map((id) => ({ id }));
const output = (mixture) => ({
  node: { token: { id: 7, mixture } },
  weights: Float32Array.of(0, 0.1, 0.6, 0.3, 0),
});

test("a token is copied from the most attended position that holds it", () => {
  expect(copiedFrom(source, output({ generated: 0.1, copied: 0.3 }))).toBe(3);
});

test("a token that owes more to the vocabulary is not copied", () => {
  expect(copiedFrom(source, output({ generated: 0.4, copied: 0.3 }))).toBeUndefined();
  expect(copiedFrom(source, output(undefined))).toBeUndefined();
});
