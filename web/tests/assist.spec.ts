import { expect, type Page } from '@playwright/test';
import { test } from './game';

/** A straight with a limit of 80 km/h, and a sharp bend after 500 m. */
const ROAD = `world.road=[{ class = "country", limit = "80 km/h", radius = 30, points = [[-50, 0], [500, 0], [500, 300]] }]`;
const on = (...set: string[]) =>
  `scenario=free&world=flat&${[ROAD, 'start.y=-1.7', ...set].map((it) => `set=${encodeURIComponent(it)}`).join('&')}`;

/** Plugs in a pad with its trigger pulled, which notes the effects that it is asked to play. */
function plugIn(page: Page) {
  return page.evaluate(() => {
    const played = [];
    const vibrationActuator = {
      playEffect: async (_, effect) => played.push(effect),
      reset: async () => played.push('still'),
    };
    const buttons = Array.from({ length: 17 }, (_, index) => ({ value: index === 7 ? 0.25 : 0 }));
    navigator.getGamepads = () => [
      { index: 0, connected: true, mapping: 'standard', buttons, axes: [], vibrationActuator },
    ];
    Object.assign(window, { played });
  });
}

test.use({ locale: 'de-DE' });

test('keys set the cruise control, look-ahead is switched on, and it eases off for the bend', async ({
  game,
  page,
}) => {
  await game.open(on('vehicle=sedan', 'start.x=0', 'start.speed=70 km/h'));
  const panel = page.getByRole('region', { name: 'Driver assistance' });
  await game.step(100);
  await expect(panel.getByRole('img', { name: 'Speed limit 80' })).toBeVisible();
  await page.keyboard.press('KeyY');
  await page.keyboard.press('Equal');
  await page.keyboard.press('Digit0');
  expect((await game.step(5000)).vehicles[0].speed * 3.6).toBeCloseTo(75, -0.3);
  await expect(panel).toContainText('75Cruising');
  await expect(panel).toContainText('2.4 s');

  await page.keyboard.press('KeyV');
  await page.getByRole('button', { name: 'Look-ahead' }).click();
  const frame = await game.until((frame) => frame.vehicles[0].dash.ahead?.prompt, 15_000);
  expect(frame.vehicles[0].dash.ahead.prompt.reason).toBe('bend');
  await expect(panel).toContainText('Easing off');
  await page.keyboard.down('Space');
  await game.step(100);
  await expect(panel.getByRole('button', { name: 'Cruise' })).toHaveCount(1);
});

test('V2V warns of hard braking that the cars ahead hide', async ({ game, page }) => {
  const world = 'world.road=[{ class = "country", limit = "90 km/h", points = [[-50, 0], [900, 0]] }]';
  const start = 'world.start={ at = [0, -1.7], heading = 0, lane = "driving" }';
  const set = [world, start, 'hazard.leader.when.after=1'].map((it) => `set=${encodeURIComponent(it)}`);
  await game.open(`scenario=platoon&world=flat&${set.join('&')}`);
  await game.until((frame) => frame.vehicles[0].dash.ahead?.warning, 4000);
  await expect(page.locator('.assist-warning')).toContainText('Hard braking ahead');
  await expect(page.locator('.assist-warning')).toContainText('Heard by radio');
});

test('a motorcyclist sees the curve warning, and the pad rumbles until a pause', async ({ game, page }) => {
  await game.open(on('vehicle=motorcycle', 'start.x=340', 'start.speed=78 km/h', 'vehicle.assist.speed_alert=false'));
  await plugIn(page);
  await game.step(100);
  expect(await page.evaluate(() => window.played)).toEqual([]);
  await game.until((frame) => frame.vehicles[0].dash.ahead?.warning, 6000);
  await expect(page.getByRole('alert')).toHaveText('Bend ahead');
  const [effect] = await page.evaluate(() => window.played);
  expect(Math.min(effect.strongMagnitude, effect.weakMagnitude, effect.rightTrigger)).toBeGreaterThan(0.3);
  await page.keyboard.press('KeyP');
  await game.step(10);
  expect(await page.evaluate(() => window.played.at(-1))).toBe('still');
});
