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

test("a trace of any model is saved in the engine's format", () => {
  for (const config of [{}, { copies: true }, { predicts_from: "all" }])
    expect(savedTrace({ config }, {}, folded).unrolled_trace).toBe(7);
});
