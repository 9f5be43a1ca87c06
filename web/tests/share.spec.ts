// Pages at a hub. Their rides keep to its clock, so these tests wait where others step.

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect, type Page } from '@playwright/test';
import type { Frame } from '../src/generated/types/Frame';
import { frame, loaded, start } from '../tools/harness.mjs';
import { button } from './classroom';
import { distance, leaveUnpainted, MANUAL } from './game';

const HOP =
  'kind = "scenario"\ntitle = "Hop"\nworld = "flat"\n[[goal]]\nname = "there"\nat = [0, 48]\n[arrow]\nat = [0, 40]\n';
const YARD = 'kind = "scenario"\ntitle = "Yard"\nworld = "flat"\nends_on_crash = false\nlessons = ["hop.toml"]\n';
/** A busy machine may stall a page for longer than the usual timeout. */
const PATIENT = ['--timeout', '60', '--zenoh-port', '0'];

const test = base.extend<{ folder: string; visit(url: string): Promise<Page> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'skidpad-'));
    await use(folder);
    rmSync(folder, { recursive: true });
  },
  /** Each page is on a computer of its own. */
  visit: async ({ browser }, use) => {
    const [pages, errors]: [Page[], string[]] = [[], []];
    await use(async (url) => {
      const page = await browser.newPage({ viewport: { width: 800, height: 450 }, ignoreHTTPSErrors: true });
      await leaveUnpainted(page);
      pages.push(page.on('pageerror', (error) => errors.push(error.message)));
      await page.goto(`${url}${url.includes('?') ? '&' : '?'}${MANUAL}`);
      return page;
    });
    for (const page of pages) await page.close();
    expect(errors, 'uncaught errors in a page').toEqual([]);
  },
});

async function enter(page: Page, name: string, ...choices: (string | RegExp)[]) {
  await page.getByLabel('Your name').fill(name, { timeout: 60_000 });
  for (const choice of choices) await page.getByText(choice).first().click();
  await button(page, 'Join').click();
  await expect(page.getByRole('form')).toBeHidden();
  await loaded(page);
}

/** Brings the HUD up to date, as drawing does. */
const shown = (page: Page): Promise<Frame> => page.evaluate(() => window.skidpad.step(0)).then(() => frame(page));

const sees = async (page: Page, name: string) => (await frame(page)).peers.find((peer) => peer.name === name)?.origin;
const at = async (page: Page) => (await frame(page)).camera.focus;
const news = (page: Page) => page.locator('.share-news');

