import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { mockHub, saved } from "../../tests/unit/hub";
import { traceOf } from "../../www/src/worker/whole-run";
import { importText } from "../page-module.mjs";
import { addedModels } from "./added-models.mjs";

const engines = new Map(
  ["engine-train.js", "engine-train_bg.wasm"].map((name) => [name, readFileSync(`dist/${name}`)]),
);
const add = (...models) => addedModels(models, "tests/golden", engines);

async function expectGolden(bytes, name) {
  const bundle = await importText(String(engines.get("engine-train.js")));
  const [{ text, beam }] = JSON.parse(
    readFileSync(`tests/golden/transformer/${name}.json`, "utf8"),
  ).traces;
  const { ranking } = await traceOf(await (await bundle.Engine.start()).open(bytes), { text });
  expect(ranking[0].ids).toEqual(beam[1][0].tokens);
}

test("a folder is converted without Rust, and a model file is taken as it is", async () => {
  const added = await add("pretrained/marian-gelu/", "transformer/paper.safetensors");
  expect([...added.keys()]).toEqual(["marian-gelu", "paper"]);
  await expectGolden(added.get("marian-gelu"), "marian-gelu");
  expect(added.get("paper")).toEqual(readFileSync("tests/golden/transformer/paper.safetensors"));
});

test("matrices have 16 bits, unless 8 are asked for", async () => {
  const types = async (int8) => {
    const added = await addedModels(["t5-relu"], "tests/golden/pretrained", engines, int8);
    return new Set(String(Buffer.from(added.get("t5-relu"))).match(/(?<="dtype":")I\d+/g));
  };
  expect([await types(undefined), await types(true)]).toEqual([new Set(["I16"]), new Set(["I8"])]);
});

test("weights may be pickled, and in shards of the old format", async () => {
  await expectGolden((await add("pretrained/marian-swish")).get("marian-swish"), "marian-swish");
  const { "model.safetensors": _, ...files } = saved("tiny/t5-relu");
  const shards = "tests/golden/saved/shards";
  for (const name of readdirSync(shards)) files[name] = readFileSync(`${shards}/${name}`);
  await mockHub(() => files);
  await expectGolden((await add("tiny/shards")).get("shards"), "t5-relu");
});

test("a name is fetched from the Hub once", async () => {
  const { asked } = await mockHub();
  for (const _ of ["once", "and again"])
    await expectGolden((await add("tiny/t5-gated")).get("t5-gated"), "t5-gated");
  expect(asked.filter(({ file }) => file === "model.safetensors")).toHaveLength(1);
});

test("an updated model is converted again", async () => {
  let newest = "";
  await mockHub(() => saved(newest));
  for (newest of ["t5-relu", "t5-gated"])
    await expectGolden((await add("tiny/model")).get("model"), newest);
});

test("another architecture is refused before its weights are downloaded", async () => {
  const files = saved("tiny/t5-relu");
  const config = Buffer.from(String(files["config.json"]).replace('"t5"', '"bart"'));
  const { asked } = await mockHub(() => ({ ...files, "config.json": config }));
  await expect(add("tiny/t5-relu")).rejects.toThrow(
    "Cannot add tiny/t5-relu: its architecture is `bart`",
  );
  expect(asked.flatMap(({ file }) => file ?? [])).toEqual(["config.json"]);
});

test.each([
  ["tiny/absent", "the Hugging Face Hub has no such model"],
  ["absent.safetensors", "there is no such file or folder"],
  ["formulas.json", "not a safetensors"],
  ["../../models/de-en.safetensors", "has a model called de-en already"],
])("%s is refused with the cause", async (model, cause) => {
  await mockHub();
  await expect(add(model)).rejects.toThrow(cause);
});
