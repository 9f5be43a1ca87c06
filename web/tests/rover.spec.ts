import { expect } from '@playwright/test';
import { setPad, test } from './game';

test('a rover is driven by hand, by a click and by the fields, and is watched on its monitor and through its mast', async ({
  game,
  page,
}) => {
  await page.setViewportSize({ width: 1000, height: 640 });
  await game.open('world=flat&vehicle=rover-6');
  const monitor = page.getByRole('region', { name: 'Rover monitor' });
  const reading = (name) => monitor.locator(`[data-reading=${name}]`);
  await expect(reading('heading')).toHaveText('90°');

  for (let step = 0; step < 4; step++) await page.keyboard.press('q');
  await page.keyboard.down('w');
  await game.step(1000);
  await expect(reading('pace')).toHaveText('0.05 m/s');
  for (const name of ['ground_speed', 'wheel_speed', 'target_speed'])
    await expect(reading(name)).toContainText('0.050');
  await page.keyboard.up('w');
  for (let step = 0; step < 4; step++) await monitor.getByRole('button', { name: 'Raise the speed limit' }).click();

  // A drag only turns the camera. A click to the right of the rover is a waypoint to its right.
  await page.mouse.move(560, 300);
  await page.mouse.down();
  await page.mouse.move(580, 300);
  await page.mouse.move(560, 300);
  await page.mouse.up();
  expect((await game.step(50)).monitor.goal).toBeNull();
  await page.mouse.click(600, 330);
  const [marker] = (await game.step(200)).markers;
  expect(marker.kind).toBe('waypoint');
  expect(marker.position[1]).toBeLessThan(-1);
  await expect(monitor.getByRole('status')).toContainText('m to the waypoint');
  const there = await game.until((frame) => frame.monitor.goal_state === 'reached', 20_000);
  expect(Math.hypot(...there.monitor.position.map((value, axis) => value - marker.position[axis]))).toBeLessThan(0.3);
  await expect(monitor.getByRole('status')).toHaveText('Waypoint reached');

  await monitor.getByRole('button', { name: 'Tank' }).click();
  await monitor.getByRole('button', { name: 'Goal' }).click();
  await monitor.getByLabel('From north').fill('20');
  await monitor.getByLabel('Speed, m/s').fill('0.5');
  // In a field, the key for a reset only deletes.
  await page.keyboard.press('Backspace');
  await page.keyboard.type('4');
  await page.keyboard.press('Enter');
  const turning = await game.step(2000);
  expect(turning.monitor).toMatchObject({ goal_state: 'turning', tank_steering: true });
  expect(turning.monitor.slip).toBeGreaterThan(0.2);
  await game.step(9000);
  await expect(reading('heading')).toHaveText('20°');
  await expect(reading('ground_speed')).toContainText('0.40');
  await monitor.getByRole('button', { name: 'Stop' }).click();

  await page.keyboard.press('c');
  await page.mouse.move(500, 200);
  await page.mouse.down();
  await page.mouse.move(300, 260);
  await page.mouse.up();
  const dragged = (await game.step(1000)).monitor;
  expect(dragged.goal).toBeNull();
  expect(dragged.mast[0]).toBeGreaterThan(0.3);
  expect(dragged.mast[1]).toBeLessThan(-0.08);
  await page.keyboard.down('l');
  expect((await game.step(1000)).monitor.mast[0]).toBeLessThan(dragged.mast[0] - 0.7);
  await page.keyboard.up('l');
  await setPad(page, { axes: { 3: -1 } });
  expect((await game.step(1000)).monitor.mast[1]).toBeGreaterThan(0.5);
  await expect(page.locator('.rover-sight')).toContainText('Tilt');
});
