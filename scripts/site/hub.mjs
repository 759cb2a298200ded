// Reads a model's files from the Hugging Face Hub, or from the server that HF_ENDPOINT names.

import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE, Failure } from "../checkout.mjs";

/** A server that has not answered by then is taken for unreachable. The body may take longer. */
const PATIENCE_MS = 20_000;

/**
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function request(path) {
  const url = `${process.env.HF_ENDPOINT ?? "https://huggingface.co"}/${path}`;
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(new Error("no answer")), PATIENCE_MS);
  const response = await fetch(url, { signal: waiting.signal })
    .finally(() => clearTimeout(timer))
    .catch((error) => {
      throw new Failure(`the Hugging Face Hub cannot be reached (${error.cause?.code ?? error})`);
    });
  if (response.ok) return response;
  const cause = [401, 403, 404].includes(response.status)
    ? "there is no such file or folder, and the Hugging Face Hub has no such model or does not give it out"
    : "the Hugging Face Hub reports an error";
  throw new Failure(`${cause} (status ${response.status})`);
}

/**
 * @param {string} model
 * @returns {Promise<import("./added-models.mjs").SavedModel>}
 */
export async function onHub(model) {
  /** @type {{ sha: string, siblings: { rfilename: string }[] }} */
  const { sha, siblings } = await (await request(`api/models/${model}/revision/main`)).json();
  return {
    origin: model,
    names: siblings.map(({ rfilename }) => rfilename),
    async read(name) {
      const response = await request(`${model}/resolve/${sha}/${name}`);
      const megabytes = Math.round(Number(response.headers.get("content-length")) / 1e6);
      if (megabytes > 0) console.error(`Downloading ${name} of ${model}, ${megabytes} MB.`);
      const bytes = await response.arrayBuffer().catch(() => {
        throw new Failure(`the download of ${name} was cut off`);
      });
      return new Uint8Array(bytes);
    },
  };
}

/**
 * Makes a file once and keeps it, so that the site can then be built with no network.
 * @param {string} model The name on the Hub of what it is made from.
 * @param {() => Promise<Uint8Array>} make
 * @returns {Promise<Uint8Array>}
 */
export async function keptOnce(model, make) {
  const folder = join(CACHE, "pretrained");
  const path = join(folder, `${model.replace("/", "--")}.safetensors`);
  if (!existsSync(path)) {
    const bytes = await make();
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${path}.part`, bytes);
    renameSync(`${path}.part`, path);
  }
  return readFileSync(path);
}
