import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { commitOf, gitHash, mockHub, type Reply, sha256 } from "../../tests/unit/hub";
import { readSettings } from "./hub/settings.mjs";
import { onHub } from "./hub.mjs";
import { photoModel } from "./photo-model.mjs";

const WEIGHTS = "model.safetensors";
const LOGIN = "<!doctype html>Please log in";
const version = (text: string) => ({
  "config.json": Buffer.from(text),
  [WEIGHTS]: Buffer.alloc(1000, text),
});
const [OLD, NEW] = [version("the old one"), version("the new one")];

const status =
  (code: number): Reply =>
  (response) =>
    response.writeHead(code).end();
const redirect =
  (location: string): Reply =>
  (response) =>
    response.writeHead(307, { location }).end();
const send =
  (body: string | Buffer): Reply =>
  (response) =>
    response.writeHead(200, { "content-length": body.length }).end(body);
const stall =
  (sent: number): Reply =>
  (response, body) =>
    response.setHeader("content-length", body.length).write(body.subarray(0, sent));
const cut =
  (sent: number): Reply =>
  async (response, body) => {
    stall(sent)(response, body);
    // A stream that breaks drops what has not been read from it.
    await vi.waitUntil(() => readFileSync(partial()).length >= sent, { timeout: 4000 });
    response.destroy();
  };

const cached = (...path: string[]) =>
  join(process.env.HF_HOME ?? "", "hub/models--tiny--model", ...path);
const partial = () => cached("blobs", `${sha256(OLD[WEIGHTS])}.site.incomplete`);
const weights = () => cached("snapshots", commitOf(OLD), WEIGHTS);
const main = () => readFileSync(cached("refs/main"), "utf8");

async function setUp() {
  const state = { main: OLD };
  const hub = await mockHub((model) => (model === "tiny/model" ? state.main : undefined));
  const sendWeights = (...replies: Reply[]) => {
    hub.behaviour = ({ file }) => (file === WEIGHTS ? replies.shift() : undefined);
  };
  const starts = () => hub.asked.filter(({ file }) => file === WEIGHTS).map(({ start }) => start);
  return { hub, state, sendWeights, starts };
}

async function fetched() {
  const saved = await onHub("tiny/model");
  const files = {};
  for (const name of saved.names) files[name] = await saved.read(name);
  saved.keep();
  return files;
}

test("a model is downloaded once, into the cache of Python", async () => {
  const { hub, starts } = await setUp();
  expect(await fetched()).toEqual(OLD);
  expect(main()).toBe(commitOf(OLD));
  expect(readFileSync(weights())).toEqual(OLD[WEIGHTS]);
  expect(readFileSync(cached("blobs", sha256(OLD[WEIGHTS])))).toEqual(OLD[WEIGHTS]);
  expect(existsSync(cached("blobs", gitHash(OLD["config.json"])))).toBe(true);
  rmSync(cached("snapshots"), { recursive: true });
  expect(await fetched()).toEqual(OLD);
  expect(starts()).toEqual([0]);

  vi.stubEnv("HF_HUB_CACHE", join(hub.home, "elsewhere"));
  await fetched();
  expect(existsSync(join(hub.home, "elsewhere/models--tiny--model/refs/main"))).toBe(true);
});

test("an update is seen, and one that breaks off leaves the last commit usable", async () => {
  const { state, sendWeights } = await setUp();
  await fetched();
  state.main = NEW;
  sendWeights(status(403));
  await expect(fetched()).rejects.toThrow("cannot download model.safetensors");
  expect(main()).toBe(commitOf(OLD));
  expect(await fetched()).toEqual(NEW);
  expect(main()).toBe(commitOf(NEW));
});

test("all files come from the commit that was the newest at the start", async () => {
  const { state } = await setUp();
  const saved = await onHub("tiny/model");
  state.main = NEW;
  expect(await saved.read(WEIGHTS)).toEqual(OLD[WEIGHTS]);
});

test("offline, only the cache is used", async () => {
  const { hub } = await setUp();
  vi.stubEnv("HF_HUB_OFFLINE", "true");
  await expect(fetched()).rejects.toThrow("it is not on this machine, and HF_HUB_OFFLINE");
  vi.stubEnv("HF_HUB_OFFLINE", "0");
  await fetched();
  hub.asked = [];
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  expect(await fetched()).toEqual(OLD);
  expect(hub.asked).toEqual([]);
});

test.each([
  ["an error", status(503)],
  ["a login page", send(LOGIN)],
  ["silence", stall(0)],
])("a cached model is used at once after %s", async (_, reply) => {
  const { hub } = await setUp();
  await fetched();
  Object.assign(hub, { asked: [], behaviour: () => reply });
  vi.stubEnv("HF_HUB_ETAG_TIMEOUT", "1");
  expect(await fetched()).toEqual(OLD);
  expect(hub.asked.length).toBeLessThan(2);
});

test("the listing is asked for again after an error", async () => {
  const { hub } = await setUp();
  hub.behaviour = () => (hub.asked.length === 1 ? status(503) : undefined);
  expect(await fetched()).toEqual(OLD);
});

