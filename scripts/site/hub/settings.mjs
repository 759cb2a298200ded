// The environment variables of Python's huggingface_hub, read as it reads them.

import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** The longest time that a timer can hold. */
const LONGEST_MS = 2 ** 31 - 1;

/**
 * @param {...string} names
 * @returns {string | undefined} The first of them that is not empty.
 */
const variable = (...names) => names.map((name) => process.env[name]?.trim()).find(Boolean);

/** @type {(...names: string[]) => boolean} */
const isOn = (...names) => /^(1|on|yes|true)$/i.test(variable(...names) ?? "");

/** @type {(...names: string[]) => string | undefined} */
const path = (...names) => variable(...names)?.replace(/^~(?=$|[/\\])/, () => homedir());

/** @type {(name: string) => number} */
const milliseconds = (name) => Math.min(1000 * (Number(variable(name)) || 10), LONGEST_MS);

/** @type {(name: string) => string | undefined} */
const proxy = (name) =>
  variable(name, name.toUpperCase(), "all_proxy", "ALL_PROXY")?.replace(/^(?!\w+:\/\/)/, "http://");

/** @typedef {ReturnType<typeof readSettings>} Settings */

export function readSettings() {
  const home =
    path("HF_HOME") ?? join(path("XDG_CACHE_HOME") ?? join(homedir(), ".cache"), "huggingface");
  const login = path("HF_TOKEN_PATH") ?? join(home, "token");
  const token = () =>
    variable("HF_TOKEN") ?? (existsSync(login) ? readFileSync(login, "utf8").trim() : "");
  return {
    cache: path("HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE") ?? join(home, "hub"),
    endpoint: (variable("HF_ENDPOINT") ?? "https://huggingface.co").replace(/\/+$/, ""),
    token: isOn("HF_HUB_DISABLE_IMPLICIT_TOKEN") ? "" : token(),
    isOffline: isOn("HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"),
    listingMs: milliseconds("HF_HUB_ETAG_TIMEOUT"),
    silenceMs: milliseconds("HF_HUB_DOWNLOAD_TIMEOUT"),
    httpProxy: proxy("http_proxy"),
    httpsProxy: proxy("https_proxy"),
  };
}
