import { expect, test } from "vitest";
import { savedTrace, withEvent } from "./trace";

const folded = [{ encoding: "e" }, { round: "a" }, { round: "b" }, { ranking: ["r"] }].reduce(
  withEvent,
  null,
);

test("events fold into a trace, which must start with its encoding", () => {
  expect(folded).toEqual({ encoding: "e", rounds: ["a", "b"], ranking: ["r"] });
  expect(() => withEvent(null, { round: "a" })).toThrow("encoding");
});

test("a trace is saved in format 1 unless its model has one of the later options", () => {
  const configs = [
    {},
    { score: "additive" },
    { score: "dot" },
    { attends: "after" },
    { copies: true },
  ];
  expect(configs.map((config) => savedTrace({ config }, {}, folded).unrolled_trace)).toEqual([
    1, 1, 2, 2, 3,
  ]);
});
