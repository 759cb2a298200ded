// A stand-in for the Hugging Face Hub that can be made to misbehave, and an empty cache.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";

export type Files = Record<string, Buffer>;
export type Request = { url: string; file?: string; start: number; token?: string };
/** Answers a request. `body` is what the Hub would send. */
export type Reply = (response: ServerResponse, body: Buffer) => unknown;

const hash = (kind: string, ...parts: (string | Buffer)[]): string =>
  parts.reduce((hasher, part) => hasher.update(part), createHash(kind)).digest("hex");
export const sha256 = (bytes: Buffer): string => hash("sha256", bytes);
export const gitHash = (bytes: Buffer): string => hash("sha1", `blob ${bytes.length}\0`, bytes);
export const commitOf = (files: Files): string => hash("sha1", ...Object.values(files));

/** The saved models of the golden tests, under the owner `tiny`. */
export function saved(model: string): Files | undefined {
  const folder = join("tests/golden/pretrained", model.replace("tiny/", ""));
  if (!existsSync(folder)) return undefined;
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]),
  );
}

const entry = ([path, bytes]: [string, Buffer]): object => ({
  type: "file",
  path,
  size: bytes.length,
  oid: gitHash(bytes),
  lfs: path.endsWith(".safetensors") ? { oid: sha256(bytes), size: bytes.length } : undefined,
});

/** Starts it for this test, and points the environment at it. */
export async function mockHub(filesOf: (model: string) => Files | undefined = saved) {
  const commits = new Map<string, Files>();
  const server = createServer(({ url = "", headers }, response) => {
    const [, model = "", kind, revision = "", file] =
      /([^/]+\/[^/]+)\/(revision|tree|resolve)\/(\w+)(?:\/(.+))?/.exec(url) ?? [];
    const start = Number(/\d+/.exec(headers.range ?? "0"));
    const request = { url, file, start, token: headers.authorization };
    hub.asked.push(request);
    const files = revision === "main" ? filesOf(model) : commits.get(revision);
    if (files) commits.set(commitOf(files), files);
    const siblings = Object.keys(files ?? {}).map((rfilename) => ({ rfilename }));
    const listing =
      files &&
      (kind === "tree" ? Object.entries(files).map(entry) : { sha: commitOf(files), siblings });
    const body = file ? files?.[file] : listing && Buffer.from(JSON.stringify(listing));
    response.statusCode = body ? (headers.range ? 206 : 200) : 404;
    const rest = body?.subarray(start) ?? Buffer.alloc(0);
    const reply = hub.behaviour(request);
    if (reply) reply(response, rest);
    else response.end(rest);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const hub = {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    home: mkdtempSync(join(tmpdir(), "unrolled-")),
    asked: [] as Request[],
    behaviour: (_: Request): Reply | undefined => undefined,
  };
  for (const name of Object.keys(process.env))
    if (/^(HF|HUGGINGFACE|TRANSFORMERS)_|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv("HF_ENDPOINT", hub.address);
  vi.stubEnv("HF_HOME", hub.home);
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
    rmSync(hub.home, { recursive: true });
  });
  return hub;
}