/** Passes a loopback port on, each way after 150 ms and up to 60 ms more. */
async function slowProxy(url: string) {
  const sockets = new Set<Socket>();
  const pass = (from: Socket, to: Socket) => {
    let last = Promise.resolve();
    const later = (work: () => void) => {
      const due = new Promise((resolve) => setTimeout(resolve, 150 + 60 * Math.random()));
      last = Promise.all([last, due]).then(work);
    };
    sockets.add(from.setNoDelay());
    from.on('data', (bytes) => later(() => to.write(bytes)));
    from.on('close', () => later(() => to.end())).on('error', () => {});
  };
  const server = createServer((page) => {
    const hub = connect(Number(new URL(url).port), '127.0.0.1');
    pass(page, hub);
    pass(hub, page);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, cut, close: () => server.close() };
}

/** Each drives off, is seen to, and is drawn where it has stopped. */
async function seeEachOtherDrive(pages: Record<string, Page>) {
  const riders = Object.entries(pages);
  const starts = await Promise.all(riders.map(([, page]) => at(page)));
  for (const [, page] of riders) await page.keyboard.down('KeyW');
  for (const [index, [name, page]] of riders.entries()) {
    const other = riders[1 - index][1];
    await expect
      .poll(async () => distance((await sees(other, name)) ?? starts[index], starts[index]))
      .toBeGreaterThan(4);
    await page.keyboard.up('KeyW');
    await page.keyboard.down('Space');
  }
  for (const [index, [name, page]] of riders.entries()) {
    const other = riders[1 - index][1];
    await expect.poll(async () => (await frame(page)).phone.speed).toBeLessThan(0.02);
    const chassis = (await frame(page)).vehicles[0].current[0].position;
    await expect.poll(async () => distance((await sees(other, name)) ?? [0, 0, 9], await at(page))).toBeLessThan(0.02);
    const drawn = await other.evaluate((name) => {
      window.skidpad.draw();
      return window.skidpad.stats().peers[name];
    }, name);
    expect(distance(drawn, chassis)).toBeLessThan(0.1);
    await page.keyboard.up('Space');
  }
}

test('two pages see each other drive, also through 150 ms of delay with jitter', async ({ visit, folder }) => {
  test.slow();
  const hub = await start('hub', 'free', '--progress', folder, ...PATIENT);
  const proxy = await slowProxy(hub.url);
  const [ana, ben] = [await visit(hub.url), await visit(hub.url)];
  await enter(ana, '<b>Ana');
  await shown(ana);
  await ben.getByLabel('Your name').fill('<b>ana');
  await expect(ben.getByText('<b>ana is riding now')).toBeVisible();
  await enter(ben, 'Ben', 'Side-by-side');
  await expect(ben.getByRole('listitem').filter({ hasText: '<b>Ana' })).toBeVisible();
  await seeEachOtherDrive({ '<b>Ana': ana, Ben: ben });
  await ben.close();
  await expect(news(ana)).toContainText(/Ben (left|was dropped)/);

  const cy = await visit(proxy.url);
  await enter(cy, 'Cy');
  await expect.poll(() => sees(ana, 'Cy')).toBeDefined();
  await seeEachOtherDrive({ '<b>Ana': ana, Cy: cy });
  proxy.cut();
  await expect(news(ana)).toContainText('Cy was dropped');
  await expect(news(ana)).toContainText('Cy is back');
  await expect.poll(async () => distance((await sees(ana, 'Cy')) ?? [0, 0, 9], await at(cy))).toBeLessThan(0.1);
  expect(readdirSync(folder), 'a world without lessons keeps no progress').toEqual([]);
  proxy.close();
  await hub.stop();
});

test('a class: progress is collected, outlasts the hub and is restored, and the instructor watches', async ({
  visit,
  folder,
}) => {
  writeFileSync(join(folder, 'hop.toml'), HOP);
  writeFileSync(join(folder, 'yard.toml'), YARD);
  const options = ['hub', join(folder, 'yard.toml'), '--progress', join(folder, 'class'), ...PATIENT];
  let hub = await start(...options);
  const [ana, instructor] = [await visit(hub.url), await visit(await hub.printed(/\S+instructor=\w+/))];
  await enter(ana, 'Ana');
  await expect.poll(async () => (await shown(ana)) && ana.locator('.share-roster').count()).toBe(1);
  await ana.evaluate(() => window.skidpad.send({ type: 'start_lesson', name: 'hop' }));
  await ana.keyboard.down('KeyW');
  await expect.poll(async () => (await shown(ana)) && ana.locator('.corner .badge.earned').count()).toBe(1);
  await ana.keyboard.up('KeyW');
  await ana.keyboard.down('Space');
  await expect(instructor.getByRole('button', { name: /^Ana.*Quad · Hop/ })).toHaveAttribute('aria-pressed', 'true');
  await expect.poll(async () => distance(await at(instructor), await at(ana))).toBeLessThan(0.1);
  await instructor.getByRole('link', { name: 'Class table' }).click();
  await expect(instructor.getByRole('row', { name: /^Ana.*3 of 3 stars/ })).toBeVisible();

  await hub.stop();
  await expect(news(ana)).toContainText('The hub is lost');
  const { time } = await frame(ana);
  await expect.poll(async () => (await frame(ana)).time).toBeGreaterThan(time + 0.2);
  hub = await start(...options, '--port', new URL(hub.url).port);
  await expect(news(ana)).toContainText('Back in the shared world');
  await expect(instructor.getByText("not the hub's present one")).toBeVisible();
  await Promise.all([ana.close(), instructor.close()]);

  const wiped = await visit(hub.url);
  await enter(wiped, 'ana', /^Yes: 1 badges/);
  await shown(wiped);
  await expect(wiped.locator('.corner .badge.earned')).toHaveCount(1);
  expect(readdirSync(join(folder, 'class'))).toHaveLength(1);
  await hub.stop();
});

test('over HTTPS with a token, a page joins a hub in lockstep; the certificate is kept', async ({ visit, folder }) => {
  process.env.SKIDPAD_HOME = folder;
  const options = ['hub', 'free', '--lockstep', '--agents', '1', '--https', '--token', 'open-sesame', ...PATIENT];
  const first = await start(...options);
  const ca = readFileSync(join(folder, 'https.pem'));
  await first.stop();
  const hub = await start(...options);
  delete process.env.SKIDPAD_HOME;
  // Node checks the certificate in full: its dates, its use and the address that it is for.
  const status = (url: string) =>
    new Promise((resolve, reject) => get(url, { ca }, (it) => resolve(it.resume().statusCode)).on('error', reject));
  const link = `${hub.url}?token=open-sesame`;
  expect([await status(link), await status(hub.url), await status(`${hub.url}class/riders`)]).toEqual([200, 403, 403]);

  const page = await visit(link.replace('https:', 'http:'));
  await page.waitForURL(/^https:/);
  await enter(page, 'Ana');
  await expect(page.getByRole('region', { name: 'Here: 1' })).toBeVisible();
  const { time } = await frame(page);
  await expect.poll(async () => (await frame(page)).time).toBeGreaterThan(time + 0.5);
  await hub.stop();
});
