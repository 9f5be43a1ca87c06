import { expect } from '@playwright/test';
import { distance, position, test } from './game';

test('keys ride, steer, brake and reverse the quad, and the phone follows', async ({ game, page }) => {
  await game.open();
  const phone = page.getByRole('region', { name: 'Phone' });

  await game.hold('KeyW');
  const fast = await game.until((frame) => frame.vehicles[0].speed > 4, 3000);
  await expect(phone.locator('strong')).toHaveText(String(Math.round(fast.phone.speed / 0.44704)));

  await game.hold('ArrowLeft');
  const turned = await game.step(500);
  expect(turned.phone.heading - fast.phone.heading).toBeGreaterThan(0.03);

  await game.hold('Space');
  expect((await game.step(5000)).phone.speed).toBeLessThan(0.05);

  await game.hold('KeyS');
  expect((await game.step(3000)).vehicles[0].speed).toBeLessThan(-0.5);
  await expect(phone.getByTitle('Gear')).toHaveText('R');
});

test('each brake, each lean and four-wheel drive has its key', async ({ game, page }) => {
  await game.open();
  await game.hold('KeyW');
  await game.step(2500);
  const controlsWith = async (...keys: string[]) => {
    await game.hold(...keys);
    return (await game.step(500)).vehicles[0].controls;
  };
  const front = await controlsWith('KeyZ', 'KeyQ', 'KeyI');
  expect(Math.min(front.brake_front, front.lean, front.lean_forward)).toBeGreaterThan(0.3);
  expect(front.brake_rear).toBe(0);
  await controlsWith('KeyW', 'KeyE', 'KeyK');
  await game.step(1500);
  const rear = await controlsWith('KeyX', 'KeyE', 'KeyK');
  expect(Math.min(rear.brake_rear, -rear.lean, -rear.lean_forward)).toBeGreaterThan(0.3);
  expect(rear.brake_front).toBe(0);

  const before = (await game.frame()).vehicles[0].four_wheel_drive;
  await page.keyboard.press('KeyG');
  expect((await game.step(20)).vehicles[0].four_wheel_drive).toBe(!before);
  await expect(page.getByRole('region', { name: 'Phone' })).toContainText(before ? '2WD' : '4WD');
});

test('a fast turn on asphalt rolls the quad, and time runs back to before it', async ({ game, page }) => {
  await game.open('world=flat&set=world.surface=asphalt');
  await game.hold('KeyW');
  await game.until((frame) => frame.phone.speed > 13, 15_000);
  // Leaning out of the turn, as a beginner does.
  await game.hold('KeyW', 'KeyA', 'KeyE');
  const crashed = await game.until((frame) => frame.rewind, 10_000);
  await game.hold();
  expect(crashed.rewind?.cause).toBe('rollover');
  await expect(page.getByRole('alert')).toHaveText('Rollover!');
  expect(crashed.vehicles[0].tilt).toBeGreaterThan(Math.PI / 2);

  const rewinding = await game.until((frame) => frame.rewind?.phase === 'rewinding', 5000);
  await expect(page.getByRole('alert')).toContainText('Rewinding');
  expect((await game.step(200)).time).toBeLessThan(rewinding.time);

  await game.until((frame) => frame.debrief, 15_000);
  await page.keyboard.press('Enter');
  const resumed = await game.until((frame) => !frame.debrief && !frame.rewind, 15_000);
  expect(resumed.time).toBeLessThan(crashed.time - 1);
  expect(resumed.vehicles[0].tilt).toBeLessThan(0.2);
  await expect(page.getByRole('alert')).toHaveCount(0);
  expect((await game.step(3000)).rewind).toBeNull();
});

test('time runs back while the rewind key is held', async ({ game, page }) => {
  await game.open();
  await game.hold('KeyW');
  const ahead = await game.step(4000);
  await game.hold('KeyR');
  const back = await game.step(1500);
  expect(back.rewind).toMatchObject({ cause: null });
  expect(back.time).toBeLessThan(ahead.time - 1);
  expect(position(back)[0]).toBeLessThan(position(ahead)[0] - 3);
  await expect(page.getByRole('alert')).toContainText('Rewinding');

  await game.hold();
  const resumed = await game.until((frame) => !frame.rewind, 5000);
  expect((await game.step(500)).time).toBeCloseTo(resumed.time + 0.5, 3);
});

test('the camera key goes through three views, and the mouse turns and zooms', async ({ game, page }) => {
  await game.open();
  const range = ({ camera }) => distance(camera.current.position, camera.focus);
  const chase = await game.step(100);
  expect(chase.camera.mode).toBe('chase');

  await page.keyboard.press('KeyC');
  const rider = await game.step(1000);
  expect(rider.camera.mode).toBe('rider');
  expect(range(rider)).toBeLessThan(range(chase) / 2);
  expect(await game.colors()).toBeGreaterThan(50);

  await page.keyboard.press('KeyC');
  const orbit = await game.step(1000);
  expect(orbit.camera.mode).toBe('orbit');
  await page.mouse.move(350, 250);
  await page.mouse.down();
  await page.mouse.move(600, 250, { steps: 3 });
  await page.mouse.up();
  const turned = await game.step(1000);
  expect(distance(turned.camera.current.position, orbit.camera.current.position)).toBeGreaterThan(2);
  await page.mouse.wheel(0, 600);
  await expect.poll(async () => range(await game.step(500))).toBeGreaterThan(1.3 * range(turned));
});

test('keys are let go with the focus, and shortcuts are left to the browser', async ({ game, page }) => {
  await game.open();
  await game.hold('KeyW');
  expect((await game.step(1000)).vehicles[0].controls.throttle).toBeGreaterThan(0.5);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  expect((await game.step(1000)).vehicles[0].controls.throttle).toBeLessThan(0.01);

  const untouched = await page.evaluate(() =>
    dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyR', ctrlKey: true, cancelable: true })),
  );
  expect(untouched).toBe(true);
  expect((await game.step(100)).rewind).toBeNull();
});
