import { expect, test } from "vitest";
import { frameOf } from "./framing";

const specials = { unknown: 9, pad: 8, start: 7, end: 7 };
const text = (marks_start, length) => ({
  kind: "text",
  framing: { specials, marks_start, length },
});

test.each([
  ["both marks", text(true, null), [7, 5, 6, 7], false, [1, 3, 4]],
  ["a pretrained model's end", text(false, null), [5, 6, 7], false, [0, 2, 3]],
  ["padding", text(false, 4), [5, 7, 8, 8], false, [0, 1, 2]],
  ["a source that just fits", text(false, 4), [5, 5, 5, 7], false, [0, 3, 4]],
  ["one that does not", text(false, 4), [5, 5, 5, 5], true, [0, 4, 4]],
  ["a photo, which has no marks", { kind: "photo" }, [6, 7, 8], false, [0, 3, 3]],
])("the source's own positions are found inside %s", (_, source, ids, is_cut_off, expected) => {
  const tokens = ids.map((id) => ({ id }));
  const { first, end, padding } = frameOf({ source, target: { specials } }, { tokens, is_cut_off });
  expect([first, end, padding]).toEqual(expected);
});
