import { defineConfig } from "vitest/config";
import { ASSETS } from "./tests/unit/site.ts";

export default defineConfig({
  define: { ASSETS: JSON.stringify(ASSETS) },
  test: { include: ["{www/src,scripts}/**/*.test.ts"] },
});
