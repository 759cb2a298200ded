import { GOLDEN, GOLDEN_LINK } from "../common/golden";
import { BAHDANAU, numbersIn, sum } from "../common/screen";
import { expect, test } from "./harness/page";

const ORIGINAL = "I read a book yesterday.";

/** The earlier output stays in view, the link keeps the change, and undoing it brings the output back. */
async function expectUndoable(app, original = ORIGINAL) {
  await expect(app.page.locator(".before")).toHaveText(`Before: ${original}`);
  await app.expectKept(app.translation);
  await app.button(/^Undo: /).click();
  await expect(app.translation).toHaveText(original);
  await expect(app.page.locator(".before, .network .changed")).toHaveCount(0);
}

for (const beam of [1, 5]) {
  test(`a candidate can be forced, at beam ${beam}`, async ({ app }) => {
    await app.open({ level: "numbers", ...BAHDANAU, beam, step: 34 });
    await app.button("Force last").click();
    await expect(app.translation).toHaveText(/^I read a book last /);
    await expect(app.translation.locator("mark").first()).toHaveText("last");
    await expect(app.network.locator(".token.changed")).toHaveText("last");
    await expect(app.caption).toContainText("a probability of 2%. You forced it.");
    await expectUndoable(app);
  });

  test(`a typed word can be forced, in pieces, at beam ${beam}`, async ({ app }) => {
    await app.open({ level: "numbers", beam, pin: "y3", open: "output" });
    await app.inspector.getByRole("textbox").fill("steamship");
    await app.button("Force it").click();
    await expect(app.translation).toHaveText(/^I read a steamship/);
    await expectUndoable(app);
  });

  test(`a weight can be set, and the others rescale, at beam ${beam}`, async ({ app }) => {
    await app.open({ level: "numbers", beam, pin: "y1", open: "attention" });
    const row = (name) => numbersIn(app.inspector.locator(`[data-row=${name}] td`));
    const computed = await row("weight");
    await app.inspector.getByRole("slider", { name: "Weight of habe" }).fill("0.7");
    await expect(app.inspector.locator("[data-row=applied]")).toContainText("0.70");
    const applied = await row("applied");
    expect(await row("weight")).toEqual(computed);
    expect(Math.abs(sum(applied) - 1)).toBeLessThan(0.001);
    expect(Math.abs(applied[6] - (computed[6] * 0.3) / (1 - computed[2]))).toBeLessThan(0.001);
    // The network writes two places, and the table four.
    expect(await numbersIn(app.network.locator(".weight.changed"))).toEqual(
      applied.map((weight) => expect.closeTo(weight, 2)),
    );
    await expectUndoable(app);
  });

  test(`a token can be hidden, and the weights made uniform, at beam ${beam}`, async ({ app }) => {
    await app.open({ level: "numbers", beam });
    await app.button("Source token gelesen").click();
    await app.button("Hide gelesen from attention").click();
    await expect(app.translation).not.toContainText("read");
    await expect(app.network.locator(".token.hidden")).toHaveText("gelesen");
    await expectUndoable(app);
    await app.open({ level: "numbers", beam, pin: "y1", open: "attention" });
    await app.button("Uniform weights").click();
    await expect(app.network.locator(".weight")).toHaveText(Array(9).fill("0.11"));
    await expectUndoable(app);
  });

  test(`the handover can be swapped or zeroed, at beam ${beam}`, async ({ app }) => {
    await app.open({ level: "numbers", beam, model: "de-en-plain", text: "Wo ist der Bahnhof?" });
    const donors = await app.translation.textContent();
    await app.input.fill("Ich liebe dich.");
    await expect(app.translation).toHaveText("I love you.");
    await app.button("Handover").click();
    await app.inspector.getByRole("textbox").fill("Wo ist der Bahnhof?");
    await expect(app.translation).toHaveText(donors);
    await expectUndoable(app, "I love you.");
    await app.button("Make it zero").click();
    await expect(app.translation).not.toHaveText("I love you.");
    await expectUndoable(app, "I love you.");
  });
}

