import { launchOptions } from "./tests/browser/server.js";

export default {
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "dot",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions,
    serviceWorkers: "block",
    viewport: { width: 1366, height: 768 },
    contextOptions: { reducedMotion: "reduce" },
  },
};
