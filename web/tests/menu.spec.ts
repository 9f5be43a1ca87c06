import { expect } from '@playwright/test';
import { loaded } from '../tools/harness.mjs';
import { setPad, test } from './game';

test('the menu stops time, works by keyboard, and remembers the units', async ({ game, page }) => {
  await game.open();
  await game.hold('KeyW');
  const { time } = await game.step(1000);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Resume' })).toBeFocused();
  expect((await game.step(1000)).time).toBe(time);
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('button', { name: 'Restart' })).toBeFocused();

  await page.getByRole('button', { name: 'Settings' }).press('Enter');
  await page.getByRole('button', { name: 'km/h' }).press('Space');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect((await game.step(1000)).time).toBeCloseTo(time + 1, 3);

  await game.open();
  await expect(page.getByRole('region', { name: 'Phone' })).toContainText('km/h');
});

test('the menu changes the vehicle, once that is unlocked', async ({ game, page }) => {
  await game.open();
  const quad = (await game.scene()).vehicles[0];
  await page.getByRole('button', { name: 'Menu' }).click();
  const utv = page.getByRole('group', { name: 'Vehicle' }).getByRole('button', { name: 'Side-by-side' }).first();
  await expect(page.getByRole('button', { name: /^Quad/ })).toHaveAttribute('aria-current', 'true');
  await expect(utv).toBeDisabled();
  await page.evaluate(() => location.assign('#unlock'));
  await utv.click();
  await loaded(page);
  expect(await game.scene()).toMatchObject({ world: 'flat' });
  expect((await game.scene()).vehicles[0].weight).toBeGreaterThan(1.3 * quad.weight);
  await game.hold('KeyW');
  expect((await game.step(3000)).phone.speed).toBeGreaterThan(3);
  expect(await game.colors()).toBeGreaterThan(50);
});

test('a gamepad plugged in mid-ride gives analog control and works the menu', async ({ game, page }) => {
  await game.open();
  const controls = async () => (await game.step(1000)).vehicles[0].controls;
  const press = async (button: number) => {
    await setPad(page, { buttons: { [button]: 1 } });
    await setPad(page, {});
  };

  await setPad(page, { buttons: { 7: 0.5 }, axes: { 0: 0.04 } });
  const half = await controls();
  expect(half.throttle).toBeGreaterThan(0.15);
  expect(half.throttle).toBeLessThan(0.7);
  expect(Math.abs(half.steer), 'a drifting stick').toBe(0);
  await expect(page.getByRole('button', { name: 'Menu' })).toContainText('Start');

  await setPad(page, { axes: { 0: 0.6, 2: -1 } });
  const turning = await controls();
  expect(turning.steer).toBeLessThan(-0.05);
  expect(turning.lean).toBeGreaterThan(0.5);

  await press(9);
  await expect(page.getByRole('button', { name: 'Resume' })).toBeFocused();
  await press(13);
  await expect(page.getByRole('button', { name: 'Restart' })).toBeFocused();
  await press(12);
  await press(0);
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await setPad(page, { buttons: { 7: 1 } });
  await setPad(page, null);
  await expect(page.getByRole('dialog', { name: 'Menu' })).toBeVisible();
  await page.keyboard.press('Escape');
  expect((await controls()).throttle).toBeLessThan(0.01);
});

test('keys and pad controls are remapped, swap on a conflict, last, and reset', async ({ game, page }) => {
  await game.open();
  const slot = (name: string) => page.getByRole('button', { name });
  const news = page.getByRole('dialog').getByRole('status');
  await page.keyboard.press('KeyH');
  await slot('Go, Key: W').press('Enter');
  await page.keyboard.press('Enter');
  await expect(news).toContainText('Enter is kept for menus');
  await page.keyboard.press('KeyC');
  await expect(news).toHaveText('“Go” is now C. “Change camera” had that, so it is now W.');

  await slot('Both brakes, Key: Space').click();
  await page.keyboard.press('Escape');
  await expect(slot('Both brakes, Key: Space')).toHaveText('Space');
  await slot('Go, Gamepad: RT').click();
  await setPad(page, { axes: { 1: -1 } });
  await setPad(page, {});
  await expect(slot('Go, Gamepad')).toHaveText('Left stick ↑');

  await game.open();
  await game.step(100);
  await expect(page.getByRole('status').locator('kbd')).toHaveText('C');
  await page.keyboard.press('KeyW');
  expect((await game.step(20)).camera.mode).toBe('rider');
  await game.hold('KeyC');
  expect((await game.step(1000)).vehicles[0].controls.throttle).toBeGreaterThan(0.5);
  await game.hold();
  await game.step(1000);
  await setPad(page, { axes: { 1: -1 } });
  expect((await game.step(1000)).vehicles[0].controls.throttle).toBeGreaterThan(0.5);
  await setPad(page, {});

  await page.keyboard.press('KeyH');
  await slot('Reset all').click();
  await expect(slot('Go, Key')).toHaveText('W');
});

test('damaged settings and bindings fall back on the defaults', async ({ game, page }) => {
  await page.addInitScript(() => {
    localStorage.setItem('skidpad.settings', '{"units": 7, "volume": "loud"');
    const controls = { version: 1, forward: { keys: [5, 'Escape', 'KeyS'], pad: { axis: 'x' } }, left: null };
    localStorage.setItem('skidpad.controls', JSON.stringify(controls));
  });
  await game.open();
  await game.hold('KeyS', 'KeyA');
  const { controls } = (await game.step(1000)).vehicles[0];
  expect(controls).toMatchObject({ brake_front: 0, brake_rear: 0 });
  expect(Math.min(controls.throttle, controls.steer)).toBeGreaterThan(0.2);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog', { name: 'Menu' })).toBeVisible();
});
