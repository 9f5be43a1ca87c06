// Reaching a classroom: with no network, from a USB stick, and from an address that is not secure.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, type Page } from '@playwright/test';
import { openRide, serve, testLaunchOptions } from '../tools/harness.mjs';
import { type Game, MANUAL } from './game';
import { test, writeSite } from './static-host';

const FLAT = `${MANUAL}&world=flat`;

test.use({
  serviceWorkers: 'allow',
  launchOptions: {
    ...testLaunchOptions,
    args: [...testLaunchOptions.args, '--host-resolver-rules=MAP school.test 127.0.0.1'],
  },
});

async function expectToRideAndHear(game: Game, page: Page) {
  await game.hold('KeyW');
  expect((await game.step(2000)).phone.speed).toBeGreaterThan(2);
  expect(await game.colors()).toBeGreaterThan(50);
  await expect.poll(() => page.evaluate(() => window.skidpad.sound())).toBeGreaterThan(0.02);
  await game.hold();
}

/** Their scripts and styles are loaded only when they are asked for. */
async function expectScreens(page: Page) {
  const rules = () => page.evaluate(() => [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]).length);
  for (const [hash, heading] of [
    ['#instructor', /class/i],
    ['#editor', /lesson/i],
  ] as const) {
    const before = await rules();
    await page.evaluate((hash) => location.assign(hash), hash);
    await expect(page.getByRole('heading', { name: heading }).first()).toBeVisible();
    expect(await rules()).toBeGreaterThan(before);
  }
}

async function expectNote(page: Page, words: RegExp) {
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog').getByText(words)).toBeVisible();
}

/** Has the browser look for a new version, and gives what became of it. */
function update(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    while (!['activated', 'redundant'].includes(worker.state)) await new Promise((wake) => setTimeout(wake, 20));
    return worker.state;
  });
}

test('once loaded, the site rides on a network that no longer answers', async ({ game, page, host }) => {
  await openRide(page, `${host.url}?${FLAT}`);
  await expectNote(page, /opens here without internet/);

  host.stall();
  await openRide(page, `${host.url}?${FLAT}&vehicle=utv`);
  await expectToRideAndHear(game, page);
  await expectScreens(page);
});

test('a new version takes over only once it is whole, and spares an open tab', async ({ game, page, host }) => {
  await openRide(page, `${host.url}?${FLAT}`);
  await expectNote(page, /opens here without internet/);
  const edit = (name: string, change: (text: string) => string) => {
    const path = join(host.folder, name);
    writeFileSync(path, change(readFileSync(path, 'utf8')));
  };
  const savedPage = () => page.evaluate(async () => (await fetch('./')).text());

  // The new version no longer has the physics worker under its old name, and its icon comes damaged at first.
  const physics = readdirSync(join(host.folder, 'assets')).find((name) => name.startsWith('physics'));
  edit('service-worker.js', (text) =>
    text.replace('"version":"', '"version":"2').replace(new RegExp(`"assets/${physics}":"[^"]+",`), ''),
  );
  edit(`assets/${physics}`, () => 'gone');
  edit('index.html', (text) => text.replace('<title>', '<title>Second '));
  edit('icon.svg', (text) => `Blocked${text}`);
  await page
    .context()
    .newCDPSession(page)
    .then((session) => session.send('Network.clearBrowserCache'));
  expect(await update(page)).toBe('redundant');
  expect(await savedPage()).not.toContain('Second');

  edit('icon.svg', (text) => text.replace('Blocked', ''));
  expect(await update(page)).toBe('activated');
  expect(await savedPage()).toContain('Second');
  await game.drop({ 'mine.toml': 'kind = "scenario"\nversion = 1\ntitle = "Mine"\nworld = "flat"' });
  expect((await game.scene()).title).toBe('Mine');
});

test('what `skidpad drive` serves is never stale, and the page outlives the server', async ({ game, page }) => {
  const file = test.info().outputPath('mine.toml');
  let url = 'http://127.0.0.1:0/';
  for (const title of ['First', 'Second']) {
    writeFileSync(file, `kind = "scenario"\nversion = 1\ntitle = "${title}"\nworld = "flat"`);
    const server = await serve(file, '--port', new URL(url).port);
    url = server.url;
    await openRide(page, `${url}?${MANUAL}`);
    expect((await game.scene()).title).toBe(title);
    await expectNote(page, /opens here without internet/);
    await server.stop();
  }
  await openRide(page, `${url}?${FLAT}`);
  expect((await game.scene()).title).not.toMatch(/First|Second/);
});

test('the single file rides from file://, and asks for nothing else', async ({ game, page }) => {
  const folder = writeSite('--single-file');
  expect(readdirSync(folder)).toEqual(['skidpad.html']);
  const url = `${pathToFileURL(join(folder, 'skidpad.html'))}?${FLAT}`;
  const outside: string[] = [];
  page.on('request', (request) => /^(blob|data):/.test(request.url()) || outside.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && outside.push(message.text()));

  await openRide(page, url);
  await expect(page.locator('.stopped:visible')).toHaveCount(0);
  await expectToRideAndHear(game, page);
  await expectScreens(page);
  expect(outside).toEqual([url]);
});

test('from an insecure origin it rides, has sound, and says what is missing', async ({ game, page }) => {
  const { url, stop } = await serve('--token', 'room-twelve');
  await openRide(page, `${url.replace('127.0.0.1', 'school.test')}?token=room-twelve&${FLAT}`);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await expectToRideAndHear(game, page);
  await expectNote(page, /not secure/);
  await expectScreens(page);
  await stop();
});
