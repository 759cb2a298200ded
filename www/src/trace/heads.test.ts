import { expect, test } from "vitest";
import { aligningHead, headsOf, headWeights } from "./heads";

const heads = headsOf({ layer: { heads: 2 }, encoder: { layers: 3 }, decoder: { layers: 2 } });
const source = [{ span: [0, 1] }, { span: [1, 2] }, { span: null }];
const cross = (weights, applied) => ({
  cross_attention: {
    weights: Float32Array.from(weights),
    applied: applied && Float32Array.from(applied),
  },
});

test("the first head to be shown is an upper one that follows the words", () => {
  const [onEnd, onFirst] = [
    [0, 0, 1],
    [1, 0, 0],
  ];
  const steps = [
    { layers: [cross([...onEnd, ...onFirst]), cross([...onFirst, 0.75, 0.25, 0])] },
    { layers: [cross([...onEnd, 0, 1, 0]), cross([...onFirst, 0.25, 0.75, 0])] },
  ];
  expect(aligningHead(heads, source, steps)).toEqual({ layer: 1, head: 1 });
});

test("only the head that is off counts as changed, and a side without the layer shows its last", () => {
  const column = { layers: [cross([]), cross([1, 0, 0.5, 0.5], [1, 0, 0, 0])] };
  const of = (head) => headWeights(heads, column, "cross", { layer: 2, head });
  expect(of(0)).toEqual({ weights: Float32Array.of(1, 0) });
  expect(of(1)).toEqual({ weights: Float32Array.of(0, 0), computed: Float32Array.of(0.5, 0.5) });
});
