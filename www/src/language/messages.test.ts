import { expect, test } from "vitest";
import { faultOf } from "../protocol/faults";
import { MESSAGES as EN } from "./en/messages";
import { explainIn } from "./messages";
import { MESSAGES as ZH } from "./zh/messages";

const both = (message) => [explainIn("en", message), explainIn("zh", message)];

test("a translation reads the values that its English reads", () => {
  const namesRead = (entry) => {
    const names = [];
    if (typeof entry !== "string") entry(new Proxy({}, { get: (_, name) => [names.push(name)] }));
    return names.sort();
  };
  for (const code of Object.keys(EN))
    expect(namesRead(ZH[code]), code).toEqual(namesRead(EN[code]));
});

test("an error without a code keeps its own words", () => {
  expect(both(faultOf(new RangeError("out of memory")))).toEqual([
    "Out of memory.",
    "out of memory。",
  ]);
});
