// The Moon: its shadows and dust against closed forms, and the picture in the page.

import { expect, type Page } from '@playwright/test';
import { Vector3 } from 'three';
import { grainsPerSecond, launch } from '../src/soil/dust';
import { buildLandShadows, EDGE, HALF_SIDES } from '../src/view/build/land-shadows';
import { drawInFull } from '../tools/harness.mjs';
import { test } from './game';

test("a hill's shadow ends where its top's ray meets the plain, near or far and under any sun", () => {
  const TEXELS = 256;
  for (const [n, [heading, height, radius, rise]] of [
    [0.3, 5, 4, 0.25],
    [2, 5, 4, 0.2],
    [4.2, 3, 4, 0.1],
    [5.6, 150, 120, 0.25],
  ].entries()) {
    // Each case has ground of its own, since heights are kept by place.
    const middle = 1e5 * n;
    const toward = [Math.cos(heading), Math.sin(heading)];
    // A mesa, placed so that its shadow ends 10 m past the middle.
    const away = height / rise + radius - 10;
    const heights = (west: number, south: number, spacing: number, count: number) =>
      Float32Array.from({ length: count * count }, (_, i) => {
        const [x, y] = [west + spacing * (i % count) - middle, south + spacing * Math.floor(i / count)];
        return Math.hypot(x - away * toward[0], y - away * toward[1]) < radius ? height : 0;
      });
    const { bytes } = buildLandShadows({ heights }, [...toward, rise], [middle, 0], TEXELS);
    const isShaded = (past: number) => {
      const [column, row] = toward.map((part) => Math.floor((0.5 - (0.5 * past * part) / HALF_SIDES[0]) * TEXELS));
      return bytes[row * TEXELS + column] > EDGE;
    };
    const slack = 0.03 * (height / rise) + 0.4;
    expect([isShaded(10 - slack), isShaded(10 + slack)], `case ${n}`).toEqual([true, false]);
  }
});

test('a grain leaves the rim and lands on the slope, under any gravity, and slip throws more', () => {
  const [forward, up] = [new Vector3(0.96, 0, 0.28), new Vector3(-0.28, 0, 0.96)];
  const wheel = { under: new Vector3(), forward, up, velocity: forward, rim: 2, radius: 0.25, width: 0.2 };
  for (const gravity of [1.62, 9.81]) {
    for (let i = 0; i < 50; i++) {
      const { from, velocity, life } = launch(wheel, gravity);
      expect(from.clone().setY(0).addScaledVector(up, -0.25).length()).toBeCloseTo(0.25, 9);
      const end = from.addScaledVector(velocity, life).add(new Vector3(0, 0, -0.5 * gravity * life * life));
      expect(end.dot(up)).toBeCloseTo(0, 9);
    }
  }
  expect(grainsPerSecond(0.5, 1, 0.2)).toBe(grainsPerSecond(1, 1, 0.2) / 2);
  expect(grainsPerSecond(1, 1, 0.2)).toBeGreaterThan(2 * grainsPerSecond(1, 1, 0));
});

/** The share of nearly black pixels in a part of the view, given as shares of its width and height. */
async function dark(page: Page, part: number[]): Promise<number> {
  await drawInFull(page);
  return page.evaluate(([left, top, width, height]) => {
    window.skidpad.draw();
    const copy = new OffscreenCanvas(200, 100).getContext('2d');
    copy.drawImage(document.querySelector('canvas'), 0, 0, 200, 100);
    const { data } = copy.getImageData(200 * left, 100 * top, 200 * width, 100 * height);
    return data.filter((value, i) => i % 4 === 1 && value < 40).length / (data.length / 4);
  }, part);
}

test('the sky is black, shadows follow the sun and the setting, and ruts outlast a switch', async ({ game, page }) => {
  const [LEFT, RIGHT] = [0.22, 0.62].map((left) => [left, 0.72, 0.16, 0.18]);
  const errors: string[] = [];
  page.on('console', (message) => message.text().includes('THREE.WebGLProgram') && errors.push(message.text()));
  await page.setViewportSize({ width: 640, height: 360 });
  await game.open('world=moon&set=world.sun.heading=180 deg&set=world.sun.rate=90 deg/s');
  expect((await game.scene()).vehicles).toHaveLength(2);
  expect(await dark(page, [0, 0, 1, 0.02])).toBeGreaterThan(0.9);
  expect(await dark(page, RIGHT)).toBeGreaterThan(0.3);
  expect(await dark(page, LEFT)).toBeLessThan(0.15);
  await game.step(2000);
  expect(await dark(page, LEFT)).toBeGreaterThan(0.3);

  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByRole('group', { name: 'Shadows' }).getByRole('button', { name: 'Off' }).click();
  await page.keyboard.press('Escape');
  expect(await dark(page, LEFT)).toBeLessThan(0.1);

  await game.hold('KeyW');
  for (let i = 0; i < 20; i++) await game.step(150);
  await game.hold();
  const { ruts, dust } = await drawInFull(page);
  expect(ruts).toBeGreaterThan(25);
  expect(dust).toBeGreaterThan(20);
  await page.keyboard.press('KeyU');
  await game.step(16);
  expect((await game.scene()).vehicles[0].title).toBe('Rover 4');
  expect((await drawInFull(page)).ruts).toBeGreaterThanOrEqual(ruts);
  expect(errors).toEqual([]);
});
