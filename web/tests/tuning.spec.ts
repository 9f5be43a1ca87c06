import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { binary } from '../tools/harness.mjs';
import { type Game, test } from './game';

async function saved(page: Page, button: string, path: string) {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: button }).click();
  await (await download).saveAs(path);
  return path;
}

/** The mean of a log's column, after its first seconds. */
function mean(path: string, name: string, from: number) {
  const [header, ...rows] = readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const values = rows.filter(([time]) => Number(time) >= from).map((row) => Number(row[header.indexOf(name)]));
  expect(values.length).toBeGreaterThan(5);
  return values.reduce((sum, value) => sum + value) / values.length;
}

async function slip(game: Game) {
  const { wheels } = (await game.step(4000)).vehicles[0];
  return wheels.reduce((sum, wheel) => sum + wheel.slip_speed, 0) / wheels.length;
}

test('on the Moon: switch rovers, lower the friction, see slip rise, save, and run that file', async ({
  game,
  page,
}, info) => {
  await game.open('scenario=moon');
  await page.keyboard.press('KeyU');
  await game.step(100);
  const { vehicles, surfaces } = await game.scene();
  expect(vehicles.map(({ name }) => name)).toEqual(['rover-4', 'rover-6']);
  await page.keyboard.down('KeyW');
  const gripping = await slip(game);

  await page.keyboard.press('KeyV');
  await page.getByRole('button', { name: 'Tune' }).click();
  const field = page.getByRole('textbox', { name: 'Friction', exact: true });
  await field.fill('wet');
  await field.press('Enter');
  await game.step(0);
  await expect(page.getByRole('alert')).toContainText('wet is not a number');
  await page.getByRole('slider', { name: 'Friction, by slider' }).fill('0.05');
  const { changes, vehicles: now } = await game.step(0);
  expect(changes).toEqual([`world.surfaces.${surfaces[now[0].wheels[0].surface]}.friction=0.05`]);
  expect(await slip(game)).toBeGreaterThan(1.5 * gripping);

  const file = await saved(page, 'Save as TOML', info.outputPath('tuned.toml'));
  const headless = (scenario: string) => {
    const log = info.outputPath('headless.csv');
    const options = ['--set', 'controls.throttle=1', '--duration', '6', '--channels', 'slip', '--out', log];
    execFileSync(binary, ['run', scenario, ...options]);
    return mean(log, 'slip', 4);
  };
  expect(headless(file)).toBeGreaterThan(1.5 * headless('moon'));

  await page.getByRole('button', { name: 'Log', exact: true }).click();
  await page.getByRole('button', { name: 'Choose one' }).click();
  await page.keyboard.type('rover-4/speed\n');
  await page.getByRole('button', { name: 'Averaged' }).click();
  const log = await saved(page, 'Save the ride so far as CSV', info.outputPath('log.csv'));
  expect(readFileSync(log, 'utf8')).toMatch(/^time,rover-4\/speed\n0\.0,.*\n0\.1,/);
  expect(mean(log, 'rover-4/speed', 3)).toBeGreaterThan(0.1);
});
