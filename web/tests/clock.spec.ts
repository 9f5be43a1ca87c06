import { expect } from '@playwright/test';
import { Pacer } from '../src/host/pacer';
import { openRide } from '../tools/harness.mjs';
import { test } from './game';

test('the pacer loses no time to uneven wakes, and gives up a long stall', () => {
  const pacer = new Pacer(1000);
  pacer.start(0);
  const ticks = [0.4, 7.9, 16.3, 61.7, 100].map((now) => pacer.take(now));
  expect(ticks).toEqual([0, 7, 9, 45, 39]);
  expect(pacer.take(5000)).toBe(100);
  expect(pacer.take(5008)).toBe(8);
});

test('physics runs on while the page is stuck, and stops while the tab is hidden', async ({ game, page }) => {
  await page.addInitScript(() => {
    window.requestAnimationFrame = () => 0;
  });
  await openRide(page, `${game.url}?world=flat&quality=low`);
  const tick = async () => (await game.frame()).tick;
  await expect.poll(tick).toBeGreaterThan(0);

  // A clock on the page's own thread could make up no more than 100 ticks of this.
  const ticks = await page.evaluate(async () => {
    const before = window.skidpad.frame().tick;
    for (const start = performance.now(); performance.now() < start + 2000; );
    return (await window.skidpad.step(0)).tick - before;
  });
  expect(ticks).toBeGreaterThan(1000);

  const setHidden = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
      return window.skidpad.step(0);
    }, value);
  const hidden = await setHidden(true);
  await page.waitForTimeout(300);
  expect((await game.step(0)).tick).toBe(hidden.tick);
  await setHidden(false);
  await expect.poll(tick).toBeGreaterThan(hidden.tick);
});
