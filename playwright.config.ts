import { defineConfig } from "@playwright/test";

// The site is served under a path, as on a school's server or GitHub Pages.
const port = process.env.TEST_PORT ?? "8137";
// SITE names a server that is already running.
const baseURL = process.env.SITE ?? `http://localhost:${port}/class/unrolled/`;

// Localhost counts as secure; the mapped name does not.
const args = ["--host-resolver-rules=MAP school.test 127.0.0.1"];
const launchOptions = { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args };

const softwareAdapter = {
  timeout: 400_000,
  expect: { timeout: 200_000 },
  use: { launchOptions: { ...launchOptions, args: [...args, "--enable-unsafe-webgpu"] } },
};

export default defineConfig({
  testDir: "tests/browser",
  timeout: 60_000,
  expect: { timeout: 20_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  fullyParallel: true,
  use: {
    baseURL,
    viewport: { width: 1280, height: 720 },
    launchOptions,
    serviceWorkers: "block",
    // Motion is slow to draw without a GPU. motion.spec.ts turns it on.
    reducedMotion: "reduce",
  },
  // scripts/test runs the first two, and with --all the others too.
  projects: [
    { name: "chromium", testIgnore: /(webgpu|webgpu-full|firefox|webkit)\.spec\.ts/ },
    { name: "webgpu", testMatch: "webgpu.spec.ts", ...softwareAdapter },
    { name: "webgpu-full", testMatch: "webgpu-full.spec.ts", ...softwareAdapter },
    { name: "firefox", testMatch: "firefox.spec.ts" },
    { name: "webkit", testMatch: "webkit.spec.ts" },
  ],
  webServer: process.env.SITE
    ? []
    : { command: `node tests/browser/server.mjs ${port} /class/unrolled/`, url: baseURL },
});
