// The system's own Firefox, on its own clock. Playwright works only the Firefox that it builds, so this uses Puppeteer.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { onPath } from '../tools/harness.mjs';
import { test as base, Game } from './game';

const executablePath = process.env.SKIDPAD_FIREFOX || onPath('firefox-esr', 'firefox');
/** On Linux, Firefox has no WebGL without a display. */
const needsDisplay = process.platform === 'linux';

const test = base.extend({
  page: async ({ viewport }, use) => {
    const lacks = !executablePath ? 'Firefox' : needsDisplay && !onPath('Xvfb') && 'Xvfb';
    if (lacks) console.log(`Skipped: ${lacks} is not on the path`);
    base.skip(Boolean(lacks));
    const display = needsDisplay && spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp']);
    try {
      const number = display && String(await once(display.stdout, 'data')).trim();
      const env = { ...process.env, ...(display && { DISPLAY: `:${number}`, MOZ_ENABLE_WAYLAND: '0' }) };
      const options = { executablePath, env, headless: !display, defaultViewport: viewport };
      const browser = await puppeteer.launch({ browser: 'firefox', timeout: 90_000, ...options });
      await use(await browser.newPage());
      await browser.close();
    } finally {
      if (display) display.kill();
    }
  },
});
test.use({ viewport: { width: 480, height: 270 } });

test('in Firefox keys drive a quad, which is drawn, and the first page has its pictures', async ({ page, server }) => {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => /THREE.*Error/.test(message.text()) && errors.push(message.text()));
  const patiently = (read: () => unknown) => expect.poll(() => page.evaluate(read), { timeout: 60_000 });

  await page.goto(`${server}?world=flat&quality=low`);
  await patiently(() => document.querySelector('.problem')?.textContent ?? window.skidpad.stats().frames > 0).toBe(
    true,
  );
  const game = new Game(page, server);
  await game.hold('KeyW');
  await patiently(() => window.skidpad.frame().phone.speed).toBeGreaterThan(3);
  const { heading } = (await game.frame()).phone;
  await game.hold('KeyA');
  await patiently(() => window.skidpad.frame().phone.heading).toBeGreaterThan(heading + 0.05);
  await game.hold();
  expect(await game.colors()).toBeGreaterThan(50);

  await page.evaluate(() => location.assign('#start'));
  await patiently(() => document.querySelector('.start img')?.naturalWidth ?? 0).toBeGreaterThan(100);
  expect(errors).toEqual([]);
});
