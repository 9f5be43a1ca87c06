// Takes the manual's pictures from the real page: `node tools/screenshot.mjs [FOLDER]`.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { drawInFull, launchOptions, openRide, root, serve, step } from './harness.mjs';
import { Rider } from './rider.mjs';

const folder = process.argv[2] ?? join(root, 'docs', 'images');
mkdirSync(folder, { recursive: true });

const server = await serve();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({
    viewport: { width: 1600, height: 900 },
    locale: 'en-US',
    reducedMotion: 'reduce',
  });
  await openRide(page, `${server.url}?quality=high&clock=manual`);
  const rider = new Rider(page);

  await rideUntil(rider, ({ lesson }) => lesson?.time > 6);
  await shoot(page, 'ride.jpg');
} finally {
  await browser.close();
  server.stop();
}

async function rideUntil(rider, done) {
  for (let ticks = 0; ticks < 120_000; ticks += 100) {
    const frame = await step(rider.page, 100);
    if (done(frame)) return;
    await rider.follow(frame, 6);
  }
  throw new Error(`The ride never came to ${done}`);
}

async function shoot(page, name) {
  await drawInFull(page);
  await page.screenshot({ path: join(folder, name), quality: 86, timeout: 120_000 });
  console.error(join(folder, name));
}
