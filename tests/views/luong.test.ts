import { readGolden } from "../common/golden";
import { numbersIn, sum } from "../common/screen";
import { drop, expect, test } from "./harness/page";

const text = "ab ba c";

test("each kind of score adds up, as it is written, to PyTorch's", async ({ app }) => {
  for (const [name, formula] of [
    ["gru-dot-before-bi", "eij = si−1 · (forward hj + backward hj)"],
    ["gru-general-feeding-bi", "eij = si · (W hj)"],
    ["gru-additive-after-uni", "eij = v · tanh(W si + U hj + b)"],
  ]) {
    app.useTiny(name);
    await app.open({ level: "numbers", text, pin: "y1", open: "attention" });
    await expect(app.inspector).toContainText(formula);
    await app.inspector.getByRole("combobox", { name: "Score of" }).selectOption("2");
    const score = readGolden(`tiny/${name}`).trace.steps[1].scores[2];
    const shown = (kind) => numbersIn(app.inspector.locator(`.score-sum [data-value=${kind}]`));
    await expect.poll(async () => (await shown("total"))[0]).toBeCloseTo(score, 3);
    expect(sum(await shown("term"))).toBeCloseTo((await shown("total"))[0], 9);
  }
});

test("a step in Luong's order shows nothing before it is computed, and its trace opens", async ({
  app,
  page,
}) => {
  app.useTiny("gru-general-feeding-bi");
  await app.open({ level: "numbers", text, pin: "y0", open: "attention" });
  const heading = app.inspector.getByRole("heading", { level: 2 }).first();
  const named = await heading.textContent();
  const outputs = await app.network.locator(".column.output").count();
  const last = Number(await app.slider.getAttribute("max"));
  await app.slider.fill(String(last + 1 - 3 * outputs));
  await expect(app.caption).toContainText("Update, output 1");
  await expect(app.network.locator(".fan, .weight:not(.future)")).toHaveCount(0);
  await app.button("Go to that step").click();
  await expect(app.caption).toContainText("Attend, output 1");
  await expect(app.inspector).toContainText("Softmax");
  await expect(heading).toHaveText("Output 1");
  await expect(app.network.locator(".strip.attentional:not(.future)")).toHaveCount(0);
  await app.button("Next step").click();
  await expect(heading).toHaveText(named);
  await expect(app.network.locator(".strip.attentional:not(.future)")).toHaveCount(1);

  await app.button("Share").click();
  const trace = await app.saved("Save trace as JSON");
  expect(JSON.parse(trace.toString()).unrolled_trace).toBe(7);
  await page.keyboard.press("Escape");
  await app.input.fill("c");
  await drop(page, { "trace.json": trace });
  await expect(app.input).toHaveValue(text);
});
