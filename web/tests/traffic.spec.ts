// Traffic as a person meets it: on foot at a crossing, and from behind as it brakes.

import { expect } from '@playwright/test';
import type { Frame } from '../src/generated/types/Frame';
import type { UserFrame } from '../src/generated/types/UserFrame';
import { position, test } from './game';

const speed = ({ velocity }: UserFrame) => Math.hypot(...velocity);
const place = ({ traffic }: Frame, { current }: UserFrame) => traffic.origin.map((at, axis) => at + current[axis]);

test('a person on foot steps onto a crossing, and a car stops', async ({ game, page }) => {
  // With nobody else about, only the person can be what it stops for.
  await game.open('scenario=crosswalk&set=traffic.pedestrians=0&set=traffic.bicyclists=0');
  const [x, y] = position(await game.frame());
  // The street runs east, and the near lane's traffic comes from the west.
  const isComing = (frame: Frame, user: UserFrame) => {
    const [east, north] = place(frame, user);
    return user.velocity[0] > 8 && x - east > 35 && x - east < 55 && Math.abs(north - y) < 6;
  };
  let frame = await game.frame();
  for (let second = 0; !frame.traffic.users.some((user) => isComing(frame, user)); second++) {
    expect(second, 'seconds without a car').toBeLessThan(120);
    frame = await game.step(1000);
  }
  const car = frame.traffic.users
    .filter((user) => isComing(frame, user))
    .sort((a, b) => b.current[0] - a.current[0])[0];
  const now = (frame: Frame) => frame.traffic.users.find(({ id }) => id === car.id) as UserFrame;

  await page.keyboard.down('KeyW');
  await game.until((frame) => position(frame)[1] > y + 3, 4000);
  await page.keyboard.up('KeyW');
  let hardest = 0;
  const stopped = await game.until(
    (frame) => speed(now(frame)) < 0.1,
    15_000,
    (frame) => {
      hardest = Math.max(hardest, now(frame).brake);
    },
  );
  const gap = x - place(stopped, now(stopped))[0] - car.size[0] / 2;
  expect(gap, 'meters from its nose to the person').toBeGreaterThan(1);
  expect(gap).toBeLessThan(10);
  expect(hardest, 'its brake lights').toBeGreaterThan(0.1);
  expect(await game.colors()).toBeGreaterThan(100);

  await page.keyboard.down('KeyW');
  const across = await game.until((frame) => frame.lesson?.state === 'passed', 12_000);
  expect(across.traffic.users.filter((user) => user.is_hit)).toEqual([]);
  await game.until((frame) => speed(now(frame)) > 3, 10_000);
});
