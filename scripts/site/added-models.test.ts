import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { traceOf } from "../../www/src/worker/whole-run";
import { importText } from "../page-module.mjs";

const cache = mkdtempSync(join(tmpdir(), "unrolled-"));
afterAll(() => rmSync(cache, { recursive: true }));
vi.stubEnv("UNROLLED_CACHE", cache);
const { addedModels } = await import("./added-models.mjs");

const SAVED = "tests/golden/pretrained";
const engines = new Map(
  ["engine-train.js", "engine-train_bg.wasm"].map((name) => [name, readFileSync(`dist/${name}`)]),
);
const add = (...models) => addedModels(models, "tests/golden", engines);

/** Serves the saved models as the Hub does, under the owner `tiny`, and lists what was asked for. */
async function hub(change = (_, bytes) => bytes) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    const [, model, file] = /tiny\/([^/]+)\/(?:revision\/main|resolve\/1\/(.+))/.exec(url);
    asked.push(file);
    if (!existsSync(join(SAVED, model))) return response.writeHead(404).end();
    const siblings = readdirSync(join(SAVED, model)).map((rfilename) => ({ rfilename }));
    response.end(
      file
        ? change(file, readFileSync(join(SAVED, model, file)))
        : JSON.stringify({ sha: "1", siblings }),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${server.address().port}`);
  return asked;
}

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

test("a name is fetched from the Hub once", async () => {
  const asked = await hub();
  for (const _ of ["once", "and again"])
    await expectGolden((await add("tiny/t5-gated")).get("t5-gated"), "t5-gated");
  expect(asked.filter((file) => file === "model.safetensors")).toHaveLength(1);
});

test("another architecture is refused before its weights are downloaded", async () => {
  const asked = await hub((_, bytes) => String(bytes).replace('"t5"', '"bart"'));
  await expect(add("tiny/t5-relu")).rejects.toThrow(
    "Cannot add tiny/t5-relu: its architecture is `bart`",
  );
  expect(asked).toEqual([undefined, "config.json"]);
});

test.each([
  ["tiny/absent", "the Hugging Face Hub has no such model"],
  ["absent.safetensors", "there is no such file or folder"],
  ["formulas.json", "not a safetensors"],
  ["pretrained/marian-swish", "unrolled import MODEL --out FILE"],
  ["../../models/de-en.safetensors", "has a model called de-en already"],
])("%s is refused with the cause", async (model, cause) => {
  await hub();
  await expect(add(model)).rejects.toThrow(cause);
});
