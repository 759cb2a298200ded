// Reads a model's files from the Hugging Face Hub, or from the server that HF_ENDPOINT names.

import { Failure } from "../checkout.mjs";

/**
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function request(path) {
  const url = `${process.env.HF_ENDPOINT ?? "https://huggingface.co"}/${path}`;
  const response = await fetch(url).catch((error) => {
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
