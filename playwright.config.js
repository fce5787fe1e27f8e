import { defineConfig } from "@playwright/test";
import { chromium } from "./scripts/tools.mjs";

export default defineConfig({
  testDir: "tests/browser",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    // Runs then start at their end. Tests of playing turn motion back on.
    reducedMotion: "reduce",
    launchOptions: { executablePath: chromium() },
  },
  webServer: {
    command: "node lib/cli.js",
    wait: { stdout: /Hexloom is at (?<playwright_test_base_url>\S+)/ },
  },
});
