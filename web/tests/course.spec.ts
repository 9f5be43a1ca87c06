import { expect } from '@playwright/test';
import { loaded } from '../tools/harness.mjs';
import { distance, type Game, setPad, test } from './game';

/** Rolls the quad on level asphalt, and rides on until the debrief has its advice. */
async function rollOver(game: Game) {
  await game.open('world=flat&set=world.surface=asphalt');
  await game.hold('KeyW');
  await game.until((frame) => frame.phone.speed > 13, 15_000);
  await game.hold('KeyW', 'KeyA', 'KeyE');
  await game.until((frame) => frame.rewind, 10_000);
  return game.until((frame) => frame.debrief && !frame.debrief.findings.is_working, 30_000);
}

test('a new rider crashes, reads why, earns a badge, keeps it, and hands it in', async ({ game, page }) => {
  await game.open('');
  const gearUp = page.getByRole('region', { name: 'Gear up' });
  await expect(gearUp.getByRole('button', { name: 'Helmet', pressed: true })).toBeVisible();
  expect(await game.colors()).toBeGreaterThan(500);
  const carefully = (frame) => game.follow(frame, 5);

  await game.hold('KeyW');
  const { lesson } = await game.until((frame) => frame.lesson, 10_000);
  expect(lesson.name).toBe('lake');
  await expect(gearUp).toHaveCount(0);
  await expect(page.getByRole('alert')).toContainText(lesson.title);
  const texted = await game.until((frame) => frame.phone.messages.at(-1)?.age < 2, 5000, carefully);
  await expect(page.getByRole('log')).toContainText(texted.phone.messages.at(-1).text.split('{')[0]);

  const withoutBraking = ({ phone }) =>
    game.follow({ phone: { ...phone, target: { ...phone.target, kind: 'checkpoint' } } }, 11);
  await game.until((frame) => frame.rewind, 120_000, withoutBraking);
  await game.hold();
  const { debrief } = await game.until((frame) => frame.debrief && !frame.debrief.findings.is_working, 30_000);
  const card = page.getByRole('dialog', { name: 'What happened' });
  expect(debrief.findings.sentences).toHaveLength(2);
  for (const sentence of debrief.findings.sentences) await expect(card).toContainText(sentence);
  await page.keyboard.press('Enter');
  await game.until((frame) => !frame.debrief && !frame.rewind, 10_000);

  // A badge takes an attempt without a crash.
  await page.keyboard.press('KeyT');
  const ended = await game.until((frame) => frame.lesson?.state !== 'riding', 240_000, carefully);
  expect(ended.lesson).toMatchObject({ state: 'passed', crashes: 0 });
  await expect(page.getByRole('alert')).toContainText('Badge earned');
  await game.hold();

  await page.reload();
  await loaded(page);
  await expect(gearUp).toHaveCount(0);
  await expect(page.locator('.badge-row .earned')).toHaveCount(1);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toContainText('1 of 13 badges');

  await page.getByRole('button', { name: 'Riders' }).click();
  await page.getByRole('button', { name: 'Export' }).click();
  await page.keyboard.type('Wade Sands');
  const [exported] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]);
  await page.getByRole('link', { name: 'For instructors' }).click();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Add files' }).click();
  await (await chooser).setFiles(await exported.path());
  const row = page.getByRole('row', { name: /Wade Sands/ });
  await expect(row).toContainText('Badges: 1');
  await expect(row).toContainText(new RegExp(debrief.findings.cause, 'i'));
});

test('the debrief is scrubbed, orbited and closed by keys, mouse and pad, and can be turned off', async ({
  game,
  page,
}) => {
  // The keys that were held into the crash are still down, and must do nothing.
  const { debrief } = await rollOver(game);
  const playback = async () => (await game.step(20)).debrief.playback;
  expect(debrief.findings.safer_speed).toBeLessThan(debrief.findings.speed);
  expect((await playback()).rate).toBeGreaterThan(0);
  await game.hold();
  await expect(page.getByRole('button', { name: 'Ride on' })).toBeFocused();

  await page.keyboard.press('KeyP');
  expect((await playback()).rate).toBe(0);
  const slider = page.getByRole('slider');
  await slider.click();
  const middle = await playback();
  expect(middle.position).toBeCloseTo(middle.length / 2, 1);
  await game.hold('ArrowLeft');
  await expect.poll(async () => (await playback()).position).toBeLessThan(middle.position - 0.1);
  await game.hold();

  const before = await game.step(1500);
  await page.mouse.move(500, 200);
  await page.mouse.down();
  await page.mouse.move(750, 200, { steps: 2 });
  await page.mouse.up();
  const turned = await game.step(1000);
  expect(distance(turned.camera.current.position, before.camera.current.position)).toBeGreaterThan(2);
  expect(turned.debrief.playback.position).toBe(before.debrief.playback.position);

  await setPad(page, { buttons: { 0: 1 } });
  await setPad(page, {});
  const resumed = await game.until((frame) => !frame.debrief && !frame.rewind, 10_000);
  expect(resumed.vehicles[0].tilt).toBeLessThan(0.2);

  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByRole('group', { name: 'Explain each crash' }).getByRole('button', { name: 'Off' }).click();
  await page.keyboard.press('Escape');
  await game.hold('KeyW');
  await game.until((frame) => frame.phone.speed > 13, 15_000);
  await game.hold('KeyW', 'KeyA', 'KeyE');
  await game.until((frame) => frame.rewind, 10_000);
  await game.hold();
  await game.until((frame) => !frame.rewind, 15_000);
  expect((await game.frame()).debrief).toBeNull();
});

test('lessons from the menu bring their own vehicle, choice and world', async ({ game, page }) => {
  await game.open('');
  const begin = async (name: string) => {
    const { title } = (await game.scene()).lessons.find((lesson) => lesson.name === name);
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Lessons' }).click();
    await page.getByRole('button', { name: title }).click();
    await game.step(1);
    await loaded(page);
  };
  const summer = await game.scene();
  await page.keyboard.press('Digit1');
  expect((await game.step(10)).gear.helmet).toBe(false);
  await expect(page.getByRole('button', { name: 'Helmet', pressed: false })).toContainText('No helmet');

  await begin('passengers');
  const { choice } = await game.until((frame) => frame.choice, 10_000);
  expect((await game.scene()).vehicles[0].weight).toBeGreaterThan(1.3 * summer.vehicles[0].weight);
  await page.keyboard.press('Enter');
  expect((await game.step(100)).choice, 'no answer has the focus at first').not.toBeNull();
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('button', { name: choice.options[0].text })).toBeFocused();
  await page.keyboard.press('Enter');
  expect((await game.step(100)).choice).toBeNull();

  await begin('skid-recovery');
  expect((await game.scene()).landscape).not.toEqual(summer.landscape);
  expect((await game.step(100)).lesson).toMatchObject({ name: 'skid-recovery', time: expect.closeTo(0.1, 1) });
  expect(await game.colors()).toBeGreaterThan(200);
});

test("a dropped translation changes the page's words, and English fills its gaps", async ({ game, page }) => {
  await game.open();
  await game.drop({ 'sv.toml': 'kind = "text"\n[page]\nlanguage = "sv"\n[page.menu]\nresume = "<b>Fortsätt"\n' });
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: '<b>Fortsätt' })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Restart' })).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('lang', 'sv');
});