test("the token follows a redirect to the same host only", async () => {
  const other = await mockHub();
  const { hub } = await setUp();
  hub.behaviour = ({ url, file, token }) => {
    if (token !== "Bearer secret") return status(401);
    if (!url.startsWith("/moved")) return redirect(`${hub.address}/moved${url}`);
    return file === WEIGHTS ? redirect(`${other.address}/first`) : undefined;
  };
  other.behaviour = ({ url }) => (url === "/first" ? redirect("/second") : send(OLD[WEIGHTS]));
  await expect(fetched()).rejects.toThrow("needs a token in HF_TOKEN");
  vi.stubEnv("HF_TOKEN", "secret");
  expect(await fetched()).toEqual(OLD);
  expect(other.asked.map(({ token }) => token)).toEqual([undefined, undefined]);

  vi.stubEnv("HF_TOKEN", "");
  vi.stubEnv("HF_HUB_CACHE", join(hub.home, "elsewhere"));
  writeFileSync(join(hub.home, "token"), "secret\n");
  expect(await fetched()).toEqual(OLD);
});

test("a proxy is used", async () => {
  const proxy = await mockHub(() => OLD);
  const { hub } = await setUp();
  vi.stubEnv("HTTP_PROXY", proxy.address.replace("http://", ""));
  expect(await fetched()).toEqual(OLD);
  expect([hub.asked.length, proxy.asked.length]).toEqual([0, 4]);
});

test("a download goes on after a cut, an error, a stall and a login page", async () => {
  const { sendWeights, starts } = await setUp();
  vi.stubEnv("HF_HUB_DOWNLOAD_TIMEOUT", "1");
  sendWeights(cut(100), status(503), stall(50), send(LOGIN));
  expect(await fetched()).toEqual(OLD);
  expect(starts()).toEqual([0, 100, 100, 150, 150]);
});

test("the next run goes on, even if the server sends the whole file", async () => {
  const { sendWeights, starts } = await setUp();
  sendWeights(cut(100), status(403), send(OLD[WEIGHTS]));
  await expect(fetched()).rejects.toThrow("cannot download model.safetensors");
  expect(existsSync(weights())).toBe(false);
  expect(await fetched()).toEqual(OLD);
  expect(starts()).toEqual([0, 100, 100]);
});

test("other bytes than those listed never stay", async () => {
  const { sendWeights } = await setUp();
  const withNoLength: Reply = (response) => response.writeHead(200).end(LOGIN);
  sendWeights(send(NEW[WEIGHTS]), send(LOGIN), withNoLength);
  await expect(fetched()).rejects.toThrow("login page");
  expect([existsSync(weights()), readFileSync(partial()).length]).toEqual([false, 0]);
  expect(await fetched()).toEqual(OLD);
});

test("a mirror that lists no hashes serves too, and its sizes are checked", async () => {
  const { hub } = await setUp();
  const replies = [undefined, send(LOGIN)];
  const tagged: Reply = (response, body) => {
    const etag = `"tag${body.length}"`;
    response.writeHead(200, {
      etag,
      "x-repo-commit": commitOf(OLD),
      "content-length": body.length,
    });
    response.end(body);
  };
  hub.behaviour = ({ url, file }) => {
    if (url.includes("/tree/")) return status(404);
    return (file === WEIGHTS && replies.shift()) || tagged;
  };
  expect(await fetched()).toEqual(OLD);
  expect([replies, readFileSync(cached("blobs/tag1000"))]).toEqual([[], OLD[WEIGHTS]]);
});

test("a wrong file or ref in the cache is replaced", async () => {
  await setUp();
  for (const folder of [join(weights(), ".."), cached("refs")])
    mkdirSync(folder, { recursive: true });
  writeFileSync(weights(), LOGIN);
  writeFileSync(cached("refs/main"), commitOf(NEW));
  expect(await fetched()).toEqual(OLD);
  expect(main()).toBe(commitOf(OLD));
  writeFileSync(weights(), NEW[WEIGHTS]);
  expect(await fetched()).toEqual(OLD);
  expect(readFileSync(weights())).toEqual(OLD[WEIGHTS]);
});

const engines = new Map(
  ["engine-train.js", "engine-train_bg.wasm"].map((name) => [name, readFileSync(`dist/${name}`)]),
);

test("without its encoder, the photo model is left out, but not of a release", async () => {
  await setUp();
  expect(await photoModel(engines)).toBeNull();
  await expect(photoModel(engines, true)).rejects.toThrow("must have the photo model");
});

test("the photo model's cached encoder is used without asking the Hub", async () => {
  // Building the site has put the encoder into the user's own cache.
  vi.unstubAllEnvs();
  const { cache } = readSettings();
  const { hub } = await setUp();
  vi.stubEnv("HF_HUB_CACHE", cache);
  const bytes = await photoModel(engines, true);
  expect(bytes?.length).toBe(readFileSync("dist/photos/photo-en.safetensors").length);
  expect(hub.asked).toEqual([]);
});
