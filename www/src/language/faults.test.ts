import { expect, test } from "vitest";
import { faultOf } from "../protocol/faults";
import { explainIn, PASTED } from "./faults";

const both = (message) => [explainIn("en", message), explainIn("zh", message)];

test("a cause inside a cause is worded too, and a file's name stays as it is", () => {
  const size = { code: "vocabulary_size", found: 1, expected: 8 };
  const cause = { code: "model_file", cause: { code: "bad_tokenizer", key: "k", cause: size } };
  expect(both({ code: "file_not_opened", file: "the GPU was lost", cause })).toEqual([
    "the GPU was lost was not opened: this is not a usable model file: its `k` cannot be used: it has 1 token, but the model has 8.",
    "没能打开 the GPU was lost：这不是可用的模型文件：它的 `k` 无法使用：它有 1 个词元，而模型有 8 个。",
  ]);
});

test("one row and several rows are worded apart", () => {
  const skipped = (count) => both({ code: "skipped_comments", count, line: 4 });
  expect([...skipped(1), ...skipped(2)]).toEqual([
    "Skipped 1 comment starting with #, at line 4.",
    "跳过了 1 行以 # 开头的注释，在第 4 行。",
    "Skipped 2 comments starting with #, the first at line 4.",
    "跳过了 2 行以 # 开头的注释，最早在第 4 行。",
  ]);
});

test("pasted text is named in the reader's language", () => {
  expect(both({ code: "in_file", file: PASTED, cause: { code: "open_quote", line: 3 } })).toEqual([
    "The pasted text: line 3 opens a quote and does not close it; close it or remove it.",
    "粘贴的文本：第 3 行的引号没有闭合；请闭合或删除它。",
  ]);
});

test("an error without a code keeps its own words", () => {
  expect(both(faultOf(new RangeError("out of memory")))).toEqual([
    "Out of memory.",
    "out of memory。",
  ]);
});
