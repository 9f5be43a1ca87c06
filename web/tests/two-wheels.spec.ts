// The motorcycle and the dirt bike, ridden with keys and a pad.

import { expect } from '@playwright/test';
import type { Frame } from '../src/generated/types/Frame';
import { loaded } from '../tools/harness.mjs';
import { GLANCE, LapDriver } from '../tools/lap.mjs';
import { button } from './classroom';
import { setPad, test } from './game';

const bike = (frame: Frame) => frame.vehicles[0];

test('keys ride the motorcycle a lap of the proving ground, from a stop to a stop', async ({ game, page }) => {
  test.slow();
  await game.open();
  await page.keyboard.press('Escape');
  await button(page, 'Ride a motorcycle').click();
  await loaded(page);
  expect(await game.scene()).toMatchObject({ world: 'proving-ground', vehicles: [{ title: 'Motorcycle' }] });
  await page.keyboard.press('Escape');
  await button(page, 'Set-up').click();
  await button(page, 'Handling loop').click();
  let frame = await game.step(1000);
  expect(frame.phone.speed).toBeLessThan(0.1);
  await expect(page.getByRole('region', { name: 'Lean' })).toContainText('Foot down');
  await expect(page.locator('.lamps li')).toHaveText(['ABS', 'TC', 'Airbag']);
  await expect(page.getByRole('region', { name: /^(Balance|Phone)$/ })).toHaveCount(0);

  // Laying the HUD out at every glance takes longer than the ride.
  await page.addStyleTag({ content: '.hud { display: none }' });
  const driver = new LapDriver(true);
  const leans = [];
  for (; driver.share < 1; frame = await game.step(GLANCE)) {
    if (frame.rewind || frame.time > 150) throw new Error(`${frame.rewind?.cause} at ${driver.share} of the lap`);
    leans.push(bike(frame).lean);
    await game.hold(...driver.keys(frame));
  }
  expect(driver.worst.offset).toBeLessThan(driver.width / 2 - 1);
  expect(driver.worst.speed).toBeGreaterThan(35);
  expect(Math.min(Math.max(...leans), -Math.min(...leans))).toBeGreaterThan(0.5);

  await game.hold('KeyS');
  await game.until(({ phone }) => phone.speed < 0.2, 15_000);
  await game.hold();
  frame = await game.step(2000);
  expect(frame).toMatchObject({ rewind: null, debrief: null, journal: [] });
  expect(frame.phone.speed).toBeLessThan(0.1);
  expect(bike(frame).tilt).toBeLessThan(0.2);
  expect(bike(frame).feet).not.toEqual([]);
});

test('five badges unlock the dirt bike, which keys ride through the valley, into a fall and on', async ({
  game,
  page,
}) => {
  const passed = { title: 'Passed', attempts: 1, passes: 1, best_stars: 3 };
  const earn = async (...names: string[]) => {
    const visit = { id: names[0], date: '2026-05-04', lessons: Object.fromEntries(names.map((it) => [it, passed])) };
    const riders = [{ id: 'ana', name: 'Ana', visits: [visit] }];
    await game.drop({ 'ana.json': JSON.stringify({ kind: 'progress', version: 1, riders }) });
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /^Ana.*Attempts/ })
      .click();
    await button(page, 'Ride').click();
  };
  const card = page.getByRole('group', { name: 'Vehicle' }).getByRole('button', { name: /^Dirt bike/ });
  await game.open('');
  await earn('lake', 'truck-bed', 'wildlife', 'pavement');
  await expect(card).toBeDisabled();
  await expect(card).toContainText('Badges still to earn: 1');
  await earn('race');
  await card.click();
  await loaded(page);
  expect(await game.scene()).toMatchObject({ world: 'valley', vehicles: [{ title: 'Dirt bike' }] });

  const ride = (frame: Frame) => game.follow(frame, 6);
  await game.until(({ lesson }) => lesson && lesson.time > 8, 40_000, ride);
  expect(await game.scene()).toMatchObject({ vehicles: [{ title: 'Dirt bike' }] });
  expect((await game.frame()).lesson).toMatchObject({ state: 'riding', crashes: 0 });

  await game.hold('KeyA');
  await game.until((frame) => bike(frame).lean > 0.3, 3000);
  await game.hold('KeyA', 'KeyZ', 'KeyX');
  expect((await game.until(({ rewind }) => rewind, 5000)).rewind?.cause).toBe('fall');
  await game.hold();
  const { debrief } = await game.until(({ debrief }) => debrief && !debrief.findings.is_working, 30_000);
  await expect(page.getByRole('dialog', { name: 'What happened' })).toContainText(
    debrief?.findings.sentences[0] ?? '?',
  );
  expect(await game.colors()).toBeGreaterThan(50);
  await page.keyboard.press('Enter');
  expect(bike(await game.until(({ debrief, rewind }) => !debrief && !rewind, 5000)).tilt).toBeLessThan(0.6);
});

test('a saddle has its own keys, and a stick asks for a lean or pushes the bars', async ({ game, page }) => {
  const FAST = 'world=flat&vehicle=motorcycle&set=start.speed=25';
  await game.open(FAST);
  const { gear } = bike(await game.step(500));
  await page.keyboard.press('KeyQ');
  await game.hold('KeyJ', 'KeyX');
  const { controls, ...rest } = bike(await game.step(600));
  expect(rest).toMatchObject({ gear: gear - 1, dash: { manual: true } });
  expect(Math.min(controls.lean, controls.brake_rear)).toBeGreaterThan(0.1);
  expect(controls.brake_front).toBe(0);
  await game.hold();
  await page.keyboard.press('KeyH');
  await expect(button(page, /^Front brake, Key/)).toHaveText('Z');
  await expect(button(page, /^(2WD|Handbrake|Passenger)/)).toHaveCount(0);

  const leanFromStickLeft = async () => {
    await game.open(FAST);
    await setPad(page, { axes: { 0: -0.5 } });
    return bike(await game.step(1200)).lean;
  };
  expect(await leanFromStickLeft()).toBeGreaterThan(0.1);
  await page.keyboard.press('Escape');
  await button(page, 'Settings').click();
  await button(page, 'Pushes the bars').click();
  // Counter-steering.
  expect(await leanFromStickLeft()).toBeLessThan(-0.1);
});
