import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { binary, drawInFull, root } from '../tools/harness.mjs';
import { distance, type Game, position, test } from './game';

const example = (name: string) => join(root, 'docs', 'examples', name);
const read = (...names: string[]) => Object.fromEntries(names.map((name) => [name, readFileSync(example(name))]));
const ROVER = readFileSync(join(root, 'crates', 'rigging', 'tests', 'data', 'rover.urdf'), 'utf8');

/** How many pixels have the orange of the model's rockers, and the blue of the overlay's shapes. */
async function paints({ page }: Game) {
  await drawInFull(page);
  return page.evaluate(() => {
    window.skidpad.draw();
    const { width, height } = document.querySelector('canvas');
    const copy = new OffscreenCanvas(width, height).getContext('2d');
    copy.drawImage(document.querySelector('canvas'), 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    const found = { orange: 0, cyan: 0 };
    for (let i = 0; i < data.length; i += 4) {
      const [red, green, blue] = data.subarray(i, i + 3);
      if (red > 130 && green < 0.65 * red && green > 0.35 * red && blue < 0.35 * red) found.orange++;
      if (red < 110 && green > 185 && blue > 215) found.cyan++;
    }
    return found;
  });
}

async function expectToDrive(game: Game, name: string) {
  expect(await game.page.getByRole('alertdialog').allInnerTexts()).toEqual([]);
  const scene = await game.scene();
  expect([scene.vehicles[0].outline.name, scene.world]).toEqual([name, 'flat']);
  const start = await game.step(100);
  await game.hold('KeyW');
  const later = await game.step(2000);
  await game.hold();
  expect(distance(position(later), position(start))).toBeGreaterThan(0.5);
}

test.use({ viewport: { width: 800, height: 500 } });

test('a dropped model is driven and drawn in its colors, and a key shows its rigging', async ({ game, page }) => {
  await game.open();
  await page.keyboard.press('KeyF');
  await game.drop(read('scout.toml', 'scout.obj', 'scout.mtl'));
  await expectToDrive(game, 'Scout');
  const plain = await paints(game);
  expect(plain.orange).toBeGreaterThan(100);

  await page.keyboard.press('KeyO');
  await game.step(50);
  expect((await paints(game)).cyan).toBeGreaterThan(plain.cyan + 200);
  await expect(page.getByRole('list', { name: 'Joints and shapes' })).toContainText('Collision shape');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByRole('group', { name: 'Joints and shapes' }).getByRole('button', { name: 'Off' }).click();
  await page.keyboard.press('Escape');
  expect((await paints(game)).cyan).toBeLessThan(plain.cyan + 50);
});

test('a dropped URDF file takes its meshes along, and keeps them on other ground', async ({ game, page }) => {
  await game.open();
  await game.drop({ 'rover.urdf.xacro': ROVER });
  await expect(page.getByRole('alertdialog')).toContainText('does not expand');
  await page.getByRole('button', { name: 'Back to the ride' }).click();

  const mesh = '<mesh filename="package://rover/meshes/scout.obj" scale="0.0003 0.0003 0.0003"/>';
  await game.drop({ 'rover.urdf': ROVER.replace('<sphere radius="0.03"/>', mesh), ...read('scout.obj', 'scout.mtl') });
  await expectToDrive(game, 'Rover');
  await game.drop({ 'hill.toml': 'slope = "3 deg"' });
  const { world, warnings } = await game.scene();
  expect(world).toBe('hill.toml');
  expect(warnings).toEqual([expect.stringContaining('tire.dae')]);
});

test('a recording shows the model without its files', async ({ game }) => {
  const file = test.info().outputPath('scout.mcap');
  execFileSync(binary, ['run', 'free', '--vehicle', example('scout.toml'), '--duration', '1', '--out', file]);
  await game.open();
  await game.page.keyboard.press('KeyF');
  await game.drop({ 'scout.mcap': readFileSync(file) });
  expect((await game.scene()).vehicles[0].outline.rigging.joints).toHaveLength(7);
  expect((await paints(game)).orange).toBeGreaterThan(100);
});
