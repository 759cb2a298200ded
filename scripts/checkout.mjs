// What every Node script needs before it can work. This file imports no package, since it installs them.

import { execSync } from "node:child_process";
import { statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** A failure whose message tells the user all that they need, with no stack. */
export class Failure extends Error {}

/** Tools and build output live outside the checkout, so that a fresh clone reuses them. */
export const CACHE =
  process.env.UNROLLED_CACHE ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "unrolled");

/**
 * Runs a script's work in the checkout's root.
 * @param {() => unknown} work
 * @returns {Promise<void>}
 */
export async function inCheckout(work) {
  process.chdir(fileURLToPath(new URL("..", import.meta.url)));
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}

/**
 * Installs the packages that building the page needs. Those for tests are ten times as large.
 * @returns {void}
 */
export function installPackages() {
  const installed = statSync("node_modules/.package-lock.json", { throwIfNoEntry: false });
  if (installed && installed.mtimeMs >= statSync("package-lock.json").mtimeMs) return;
  try {
    execSync("npm ci --omit=dev --ignore-scripts --no-audit --no-fund", { stdio: "inherit" });
  } catch {
    throw new Failure("npm could not install the page's packages. Its message is above.");
  }
}
