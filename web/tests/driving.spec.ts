// Cars on the proving ground, and the engineer's panel.

import { execFileSync } from 'node:child_process';
import { expect, type Page } from '@playwright/test';
import { binary, loaded } from '../tools/harness.mjs';
import { GLANCE, LapDriver } from '../tools/lap.mjs';
import { button } from './classroom';
import { setPad, test } from './game';

const SEDAN = 'world=flat&vehicle=sedan';
const reading = (page: Page, channel: string) => button(page, `Remove ${channel}`).locator('b');

test('one click leads to the sedan on the proving ground, and keys take it along the loop', async ({ game, page }) => {
  await game.open('');
  await expect(button(page, 'Helmet')).toBeVisible();
  await button(page, 'Drive a car').click();
  await loaded(page);
  await game.step(10);
  expect(await game.scene()).toMatchObject({ world: 'proving-ground', vehicles: [{ title: 'Sedan' }] });
  await expect(page.locator('.gear, .balance, .phone')).toHaveCount(0);
  await expect(page.locator('.basics')).not.toContainText('Lean');

  await page.keyboard.press('Escape');
  await button(page, 'Set-up').click();
  await button(page, 'Handling loop').click();
  const driver = new LapDriver();
  // Into the banked turn. `tools/lap.mjs` drives it all.
  for (let frame = await game.step(10); driver.share < 0.33; frame = await game.step(GLANCE)) {
    expect(frame.rewind ?? frame.time > 90).toBe(false);
    await game.hold(...driver.keys(frame));
  }
  expect(driver.worst.offset).toBeLessThan(driver.width / 2 - 1);
  expect(driver.worst.turn).toBeGreaterThan(5);
});

test('parts are switched on the move by keyboard and by a dropped file, and the drive verifies', async ({
  game,
  page,
}, info) => {
  await game.open(SEDAN);
  await game.hold('KeyW');
  await page.keyboard.press('KeyV');
  const before = (await game.step(4000)).vehicles[0].speed;
  await button(page, '7 DOF').press('Enter');
  expect((await game.step(1)).vehicles[0].speed).toBeCloseTo(before, 1);
  await expect(button(page, '7 DOF')).toHaveAttribute('aria-pressed', 'true');

  await button(page, 'ABS').focus();
  await game.hold('Space', 'ArrowLeft');
  const { controls } = (await game.step(300)).vehicles[0];
  expect(Math.min(controls.brake_front, controls.steer)).toBeGreaterThan(0.02);
  await game.hold();
  await game.step(10);
  await expect(button(page, 'ABS')).toHaveAttribute('aria-pressed', 'true');

  await game.drop({ '<i>.tir': 'Buy milk' });
  await expect.poll(async () => (await game.step(10)).misfit).toContain('<i>.tir');
  await expect(page.getByRole('alert')).toContainText('Not changed. <i>.tir');
  await game.drop({ 'wide.toml': 'kind = "tire"\nbase = "brush"\nwidth = 0.3' });
  await expect.poll(async () => (await game.step(10)).misfit).toBeNull();
  await expect(button(page, 'wide.toml')).toHaveAttribute('aria-pressed', 'true');

  await game.step(500);
  await page.keyboard.press('Escape');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save recording').click()]);
  await download.saveAs(info.outputPath('drive.mcap'));
  const printed = execFileSync(binary, ['replay', info.outputPath('drive.mcap'), '--verify', '--json'], {
    stdio: 'pipe',
  });
  expect(JSON.parse(String(printed)).verified).toBe(true);
});

test('plots load when asked for, have a past, follow a rewind and are remembered', async ({ game, page }) => {
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await game.open(SEDAN);
  expect(fetched.join()).not.toContain('plots');
  await page.keyboard.press('KeyV');
  await expect(reading(page, 'lat_acc')).toBeVisible();
  await game.hold('KeyW');
  const { time, vehicles } = await game.step(3000);
  await game.hold();

  await button(page, 'Add a plot').click();
  await page.keyboard.type('Speed');
  expect(await game.step(500)).toMatchObject({ time, paused: true, vehicles: [{ controls: { brake_front: 0 } }] });
  await page.keyboard.press('Enter');
  const mph = async () => Number(await reading(page, 'speed').textContent());
  await expect.poll(mph).toBeCloseTo(vehicles[0].speed / 0.44704, 0);

  await game.hold('KeyR');
  const rewound = await game.step(800);
  await expect.poll(mph).toBeCloseTo(rewound.vehicles[0].speed / 0.44704, 0);
  expect(rewound.time).toBeLessThan(time - 1.5);
  await game.hold();

  await button(page, 'Remove steer_torque').click();
  await game.open(SEDAN);
  await page.keyboard.press('KeyV');
  await expect(page.locator('.plot figcaption')).toHaveText([/^lat_acc.*steering_wheel_angle/, /^speed/]);
});

test('a car has its own controls on the keys and buttons with which a quad leans', async ({ game, page }) => {
  await game.open(SEDAN);
  await game.hold('KeyW');
  await game.step(2000);
  await page.keyboard.press('KeyE');
  await game.hold('KeyX');
  await page.keyboard.press('KeyC');
  const [car] = (await game.step(800)).vehicles;
  expect(car).toMatchObject({ gear: 2, dash: { manual: true, handbrake: 1 }, controls: { lean: 0, brake_rear: 0 } });
  await expect(page.getByTitle('Gear')).toHaveText('M2');
  await game.hold();
  await setPad(page, { buttons: { 4: 1 } });
  expect((await game.step(800)).vehicles[0].gear).toBe(1);
  await setPad(page, {});

  // Going takes E from shifting here and from leaning there, and both get W.
  await page.keyboard.press('KeyH');
  await button(page, 'Go, Key: W').click();
  await page.keyboard.press('KeyE');
  await expect(button(page, /^Shift up, Key/)).toHaveText('W');
  await game.open();
  await page.keyboard.press('KeyH');
  await expect(button(page, /^Lean right, Key/)).toHaveText('W');
  await expect(button(page, /^Shift up/)).toHaveCount(0);
});