test("a picked hypothesis stays on screen while a weight is set and undone", async ({
  app,
  page,
}) => {
  const text = "Ich trinke gern Kaffee mit Milch.";
  await app.open({ level: "numbers", ...BAHDANAU, text, beam: 5, view: "search" });
  await app.button("2. I like coffee to milk.").click();
  const hypothesis = app.key("hypothesis");
  await app.open({ ...BAHDANAU, text, beam: 5, hypothesis, pin: "y1", open: "attention" });
  const picked = page.getByText(/^Showing hypothesis \d: I like coffee to milk/);
  await app.inspector.getByRole("slider", { name: "Weight of milch" }).fill("0.05");
  await app.settled();
  await expect(picked).toBeVisible();
  await app.button(/^Undo: /).click();
  await app.settled();
  await expect(picked).toBeVisible();
});

test("undoing a weight also undoes a token that was forced after the outputs it changed", async ({
  app,
  page,
}) => {
  await app.open({ pin: "y1", open: "attention" });
  await app.inspector.getByRole("slider", { name: "Weight of Buch" }).fill("1");
  await expect(app.translation).not.toContainText("I read");
  await app.open({ v: 2, attend: app.key("attend"), pin: "y3" });
  await app
    .button(/^Force /)
    .first()
    .click();
  await page.reload();
  await app.button(/^Undo: Output 2: Buch/).click();
  await expect(app.translation).toHaveText(ORIGINAL);
});

test("a change that the engine refuses is explained, and can be undone", async ({ app }) => {
  await app.open({ level: "numbers", text: "ja", hide: "0.1.2" });
  await expect(app.alert).toContainText("Attention needs one source token that is not hidden");
  await app.button("Undo all").click();
  await expect(app.translation).toContainText("Yes");
});

test("teacher forcing shows PyTorch's loss for each token", async ({ app }) => {
  const losses = GOLDEN.steps.map(({ top_log_p }) => -top_log_p[0]);
  await app.open(GOLDEN_LINK);
  await app.button("Explore").click();
  await app.button(/^Teacher forcing/).click();
  const view = app.figure("Teacher forcing");
  await expect(view.locator(".taught .value")).toHaveText(losses.map((loss) => loss.toFixed(2)));
  const mean = sum(losses) / losses.length;
  await expect(view.locator("[data-value=loss]")).toHaveText(mean.toFixed(3));
  await expect(view.locator("[data-value=perplexity]")).toHaveText(Math.exp(mean).toFixed(3));
});

test("with less teacher forcing, one mistake spreads", async ({ app, page }) => {
  await app.open({
    level: "numbers",
    ...BAHDANAU,
    text: "Ich trinke gern Kaffee mit Milch.",
    view: "teacher",
    beam: 5,
  });
  const view = app.figure("Teacher forcing");
  const ratio = page.getByRole("slider", { name: "Teacher-forcing ratio" });
  await page
    .getByRole("textbox", { name: "Reference translation" })
    .fill("I like to drink coffee with milk.");
  await expect(view.locator(".fed.teacher")).toHaveText([
    "I",
    "like",
    "to",
    "drink",
    "coffee",
    "with",
    "milk",
    ".",
  ]);
  const [forced] = await numbersIn(view.locator("[data-value=loss]"));
  await ratio.fill("0");
  await expect(view.locator(".fed.decoder")).toContainText(["I", "like", "coffee", "to", "milk"]);
  expect((await numbersIn(view.locator("[data-value=loss]")))[0]).toBeGreaterThan(5 * forced);
  await ratio.fill("0.5");
  await expect(view.locator(".fed.teacher")).not.toHaveCount(0);
  await expect(view.locator(".fed.decoder")).not.toHaveCount(0);
  await app.expectKept(view);
});
