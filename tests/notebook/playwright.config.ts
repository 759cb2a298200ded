// The widget in a real JupyterLab. scripts/try-installs runs this, and names in NOTEBOOK_ENV a new
// Python environment that has the wheel and JupyterLab.

import { join } from "node:path";
import { defineConfig } from "@playwright/test";

const environment = process.env.NOTEBOOK_ENV;
if (!environment) throw new Error("Run these tests with: scripts/try-installs wheel");
const port = process.env.TEST_PORT ?? "8137";
const baseURL = `http://127.0.0.1:${port}/`;
process.env.JUPYTER_TOKEN ??= crypto.randomUUID();

const flags = [
  `--ip=127.0.0.1 --port=${port} --ServerApp.port_retries=0 --no-browser --allow-root`,
  "--expose-app-in-browser --log-level=ERROR",
  // JupyterLab itself would call other hosts for news, updates and extensions.
  "--LabApp.news_url=None --LabApp.extension_manager=readonly",
  "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
];

export default defineConfig({
  testDir: ".",
  outputDir: "../../test-results/notebook",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    baseURL,
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" },
  },
  webServer: {
    command: `bin/jupyter lab ${flags.join(" ")}`,
    cwd: environment,
    env: {
      JUPYTER_CONFIG_DIR: join(environment, "settings"),
      JUPYTER_DATA_DIR: join(environment, "data"),
      IPYTHONDIR: join(environment, "ipython"),
      CHECKOUT: join(import.meta.dirname, "../.."),
    },
    url: `${baseURL}api`,
    gracefulShutdown: { signal: "SIGTERM", timeout: 10_000 },
  },
});
