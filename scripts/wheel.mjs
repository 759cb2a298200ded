// Fills a folder with what the Python package carries beside its code: node scripts/wheel.mjs FOLDER
// python/hatch_build.py runs it whenever the package is built.

import { resolve } from "node:path";
import { Failure, inCheckout, installPackages } from "./checkout.mjs";
import { currentEngines } from "./engines/store.mjs";

const folder = process.argv[2] && resolve(process.argv[2]);

await inCheckout(async () => {
  if (!folder) throw new Failure("Name the folder to fill.");
  installPackages();
  // This imports packages, which are there only now.
  const { bundleWheel } = await import("./wheel/bundle.mjs");
  await bundleWheel(currentEngines(), folder);
});
