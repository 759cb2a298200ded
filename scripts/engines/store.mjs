// The built engines: committed in pkg/engines/, or compiled where those are of other sources.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { CACHE, Failure } from "../checkout.mjs";
import { crateNotices } from "../notices.mjs";
import { compileEngines, FEATURES, rust, TARGET } from "./compile.mjs";
import { hashSources } from "./sources.mjs";

/** @typedef {Map<string, Buffer>} Files Contents, by file name. */

const COMMITTED = "pkg/engines";
const COMPILED = join(CACHE, "engines");
const MANIFEST = "manifest.json";
/** Every committed set stays in the history. */
const MAX_BYTES = 7_000_000;

/**
 * @param {string} folder
 * @returns {boolean} Whether it holds engines of the present sources.
 */
function isCurrent(folder) {
  const path = join(folder, MANIFEST);
  return existsSync(path) && JSON.parse(readFileSync(path, "utf8")).sources === hashSources();
}

/**
 * @param {string} folder
 * @returns {Files} The engines and their notices, unpacked.
 */
export function readEngines(folder) {
  const names = readdirSync(folder).filter((name) => /^(engine-|NOTICES)/.test(name));
  return new Map(
    names.map((name) => {
      const bytes = readFileSync(join(folder, name));
      return [basename(name, ".br"), name.endsWith(".br") ? brotliDecompressSync(bytes) : bytes];
    }),
  );
}

/**
 * Compiles into the cache, unless that holds these very sources' engines.
 * @returns {Files}
 */
function fromSource() {
  if (!isCurrent(COMPILED)) {
    const sources = hashSources();
    rmSync(COMPILED, { recursive: true, force: true });
    compileEngines(COMPILED);
    const features = `--features=${Object.values(FEATURES)}`;
    const notices = crateNotices(`--target=${TARGET}`, "--no-default-features", features);
    writeFileSync(join(COMPILED, "NOTICES.txt"), notices);
    const manifest = { unrolled_engines: 1, sources, compiler: rust("rustc", "--version") };
    writeFileSync(join(COMPILED, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
  }
  return readEngines(COMPILED);
}

/** @returns {Files} */
export function currentEngines() {
  if (isCurrent(COMMITTED)) return readEngines(COMMITTED);
  console.error(
    `The Rust sources are not those that ${COMMITTED}/ was built from, so the engines are built from source.`,
  );
  return fromSource();
}

/** @returns {void} */
export function checkCommitted() {
  if (!isCurrent(COMMITTED))
    throw new Failure(
      `${COMMITTED}/ is stale: the Rust sources have changed. Renew it with: npm run engines`,
    );
}

/** @returns {void} */
export function renewCommitted() {
  const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
  /** @type {Files} */
  const files = new Map();
  for (const [name, bytes] of fromSource()) {
    if (name.startsWith("engine-")) files.set(`${name}.br`, brotliCompressSync(bytes, { params }));
    else files.set(name, bytes);
  }
  files.set(MANIFEST, readFileSync(join(COMPILED, MANIFEST)));

  const size = [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0);
  if (size > MAX_BYTES)
    throw new Failure(`The engines take ${size} bytes compressed, and the limit is ${MAX_BYTES}.`);
  rmSync(COMMITTED, { recursive: true, force: true });
  mkdirSync(COMMITTED, { recursive: true });
  for (const [name, bytes] of files) writeFileSync(join(COMMITTED, name), bytes);
  console.log(`${COMMITTED}/ is renewed: ${(size / 1e6).toFixed(2)} MB.`);
}
