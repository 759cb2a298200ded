import { csvParseRows } from "d3-dsv";
import { GOLDEN, GOLDEN_LINK } from "../common/golden";
import { expect, test } from "./harness/page";

test("the attention matrix is saved as CSV", async ({ app }) => {
  await app.open(GOLDEN_LINK);
  await app.button("Save Alignment").click();
  const [head, ...rows] = csvParseRows((await app.saved("Save CSV")).toString().trim());
  expect(head).toEqual([
    expect.stringMatching(/^output \(Unrolled, with de-en-attention .*; greedy\.\)$/),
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

test("Share names the photo that a link needs", async ({ app, page }) => {
  await app.visit({ model: "photo-en", text: "photo:me.jpg/12" });
  await app.button("Share").click();
  await expect(page.getByRole("dialog", { name: "Share" })).toContainText("needs the file me.jpg");
});
