// Builds the static site in dist/: npm run site. It needs Rust only if the Rust sources have changed.
// With --serve [PORT], it then serves it: npm start.

import { parseArgs } from "node:util";
import { inCheckout, installPackages } from "./checkout.mjs";
import { currentEngines } from "./engines/store.mjs";

const { values, positionals } = parseArgs({
  options: { serve: { type: "boolean" } },
  allowPositionals: true,
});

await inCheckout(async () => {
  installPackages();
  // These import packages, which are there only now.
  const { buildSite } = await import("./site/build.mjs");
  const { serve } = await import("./site/server.mjs");

  await buildSite(currentEngines(), process.env.TRUNK_STAGING_DIR ?? "dist");
  if (values.serve) await serve(positionals[0] ?? process.env.PORT ?? "8080");
});
