import { GOLDEN, GOLDEN_LINK, readGolden } from "../common/golden";
import { numbers, numbersIn, sum } from "../common/screen";
import { expect, test } from "./harness/page";

/** Equal but for rounding to `places`, in this many numbers. */
function expectRounded(actual: number, expected: number, places: number, roundings = 1) {
  expect(Math.abs(actual - expected)).toBeLessThanOrEqual(roundings * 0.51 * 10 ** -places);
}

test("a token opens to its id, its embedding and its neighbours", async ({ app }) => {
  await app.open({ level: "numbers", text: "Der Hund schläft." });
  await app.button("Output token dog").click();
  await expect(app.inspector.locator(".word")).toContainText(["dogs"]);
  await expect(app.inspector.getByRole("img", { name: "Embedding: 256 numbers" })).toBeVisible();
  await app.open(GOLDEN_LINK);
  await app.button("Source token buch").click();
  await expect(app.inspector.locator("[data-value=id]")).toHaveText(String(GOLDEN.source_ids[4]));
  await expect(app.inspector.locator(".word")).toContainText(["bücher"]);
  await app.expectKept(app.inspector);
  await app.page.keyboard.press("Escape");
  await expect(app.figure("Alignment")).toBeVisible();
});

/** Redoes the inspector's arithmetic from what it shows, and returns the state that it shows. */
async function checkUnit(app, cell: string): Promise<number> {
  await expect(app.inspector.locator(".gate-sum")).toHaveCount({ rnn: 1, gru: 3, lstm: 4 }[cell]);
  await app.settled();
  const gates = [];
  for (const gate of await app.inspector.locator(".gate-sum").all()) {
    const shown = (name) => numbersIn(gate.locator(`[data-value=${name}]`));
    const [terms, [total], [value]] = await Promise.all(["term", "total", "gate"].map(shown));
    expect(sum(terms)).toBeCloseTo(total, 9);
    const squashed = (await gate.locator("summary").textContent()).includes("tanh")
      ? Math.tanh(total)
      : 1 / (1 + Math.exp(-total));
    expectRounded(squashed, value, 4, 2);
    const [product, ...factors] = (
      await numbersIn(gate.locator("tbody tr").first().locator("td"))
    ).reverse();
    expectRounded(
      factors.reduce((a, b) => a * b),
      product,
      4,
    );
    gates.push(value);
  }
  const drawn = await numbersIn(app.inspector.locator(".circuit .gate .value"));
  for (const [index, value] of gates.entries()) expectRounded(drawn[index], value, 3, 1.2);
  const [last] = await numbersIn(app.inspector.locator(".circuit > text .value"));
  const [a, b, c, d] = gates;
  const state = {
    rnn: () => a,
    gru: () => (1 - b) * c + b * last,
    lstm: () => d * Math.tanh(b * last + a * c),
  }[cell]();
  const shown =
    cell === "rnn" ? a : (await numbersIn(app.inspector.locator("[data-value=result]"))).at(-1);
  expectRounded(state, shown, 3, 2);
  return shown;
}

test("the terms shown add up, and the gates shown give PyTorch's state", async ({ app }) => {
  for (const name of [
    "rnn-attention-bi",
    "gru-fixed-uni",
    "gru-attention-bi",
    "lstm-initial-uni",
    "lstm-fixed-bi",
    "lstm-dot-feeding-uni",
  ]) {
    const { annotations, steps } = readGolden(`tiny/${name}`).trace;
    const [cell, layers, hidden] = [
      name.split("-")[0],
      steps[0].state[0].length,
      steps[0].state[0][0].length,
    ];
    const direction = name.endsWith("bi") ? 1 : 0;
    app.useTiny(name);
    const keys = { text: "ab ba c", open: "cell", unit: 1 };
    await app.open({ level: "numbers", ...keys, pin: "x2", layer: layers - 1, direction });
    expectRounded(await checkUnit(app, cell), annotations[2][direction * hidden + 1], 4, 3);
    await app.open({ level: "numbers", ...keys, pin: "y0" });
    await expect(app.inspector).toContainText("Output 1");
    expectRounded(await checkUnit(app, cell), steps[0].state[0][0][1], 4, 3);
  }
});

