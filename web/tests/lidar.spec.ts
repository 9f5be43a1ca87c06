import { expect, type Page } from '@playwright/test';
import type { Frame } from '../src/generated/types/Frame';
import { drawInFull } from '../tools/harness.mjs';
import { test } from './game';

/** In the world, m. */
function points({ lidar = [] }: Frame): number[][] {
  return lidar.flatMap(({ origin, points }) => {
    const bytes = Buffer.from(points, 'base64');
    const at = (i: number) => origin.map((from, axis) => from + bytes.readInt16LE(8 * i + 2 * axis) / 64);
    return Array.from({ length: bytes.length / 8 }, (_, i) => at(i));
  });
}

async function cyanPixels(page: Page) {
  await drawInFull(page);
  return page.evaluate(() => {
    window.skidpad.draw();
    const canvas = document.querySelector('canvas');
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, i) => i % 4 === 0 && red < 10 && data[i + 2] > 150).length;
  });
}

test('the menu gives any vehicle a LiDAR, whose points are drawn on the ground', async ({ game, page }) => {
  const errors: string[] = [];
  page.on('console', (message) => message.text().includes('THREE.') && errors.push(message.text()));
  await game.open();
  const choose = async (view: string) => {
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Settings' }).click();
    await page.getByRole('group', { name: 'LiDAR points' }).getByRole('button', { name: view }).click();
    await page.keyboard.press('Escape');
    return game.step(150);
  };
  expect((await game.step(150)).lidar).toBeUndefined();
  const few = points(await choose('On'));
  expect(few.length).toBeGreaterThan(8000);
  // A VLP-16's range is off by 3 cm, and its lowest beam dips by 15°.
  expect(Math.max(...few.map(([, , z]) => Math.abs(z)))).toBeLessThan(0.06);
  expect(await cyanPixels(page)).toBeGreaterThan(500);
  expect((await choose('Off')).lidar).toBeUndefined();
  expect(await cyanPixels(page)).toBe(0);
  expect(errors).toEqual([]);
});
