// The licence notices of other people's code, for shipping beside what it is compiled into.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { rust } from "./engines/compile.mjs";

/** @typedef {{ name: string, version: string, license: string, authors: string[], folder: string }} Package */

const LICENCE_FILE = /^(licen[cs]e|copying|copyright|notice|unlicense)/i;

/**
 * Each distinct text stands once, under the packages that carry it.
 * @param {string} heading
 * @param {Package[]} packages
 * @returns {string}
 */
function notices(heading, packages) {
  /** @type {Map<string, Set<string>>} */
  const carriers = new Map();
  for (const { name, version, license, authors, folder } of packages) {
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
      .map((entry) => readFileSync(join(folder, entry.name), "utf8").replaceAll("\r", "").trim());
    const by = texts.length === 0 && authors.length > 0 ? `, by ${authors.join(", ")}` : "";
    if (texts.length === 0) texts.push("These name their licence, and carry no text of it.");
    for (const text of texts)
      carriers.set(
        text,
        (carriers.get(text) ?? new Set()).add(`${name} ${version} (${license})${by}`),
      );
  }
  const sections = [...carriers].map(([text, names]) => `${[...names].join("\n")}\n\n${text}`);
  return `${[heading, ...sections].join(`\n\n${"=".repeat(78)}\n`)}\n`;
}

/**
 * @param {string[]} selection Cargo's flags for the target and the features of a build.
 * @returns {string}
 */
export function crateNotices(...selection) {
  const tree = ["--locked", "--edges=normal,no-proc-macro", "--prefix=none", ...selection];
  const lines = rust("cargo", "tree", ...tree).split("\n");
  const linked = new Set(lines.map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ packages: (Package & { source: string | null, manifest_path: string })[] }} */
  const { packages } = JSON.parse(
    rust("cargo", "metadata", "--locked", "--format-version=1", "--all-features"),
  );
  return notices(
    "Unrolled is compiled with the Rust standard library (MIT OR Apache-2.0, by the Rust Project\nDevelopers) and these crates.",
    packages
      .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
      .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) })),
  );
}

/**
 * @param {string[]} inputs The files that esbuild bundled.
 * @returns {string}
 */
export function packageNotices(inputs) {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  return notices(
    "The page's scripts contain these npm packages.",
    [...new Set(folders)].sort().map((folder) => {
      const { name, version, license, author } = JSON.parse(
        readFileSync(join(folder, "package.json"), "utf8"),
      );
      return { name, version, license, authors: author ? [author.name ?? author] : [], folder };
    }),
  );
}
