// The first page.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { GUIDES } from '../src/start/guides';
import { binary, loaded, root } from '../tools/harness.mjs';
import { button, pick } from './classroom';
import { MANUAL, setPad, test } from './game';

const DOORS = ['Riders', 'Instructors', 'Engineers', 'Researchers'];

test('the bare address shows four doors at once, with pictures, also on a phone', async ({ game, page }) => {
  await page.goto(game.url);
  await expect(button(page, 'Start riding')).toBeFocused();
  const widths = () => page.locator('.start img').evaluateAll((all) => all.map((picture) => picture.naturalWidth));
  await expect.poll(async () => Math.min(...(await widths()))).toBeGreaterThan(100);
  for (const [width, height] of [
    [1366, 650],
    [375, 667],
  ]) {
    await page.setViewportSize({ width, height });
    for (const name of DOORS) {
      await expect(page.getByRole('region', { name }).getByRole('button').first()).toBeInViewport({ ratio: 0.99 });
    }
  }

  await button(page, 'Script it in Python').press('Enter');
  await expect(page.getByRole('dialog', { name: 'Script it in Python' })).toContainText('import skidpad');
  await page.keyboard.press('Escape');
  await expect(button(page, 'Script it in Python')).toBeFocused();
  await setPad(page, { buttons: { 13: 1 } });
  await setPad(page, {});
  await expect(button(page, 'Run a driving study')).toBeFocused();

  await button(page, "See a class's progress").click();
  await expect(page.getByRole('heading', { name: 'Class progress' })).toBeVisible();
  await button(page, 'Back').click();
  await expect(button(page, 'Start riding')).toBeVisible();
});

test("an engineer's tire goes onto a car, and the menu leads back to the other doors", async ({ game, page }) => {
  await page.goto(`${game.url}?${MANUAL}#start`);
  await pick(page, 'Try your .tir file', { 'wide.toml': 'kind = "tire"\nbase = "brush"\nwidth = 0.3' });
  await expect(button(page, 'Try your .tir file')).toHaveCount(0);
  await loaded(page);
  await expect.poll(async () => (await game.step(10)) && button(page, 'wide.toml').count()).toBe(1);
  await expect(button(page, 'wide.toml')).toHaveAttribute('aria-pressed', 'true');
  expect((await game.scene()).world).toBe('proving-ground');

  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'Start page' }).click();
  await expect(button(page, 'Back to the ride')).toBeVisible();
  await game.drop({ 'hill.toml': 'slope = "3 deg"' });
  await expect.poll(async () => (await game.scene())?.world).toBe('hill.toml');
  await loaded(page);
  await expect(page.locator('.engineer')).toHaveCount(0);
});

test("the guides' lines are ones that the program and the package take", () => {
  const { python, ...commands } = GUIDES;
  for (const line of Object.values(commands).flatMap(({ lines }) => lines)) {
    // With `--help` last, all before it is parsed and nothing is run.
    execFileSync(binary, [...line.split(' > ')[0].split(' ').slice(1), '--help']);
  }
  const printed = execFileSync(process.env.SKIDPAD_PYTHON ?? 'python3', ['-c', python.lines.join('\n')]);
  expect(String(printed)).toContain("'speed': array(");
  for (const { page } of Object.values(GUIDES)) expect(readFileSync(join(root, page), 'utf8')).toContain('skidpad');
});
