import { expect, test } from "vitest";
import { attentionCsv } from "./data";

test("a token stays text in a spreadsheet", async () => {
  const outputs = [{ weights: Float32Array.of(0.5, 0.25, 0.25) }];
  const csv = attentionCsv({ outputs, sourceLabels: ["=1+1", ",", '"'], outputLabels: ["@x"] }, [
    "By a, b.",
  ]);
  expect(await csv.text()).toBe(`"output (By a, b.)",'=1+1,",",""""\n'@x,0.5,0.25,0.25\n`);
});
