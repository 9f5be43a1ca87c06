// Recordings: saved from the page, verified natively, and played when dropped or served.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, type Page } from '@playwright/test';
import type { ShownFrame } from '../src/host/host';
import { binary, openRide, start } from '../tools/harness.mjs';
import { distance, MANUAL, position, test } from './game';

const skidpad = (...args: string[]) => JSON.parse(execFileSync(binary, [...args, '--json'], { encoding: 'utf8' }));
const shown = (page: Page): Promise<ShownFrame> => page.evaluate(() => window.skidpad.frame());

test('a ride with a crash and a rewind is saved, verifies natively, and plays when dropped', async ({
  game,
  page,
}, info) => {
  await game.open();
  await game.hold('KeyW');
  const straight = await game.until((frame) => frame.phone.speed > 14, 20_000);
  await game.hold('KeyW', 'KeyA');
  await game.until((frame) => frame.rewind, 6000);
  await game.hold();
  const { debrief } = await game.until((frame) => frame.debrief?.findings.is_working === false, 30_000);
  await page.keyboard.press('Enter');
  const last = await game.until((frame) => !frame.debrief && !frame.rewind, 5000);

  await page.keyboard.press('Escape');
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save recording' }).click();
  const file = info.outputPath('ride.mcap');
  await (await saving).saveAs(file);
  expect(skidpad('replay', file, '--verify')).toMatchObject({ verified: true, time: last.time });
  expect(skidpad('check', file).crashes).toEqual([debrief.findings.cause]);

  await page.keyboard.press('Escape');
  await game.drop({ 'ride.mcap': readFileSync(file) });
  const played = await game.step(Math.round(1000 * straight.time));
  expect(distance(position(played), position(straight))).toBeLessThan(0.25);
  expect(await game.colors()).toBeGreaterThan(50);
  expect((await shown(page)).replay.crashes[0].sentences).toEqual(debrief.findings.sentences);

  // A file that cannot be played leaves the one that plays; one that is cut off plays, and says so.
  await game.drop({ 'stump.mcap': readFileSync(file).subarray(0, 3000) });
  await expect(page.getByRole('alertdialog')).toContainText('cut off before');
  await game.drop({ 'cut.mcap': readFileSync(file).subarray(0, -150_000) });
  await expect(page.getByText('Only part of the ride is here')).toBeVisible();
});

test('a headless run plays from `skidpad replay`, and a crash in a report can be scrubbed', async ({
  game,
  page,
}, info) => {
  const [file, report] = ['stop.mcap', 'stop.html'].map((name) => info.outputPath(name));
  const { time } = skidpad('run', 'braking', '--vehicle', 'utv', '--out', file);
  skidpad('run', 'pavement', '--driver', 'reckless', '--out', report);
  const { url, stop } = await start('replay', file);
  await openRide(page, `${url}?${MANUAL}`);
  stop();
  const first = await shown(page);
  expect(Math.abs(first.replay.playback.length - time)).toBeLessThan(0.03);
  expect((await game.step(1000)).phone.speed).toBeLessThan(first.phone.speed - 2);

  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(report).href);
  const side = page.getByRole('img', { name: 'From the right' });
  await expect(side.locator('.tire-force')).not.toHaveCount(0);
  const before = await side.innerHTML();
  await page.getByRole('slider').press('End');
  expect(await side.innerHTML()).not.toBe(before);
  expect(requests.filter((address) => !address.startsWith('data:'))).toEqual([pathToFileURL(report).href]);
});
