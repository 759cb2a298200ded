import { GOLDEN, GOLDEN_LINK } from "../common/golden";
import { expect, test } from "./harness/page";

test("the attention matrix is saved as CSV", async ({ app }) => {
  await app.open(GOLDEN_LINK);
  await app.button("Save Alignment").click();
  const [head, ...rows] = (await app.saved("Save CSV"))
    .toString()
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  expect(head).toEqual([
    "output",
    "<sos>",
    "ich",
    "habe",
    "das",
    "buch",
    "gestern",
    "gelesen",
    ".",
    "<eos>",
  ]);
  expect(rows.map((row) => row.slice(1).map(Number))).toEqual(
    GOLDEN.steps.map(({ weights }) => weights.map((weight) => expect.closeTo(weight, 4))),
  );
});
