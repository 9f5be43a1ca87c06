import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { binary } from '../tools/harness.mjs';
import { test } from './game';

/** A plot as it is painted, and how many of its pixels have the color of what is delivered. */
function painted(page: Page, name: string) {
  return page
    .getByRole('img', { name })
    .locator('canvas')
    .evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const delivered = data.filter((red, at) => at % 4 === 0 && red > 180 && data[at + 2] < 60).length;
      return { delivered, picture: canvas.toDataURL() };
    });
}

test('the cues are previewed as one drives, and tuned on a recording into a rig file', async ({ game, page }, info) => {
  await game.open('world=flat&vehicle=sedan');
  await page.keyboard.press('KeyV');
  await page.getByRole('button', { name: 'Motion' }).click();
  await expect(page.getByRole('img', { name: 'Push forward' })).toBeVisible();
  await game.hold('KeyW');
  await game.until((frame) => frame.time > 3, 4000);
  await expect.poll(async () => (await painted(page, 'Push forward')).delivered).toBeGreaterThan(40);

  const [recording, rig] = ['lane.mcap', 'rig.toml'].map((name) => info.outputPath(name));
  execFileSync(binary, ['run', 'lane-change', '--vehicle', 'sedan', '--out', recording]);
  await page.getByRole('link', { name: 'On a recording' }).click();
  await expect(page.getByText('Drop a recording here')).toBeVisible();
  await game.drop({ 'bad.toml': '[motion]\nplatfrom = "seat"' });
  await expect(page.getByRole('alert')).toContainText('did you mean `platform`');
  await game.drop({ 'lane.mcap': readFileSync(recording), 'mine.toml': 'base = "hexapod"\nmotion.rate = 250' });
  const before = await painted(page, 'Push to the left');
  await page.getByRole('slider', { name: 'Scale of forces' }).fill('0.8');
  await expect.poll(async () => (await painted(page, 'Push to the left')).picture).not.toBe(before.picture);

  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save the rig' }).click();
  writeFileSync(rig, readFileSync(await (await saving).path()));
  const sway = (...args: string[]) =>
    JSON.parse(execFileSync(binary, ['motion', recording, '--json', ...args], { encoding: 'utf8' })).peaks.sway;
  expect(sway('--rig', rig)).toBe(sway('--set', 'rig.motion.washout.translation.scale=0.8'));
  expect(sway('--rig', rig)).toBeGreaterThan(sway());
  expect(readFileSync(rig, 'utf8')).toContain('rate = 250');
});