test("a cell of a real model opens by a click, under a beam, and follows a unit", async ({
  app,
}) => {
  await app.open({ ...GOLDEN_LINK, beam: 5 });
  await app.network
    .locator(".cell.encoder")
    .nth(2 * 3 + 1)
    .click();
  await app.inspector.getByRole("spinbutton", { name: "Unit" }).fill("40");
  await expect(app.inspector).toContainText("the other 507 products");
  await expect(app.inspector).toContainText("Unit 40, term by term");
  expectRounded(await checkUnit(app, "gru"), GOLDEN.annotations[3][256 + 40], 4, 3);
  const followed = await numbersIn(app.inspector.locator(".followed span"));
  expect(followed).toHaveLength(9);
  for (const [j, value] of followed.entries()) {
    expectRounded(value, GOLDEN.annotations[j][256 + 40], 2);
  }
  await app.expectKept(app.inspector);
  await app.network.locator(".cell.decoder").nth(1).click();
  await expect(app.inspector).toContainText("the other 1,019 products");
  await checkUnit(app, "gru");
});

test("attention opens to score, softmax, weight and weighted sum", async ({ app }) => {
  await app.open({ ...GOLDEN_LINK, step: 23, unit: 300 });
  await app.network.locator(".weight").nth(6).click();
  await expect(app.inspector).toContainText("Output 2");
  await expect(app.inspector.locator("[data-value=context]")).not.toContainText("…");
  const row = (name) => numbersIn(app.inspector.locator(`[data-row=${name}] td`));
  const [scores, exponentials, weights, states, products] = await Promise.all(
    ["score", "exponential", "weight", "state", "product"].map(row),
  );
  const step = GOLDEN.steps[1];
  step.scores.forEach((score, j) => {
    expectRounded(scores[j], score, 2, 1.1);
    expectRounded(exponentials[j] / sum(exponentials), weights[j], 2, 1.5);
    expectRounded(weights[j] * states[j], products[j], 3);
    expectRounded(products[j], step.weights[j] * GOLDEN.annotations[j][300], 3, 1.1);
  });
  expectRounded(
    (await numbersIn(app.inspector.locator("[data-value=context]"))).at(-1),
    step.context[300],
    3,
    1.1,
  );
});

test("the output opens to logits, entropy, and any word's rank", async ({ app }) => {
  await app.open(GOLDEN_LINK);
  await app.network.locator(".probability").nth(1).click();
  const table = app.inspector.getByRole("table", { name: "Likeliest tokens" });
  const logits = await numbersIn(table.locator("tbody td:nth-child(3)"));
  const { top_log_p } = GOLDEN.steps[1];
  for (const [rank, logP] of top_log_p.entries()) {
    expectRounded(logits[rank] - logits[0], logP - top_log_p[0], 3, 3);
  }
  const [entropy] = await numbersIn(app.inspector.locator("[data-value=entropy]"));
  expect(entropy).toBeGreaterThan(sum(top_log_p.map((logP) => -logP * Math.exp(logP))));
  const third = table.locator("tbody tr").nth(2);
  const found = app.inspector.getByRole("table", { name: "Looked-up word" }).locator("tbody tr");
  await app.inspector.getByRole("textbox").fill(await third.locator("th").textContent());
  await expect(found).toHaveText((await third.textContent()).replace("Force", ""));
  await app.inspector.getByRole("textbox").fill("horse");
  await expect(found).toContainText("horse");
  expect(
    numbers((await found.locator("td").first().textContent()).replace(",", ""))[0],
  ).toBeGreaterThan(100);
  await app.expectKept(found);
});

test("the states' path grows with the timeline, and says how much variance it shows", async ({
  app,
}) => {
  await app.open(GOLDEN_LINK);
  await app.button("Path").click();
  const path = app.figure("Path");
  await expect(path.locator("circle")).toHaveCount(9 + GOLDEN.steps.length);
  for (const note of await path.getByText("variance").allTextContents()) {
    const [first, second] = numbers(note);
    expect(first).toBeGreaterThanOrEqual(second);
    expect(second).toBeGreaterThan(100 / 9);
    expect(first + second).toBeLessThan(100);
  }
  await app.slider.fill("19");
  await expect(path.locator("circle")).toHaveCount(9);
});
