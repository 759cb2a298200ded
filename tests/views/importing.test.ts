import { readFileSync } from "node:fs";
import { numbersIn, sum } from "../common/screen";
import { drop, expect, test } from "./harness/page";

const files = (model: string, ...names: string[]) =>
  Object.fromEntries(
    names.map((name) => [name, readFileSync(`tests/golden/imported/${model}/${name}`)]),
  );

const runsOf = (model: string) => JSON.parse(String(files(model, "runs.json")["runs.json"]));

const VOCABULARIES = ["target.json", "source.json"];

async function expectRun(app, { text, steps }) {
  await app.input.fill(text);
  const words = steps.slice(0, -1).map((step) => step.text);
  await expect(app.translation).toHaveText(words.join(" "));
}

test("a student's files open one by one, give PyTorch's weights, and are kept", async ({
  app,
  page,
}) => {
  const [model, [, run]] = ["official-attention", runsOf("official-attention")];
  await app.open();
  await drop(page, files(model, "decoder.safetensors"));
  await expect(app.alert).toContainText("now add the encoder's");
  await drop(page, files(model, "encoder.safetensors"));
  await expect(app.alert).toContainText("need two vocabularies");
  await drop(page, { ...files(model, "target.json"), "fra.txt": Buffer.from("SOS\nEOS\nle\n") });
  await expect(app.alert).toContainText("fra.txt lists 3 tokens");
  await drop(page, files(model, "source.json"));
  await expect(app.alert).toContainText("need two vocabularies");
  await drop(page, files(model, "target.json"));
  await expect(app.button(/^Model:/)).toContainText("decoder.safetensors + encoder.safetensors");
  await expectRun(app, run);

  await app.open({
    level: "numbers",
    model: app.key("model"),
    text: run.text,
    pin: "y1",
    open: "attention",
  });
  await app.settled();
  const weights = await numbersIn(app.inspector.locator("[data-row=weight] td"));
  expect(weights).toHaveLength(run.source_ids.length);
  for (const [j, weight] of weights.entries())
    expect(weight).toBeCloseTo(run.steps[1].weights[j], 3);
  await app.expectKept(app.translation);
});

test("a .pt opens, plain or nested in a checkpoint", async ({ app, page }) => {
  await app.open();
  await drop(page, files("bentrevett-1", "model.pt", ...VOCABULARIES));
  await expect(app.button(/^Model:/)).toContainText("model");
  await expectRun(app, runsOf("bentrevett-1")[0]);
  await drop(page, files("bentrevett-3", ...VOCABULARIES, "model.pt"));
  await expect(app.alert).toHaveCount(0);
  const [run] = runsOf("bentrevett-3");
  await expectRun(app, run);
  // Its decoder's state is larger than its encoder's.
  await app.open({
    level: "numbers",
    model: app.key("model"),
    text: run.text,
    pin: "y1",
    open: "cell",
  });
  await expect(app.inspector).toContainText("All 12 units");
});

test("a converted model's link and trace ask for the user's own files", async ({ app, page }) => {
  const given = files("official-plain", "encoder.pt", "decoder.pt", ...VOCABULARIES);
  const [run] = runsOf("official-plain");
  await app.open();
  await drop(page, given);
  await expect(app.button(/^Model:/)).toContainText("encoder.pt + decoder.pt");
  await expectRun(app, run);
  await app.button("Share").click();
  const trace = await app.saved("Save trace as JSON");
  const [link, translation] = [new URL(page.url()).hash, await app.translation.textContent()];

  const asked = /needs the model file encoder\.pt \+ decoder\.pt.* two vocabularies/;
  page.forget();
  await app.open();
  await drop(page, { "trace.json": trace });
  await expect(app.alert).toContainText(asked);
  page.close();
  await page.goto(link);
  await expect(app.alert).toContainText(asked);
  await drop(page, given);
  await expect(app.translation).toHaveText(translation);
});

test("padding is shown, gets no attention, and is not deleted", async ({ app, page }) => {
  const [short, , , long] = runsOf("d2l-bahdanau");
  await app.open();
  await drop(page, files("d2l-bahdanau", "model.safetensors", ...VOCABULARIES));
  await expect(app.button(/^Model:/)).toContainText("model");
  await expectRun(app, long);
  await expect(page.getByText("This model reads only 9 tokens")).toBeVisible();

  const link = { model: app.key("model"), text: short.text };
  await app.open({ level: "numbers", ...link, step: 0 });
  await expect(app.caption).toContainText(
    "cut into 4 tokens, and <eos> marks its end. <pad> fills",
  );
  await app.open({ level: "numbers", ...link, pin: "y0", open: "attention", uniform: 1 });
  await app.settled();
  const row = (name) => app.inspector.locator(`[data-row=${name}] td`);
  await expect(row("score").last()).toHaveText("−∞");
  expect(await numbersIn(row("applied"))).toEqual([0.2, 0.2, 0.2, 0.2, 0.2, 0, 0, 0, 0]);
  expect(sum((await numbersIn(row("exponential"))).slice(5))).toBe(0);
  await app.open({ level: "numbers", ...link, view: "deletion" });
  await app.settled();
  await expect(app.alert).toHaveCount(0);
});
