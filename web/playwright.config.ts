import { defineConfig } from '@playwright/test';
import { launchOptions } from './tools/harness.mjs';

export default defineConfig({
  testDir: 'tests',
  // Software WebGL takes every core that there is.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: 'list',
  use: {
    launchOptions,
    viewport: { width: 960, height: 540 },
    locale: 'en-US',
    reducedMotion: 'reduce',
    // It would answer requests before `page.route` sees them. The tests of it allow it.
    serviceWorkers: 'block',
  },
});
