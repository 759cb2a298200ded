// Builds the static site in dist/: npm run site. It needs Rust only if the Rust sources have changed.
// With --serve [PORT], it then serves it: npm start. Each --with MODEL adds a model to its picker.
// With --int8, the pretrained ones among those are rounded to 8 bits.
// With --require-photos, as for a release, it fails rather than leave out the photo model.

import { parseArgs } from "node:util";
import { inCheckout, installPackages } from "./checkout.mjs";
import { currentEngines } from "./engines/store.mjs";

const { values, positionals } = parseArgs({
  options: {
    serve: { type: "boolean" },
    with: { type: "string", multiple: true },
    int8: { type: "boolean" },
    "require-photos": { type: "boolean" },
  },
  allowPositionals: true,
});

// npm and scripts/build run this in the checkout's root, and say where the user is.
const from = process.env.INIT_CWD ?? process.cwd();

await inCheckout(async () => {
  installPackages();
  // These import packages, which are there only now.
  const { addedModels } = await import("./site/added-models.mjs");
  const { buildSite } = await import("./site/build.mjs");
  const { serve } = await import("./site/server.mjs");

  const engines = currentEngines();
  const added = await addedModels(values.with ?? [], from, engines, values.int8);
  await buildSite(
    engines,
    process.env.TRUNK_STAGING_DIR ?? "dist",
    added,
    values["require-photos"],
  );
  if (values.serve) await serve(positionals[0] ?? process.env.PORT ?? "8080");
});
