import { defineConfig } from '@playwright/test';
import { testLaunchOptions } from './tools/harness.mjs';

export default defineConfig({
  testDir: 'tests',
  // A test mostly takes turns with its page, and so fills about one core.
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: 'list',
  use: {
    launchOptions: testLaunchOptions,
    viewport: { width: 960, height: 540 },
    locale: 'en-US',
    reducedMotion: 'reduce',
    // It would answer requests before `page.route` sees them. The tests of it allow it.
    serviceWorkers: 'block',
  },
});
