import { expect, test } from "vitest";
import { frameOf } from "./framing";

const specials = { unknown: 9, pad: 8, start: 7, end: 7 };
const padded = { source_framing: { specials, marks_start: false, length: 4 } };

test.each([
  ["the usual marks", {}, [2, 5, 6, 3], [1, 3, 4, false]],
  ["a pretrained model's end", { specials }, [5, 6, 7], [0, 2, 3, false]],
  ["padding", padded, [5, 7, 8, 8], [0, 1, 2, false]],
  ["a source that just fits", padded, [5, 5, 5, 7], [0, 3, 4, false]],
  ["one that does not", padded, [5, 5, 5, 5], [0, 4, 4, true]],
])("the text's own tokens are found inside %s", (_, config, ids, expected) => {
  const { first, end, padding, isCutOff } = frameOf(
    config,
    ids.map((id) => ({ id })),
  );
  expect([first, end, padding, isCutOff]).toEqual(expected);
});
