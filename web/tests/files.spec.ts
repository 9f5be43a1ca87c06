import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { loaded, openRide, root, serve } from '../tools/harness.mjs';
import { distance, type Game, MANUAL, position, test } from './game';

/** A grid 80 m square, gently tilted, at `height` m in its middle. */
function grid(height: number): string {
  const row = Array.from({ length: 41 }, (_, column) => (height + 0.05 * (column - 20)).toFixed(2)).join(' ');
  return `ncols 41\nnrows 41\nxllcorner 0\nyllcorner 0\ncellsize 2\n${`${row}\n`.repeat(41)}`;
}

/** A level square 80 m across, as a glTF file and the buffer that it names. */
function square(): Record<string, string | Buffer> {
  const corners = [-40, -40, -40, 40, 40, 40, -40, -40, 40, 40, 40, -40];
  const positions = new Float32Array(corners.flatMap((value, index) => (index % 2 ? [0, value] : [value])));
  const { byteLength } = positions;
  const gltf = {
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: 'VEC3', min: [-40, 0, -40], max: [40, 0, 40] }],
    bufferViews: [{ buffer: 0, byteLength }],
    buffers: [{ uri: 'square.bin', byteLength }],
  };
  return { 'square.gltf': JSON.stringify(gltf), 'square.bin': Buffer.from(positions.buffer) };
}

async function expectToRide(game: Game, world: string) {
  expect(await game.page.getByRole('alertdialog').allInnerTexts()).toEqual([]);
  expect((await game.scene()).world).toBe(world);
  const start = await game.step(100);
  await game.hold('KeyW');
  // Grip goes with weight, so the same way takes longer on the Moon.
  const later = await game.step(Math.round(1500 * Math.sqrt(9.81 / start.outdoors.gravity)));
  await game.hold();
  expect(distance(position(later), position(start))).toBeGreaterThan(1);
  expect(later).toMatchObject({ rewind: null, fault: null });
  expect(await game.colors()).toBeGreaterThan(50);
}

test('dropped terrain is ridden, and a dropped vehicle rides on it', async ({ game }) => {
  await game.open();
  await game.drop(square());
  await expectToRide(game, 'square.gltf');
  await game.drop({ 'field.asc': grid(700) });
  await expectToRide(game, 'field.asc');

  const { weight } = (await game.scene()).vehicles[0];
  await game.drop({ 'heavy.toml': 'base = "quad"\n[rider]\nmass = "130 kg"\n' });
  await expectToRide(game, 'field.asc');
  expect((await game.scene()).vehicles[0].weight).toBeGreaterThan(weight + 300);
});

test('a file that a dropped world names is asked for', async ({ game, page }) => {
  await game.open();
  await game.drop({ 'farm.toml': 'kind = "world"\n[ground]\nfile = "survey/field.asc"\n' });
  await expect(page.getByRole('alertdialog')).toContainText('survey/field.asc');

  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose a file' }).click();
  await (await chooser).setFiles({ name: 'field.asc', mimeType: 'text/plain', buffer: Buffer.from(grid(20)) });
  await expect(page.getByRole('alertdialog')).toHaveCount(0);
  await loaded(page);
  await expectToRide(game, 'farm.toml');
});

test('bad files are refused with their place, and the ride goes on', async ({ game, page }) => {
  await game.open();
  await game.hold('KeyW');
  const { time } = await game.step(1000);
  await game.hold();

  const cases: [string, string | number, RegExp][] = [
    ['<b>mine.toml', 'base = "quad"\n[rider]\nmas = 80\n', /<b>mine\.toml · line 3.*did you mean mass/],
    ['cut.asc', grid(20).slice(0, 3000), /cut\.asc/],
    ['empty.tif', 0, /empty\.tif/],
    ['photo.png', 100, /photo\.png/],
    ['huge.tif', 270e6, /huge\.tif.*256 MB/],
    ['huge.TOML', 17e6, /huge\.TOML.*over 16 MB.*a \.toml file/],
  ];
  for (const [name, content, expected] of cases) {
    await game.drop({ [name]: content });
    await expect(page.getByRole('alertdialog')).toContainText(expected);
    await page.getByRole('button', { name: 'Back to the ride' }).click();
  }
  const later = await game.step(500);
  expect(later.time).toBeCloseTo(time + 0.5, 3);
  expect(later.phone.speed).toBeGreaterThan(0.5);
});

test('terrain named on the command line is ridden', async ({ game, page }) => {
  const file = test.info().outputPath('field.asc');
  writeFileSync(file, grid(1500));
  const server = await serve('--world', file);
  try {
    await openRide(page, `${server.url}?${MANUAL}`);
    const { world } = await game.scene();
    expect(world).toMatch(/field\.asc$/);
    await expectToRide(game, world);
  } finally {
    server.stop();
  }
});

for (const kind of ['dem', 'mesh']) {
  test(`every sample in ${kind} is ridden when dropped`, async ({ game }) => {
    const folder = join(root, '..', 'shared', 'samples', kind);
    const absent = !existsSync(folder);
    if (absent) console.log(`Skipped: there are no samples in ${folder}`);
    test.skip(absent);
    test.slow();
    await game.open();
    for (const name of readdirSync(folder)) {
      await test.step(name, async () => {
        await game.drop({ [name]: readFileSync(join(folder, name)) });
        await expectToRide(game, name);
      });
    }
  });
}
