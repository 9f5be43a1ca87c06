import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { start, step } from '../tools/harness.mjs';
import { test } from './game';

const STUDY = `kind = "study"
title = "Two <b>tires</b>"
instructions = "Drive twice."
[every]
scenario = "free"
vehicle = "sedan"
duration = "1 s"
ask = ["steering", "remarks"]
[[condition]]
name = "soft"
set.vehicle.tire = "brush"
[[condition]]
name = "plain"
set.vehicle.tire = "linear"
`;

for (const rig of [[], ['--rig', 'yaw-chair']])
  test(`a participant drives and answers, through a restart ${rig.join(' ')}`, async ({ page }) => {
    const file = join(mkdtempSync(join(tmpdir(), 'skidpad-')), 'tires.toml');
    writeFileSync(file, STUDY);
    const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();
    const open = async () => {
      const server = await start('study', file, ...rig);
      await page.goto(`${server.url}?clock=manual&quality=low`);
      await expect(page.getByRole('heading', { name: 'Two <b>tires</b>' })).toBeVisible({ timeout: 60_000 });
      return server;
    };
    const drive = async () => {
      await press('Start');
      await page.keyboard.down('w');
      await page.keyboard.press('KeyV');
      await expect(page.locator('.engineer')).toHaveCount(0);
      await step(page, 500);
      await page.keyboard.press('Escape');
      await press('Go on');
      await page.keyboard.up('w');
      await step(page, 600);
      await expect(page.getByText('How did the steering feel?')).toBeVisible();
    };
    const answer = async (rating: string, remark: string) => {
      await expect(page.getByRole('button', { name: 'Next' })).toBeDisabled();
      for (const button of await page.getByRole('button', { name: rating, exact: true }).all()) await button.click();
      await press('Next');
      await page.getByRole('textbox').fill(remark);
      await press('Done');
    };

    let server = await open();
    await press('Begin');
    await drive();
    await server.stop();

    server = await open();
    await press(/Go on with P01/);
    await answer('++', '=A1');
    await drive();
    await answer('−', 'fine');
    await expect(page.getByText('Thank you')).toBeVisible();

    const table = () => {
      const text = readFileSync(file.replace('.toml', '-results/results.csv'), 'utf8');
      const [header, ...rows] = text
        .trim()
        .split('\n')
        .map((line) => line.split(','));
      return rows.map((row) => Object.fromEntries(header.map((name, index) => [name, row[index]])));
    };
    const common = { participant: 'P01', outcome: 'finished', time: '1.1' };
    await expect.poll(table).toMatchObject([
      { ...common, condition: 'soft', 'answer.steering.turn': '2', 'answer.remarks.text': "'=A1" },
      {
        ...common,
        'set.vehicle.tire': 'linear',
        'answer.steering.turn': '-1',
        recording: 'participant-P01/2-plain.mcap',
      },
    ]);
    await server.stop();
  });

test('a condition is as much quieter as it says', async ({ page }) => {
  const file = join(mkdtempSync(join(tmpdir(), 'skidpad-')), 'noise.toml');
  const conditions = 'condition = [{ name = "loud" }, { name = "quiet", volume = -20 }]';
  const every = 'every = { scenario = "free", vehicle = "quad", duration = "3 s" }';
  writeFileSync(file, `kind = "study"\ntitle = "Noise"\norder = "fixed"\n${every}\n${conditions}`);
  const server = await start('study', file);
  await page.goto(`${server.url}?clock=manual&quality=low`);
  await page.getByRole('button', { name: 'Begin', exact: true }).click({ timeout: 60_000 });
  const level = async () => {
    const heard = () => page.evaluate(() => window.skidpad.sound());
    await page.getByRole('button', { name: 'Start', exact: true }).click();
    await page.keyboard.down('w');
    await step(page, 2000);
    await expect.poll(heard).toBeGreaterThan(1e-3);
    const levels = [];
    while (levels.length < 7) levels.push(await page.waitForTimeout(200).then(heard));
    await page.keyboard.up('w');
    await step(page, 1100);
    return 20 * Math.log10(levels.sort((a, b) => a - b)[3]);
  };
  const [loud, quiet] = [await level(), await level()];
  expect(Math.abs(loud - quiet - 20)).toBeLessThan(3);
  await server.stop();
});
