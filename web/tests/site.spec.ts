// The page as it is served, and as it fails.

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { loaded, openRide } from '../tools/harness.mjs';
import { MANUAL } from './game';
import { test, writeSite } from './static-host';

test('the static site rides from a sub-path of a plain host, and fetches its module once', async ({
  game,
  page,
  host,
}) => {
  await openRide(page, `${host.url}?${MANUAL}&world=flat`);
  await game.hold('KeyW');
  expect((await game.step(2000)).phone.speed).toBeGreaterThan(2);
  expect(await game.colors()).toBeGreaterThan(50);
  expect(host.missing).toEqual([]);
  expect(host.asked.filter((path) => path.includes('skidpad_bg'))).toHaveLength(1);
});

test('opened from a folder, the page says that it needs a server', async ({ page }) => {
  await page.goto(pathToFileURL(join(writeSite(), 'index.html')).href);
  await expect(page.getByRole('alert')).toContainText('skidpad drive');
});

test('without WebGL the page says so', async ({ game, page }) => {
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await expect(game.open()).rejects.toThrow(/needs WebGL 2\. Turn on/);
});

test('without WebAssembly the page says so', async ({ game, page }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await expect(game.open()).rejects.toThrow(/needs WebAssembly/);
});

test.describe(() => {
  test.use({ javaScriptEnabled: false });
  test('without JavaScript the page says so', async ({ page, server }) => {
    await page.goto(server);
    await expect(page.locator('noscript p')).toBeVisible();
  });
});

test('a failed download is reported, and a reload recovers', async ({ game, page }) => {
  await page.route('**/*.js', (route) => route.abort(), { times: 1 });
  await page.goto(game.url);
  await expect(page.getByRole('alert')).toContainText('did not start');

  await page.route('**/*.bin', (route) => route.abort(), { times: 1 });
  await expect(game.open()).rejects.toThrow(/download failed/);
  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Reload' }).click()]);
  await loaded(page);
  await expect(page.getByRole('region', { name: 'Phone' })).toBeVisible();
});

test('a crash of the physics worker is reported', async ({ game, page }) => {
  await game.open();
  const worker = page.workers().find((worker) => worker.url().includes('physics'));
  await worker.evaluate(() => {
    setTimeout(() => {
      throw new Error('out of luck');
    });
  });
  await expect(page.getByRole('alertdialog')).toContainText(/simulator stopped.*Reload.*out of luck/);
});

test('a misspelled name in the address gets a suggestion', async ({ game, page }) => {
  await expect(game.open('world=flat&vehicle=qaud')).rejects.toThrow(/did you mean quad/i);
  await expect(page.getByRole('button', { name: 'Ride in the valley' })).toBeFocused();
});
