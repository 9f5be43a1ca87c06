// That sound reaches the output. What it sounds like is measured in Rust.

import { expect } from '@playwright/test';
import { test } from './game';

test('the worklet plays from the first key on, and is silent in a pause and in a hidden tab', async ({
  game,
  page,
}) => {
  await page.addInitScript(() => {
    // Without the fallback, what is heard is the worklet.
    delete BaseAudioContext.prototype.createScriptProcessor;
  });
  const loudness = () => page.evaluate(() => window.skidpad.sound());
  await game.open();

  await game.hold('KeyW');
  await game.step(2000);
  await expect.poll(loudness).toBeGreaterThan(0.04);
  await game.hold();

  for (const hidden of [true, false]) {
    await page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
    await expect.poll(async () => (await loudness()) > 0).toBe(!hidden);
  }

  await page.keyboard.press('Escape');
  await game.step(10);
  await expect.poll(loudness).toBe(0);
});
