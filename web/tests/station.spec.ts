// On a rig the physics runs in the program, and menus, dropped files and recordings work as they do without one.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { binary, serve } from '../tools/harness.mjs';
import { distance, Game, position, test } from './game';

const FIELD = `ncols 3\nnrows 3\ncellsize 40\n${'700 700 700\n'.repeat(3)}`;

test('a dropped world goes to the rig and to its other page, and the ride is recorded', async ({ context }, info) => {
  const { url, stop } = await serve('free', '--set', 'rig.safety.timeout=1');
  try {
    const errors: string[] = [];
    context.on('weberror', (error) => errors.push(error.error().message));
    const [follower, lead] = [new Game(await context.newPage(), url), new Game(await context.newPage(), url)];
    await follower.open('follow');
    await lead.open('');
    await lead.drop({ 'field.asc': FIELD });
    await expect.poll(async () => (await follower.scene())?.world, { timeout: 60_000 }).toBe('field.asc');
    await follower.page.waitForFunction(() => window.skidpad.idle(), null, { polling: 50 });

    const start = await lead.step(100);
    await lead.hold('KeyW');
    const later = await lead.step(1500);
    await lead.hold();
    expect(distance(position(later), position(start))).toBeGreaterThan(1);
    await expect.poll(async () => position(await follower.frame())).toEqual(position(later));
    await follower.page.close();

    await lead.page.keyboard.press('Escape');
    const saving = lead.page.waitForEvent('download');
    await lead.page.getByRole('button', { name: 'Save recording' }).click();
    const file = info.outputPath('ride.mcap');
    await (await saving).saveAs(file);
    const verdict = JSON.parse(execFileSync(binary, ['replay', file, '--verify', '--json'], { encoding: 'utf8' }));
    expect(verdict).toMatchObject({ verified: true, time: later.time });

    // A recording plays in the page, and the rig keeps its ride meanwhile.
    await lead.page.keyboard.press('Escape');
    await lead.drop({ 'ride.mcap': readFileSync(file) });
    expect(await lead.frame()).toHaveProperty('replay');
    await lead.open('');
    expect(position(await lead.frame())).toEqual(position(later));

    await stop();
    await expect(lead.page.getByRole('alertdialog')).toContainText('The rig does not answer');
    expect(errors).toEqual([]);
  } finally {
    stop();
  }
});
