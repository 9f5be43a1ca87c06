import { expect } from '@playwright/test';
import { test as base, setPad } from './game';
import { Headset } from './headset';

const test = base.extend<{ headset: Headset }>({
  headset: async ({ page }, use) => {
    const headset = new Headset(page);
    await headset.plugIn();
    await use(headset);
  },
});
test.use({ viewport: { width: 640, height: 360 } });

const brightness = ([red, green, blue]: number[]) => (red + green + blue) / 3;
const prefer = (page, choices: object) =>
  page.addInitScript((choices) => localStorage.setItem('skidpad.vr', JSON.stringify(choices)), choices);

test('two controllers ride the lake lesson to its end', async ({ game, page, headset }) => {
  await game.open('scenario=lake');
  await headset.enter();
  let frame = await headset.step(0);
  let steered = 0;
  for (let ticks = 0; (frame.lesson?.state ?? 'riding') === 'riding' && ticks < 240_000; ticks += 200) {
    const { target, speed } = frame.phone;
    const room = target?.kind === 'stop' ? Math.max(0, target.distance - 2) : Infinity;
    const short = Math.min(6, Math.sqrt(1.6 * room)) - speed;
    const brake = speed > 0.2 && (short < -0.5 || room === 0) ? 0.4 : 0;
    const degrees = Math.max(-35, Math.min(35, 60 * (target?.bearing ?? 0)));
    await headset.steer(degrees, Math.max(0, Math.min(0.6, 0.4 * short)), brake);
    frame = await headset.step(200);
    steered = Math.max(steered, Math.abs(frame.vehicles[0].controls.steer));
  }
  expect(frame.lesson).toMatchObject({ name: 'lake', state: 'passed', crashes: 0 });
  expect(steered).toBeGreaterThan(0.02);

  await headset.press('right', 'b-button');
  await headset.click('VR');
  await headset.click('Leave VR');
  await expect(page.locator('html.vr-worn')).toHaveCount(0);
  expect((await game.step(8)).camera.seat).toBeNull();
  expect(await game.colors()).toBeGreaterThan(300);
});

test('on a side slope the horizon stays level, until that is switched off', async ({ game, page, headset }) => {
  await prefer(page, { roll_bars: false });
  await game.open('world=flat&set=world.slope=15 deg&set=world.surface=dirt&set=start.heading=90 deg');
  await headset.enter();
  // The HUD would stand in front of it.
  await page.addStyleTag({ content: '.hud { display: none }' });
  /** Of the edge between ground and sky in the picture, in degrees. */
  const slope = async () => {
    await headset.settle();
    const at = await headset.picture();
    const edge = (x: number) => {
      for (let row = 70; row < 270; row++) if (at(0, x, row / 270)[2] < 130) return row;
      return Number.NaN;
    };
    return (Math.atan2(edge(0.25) - edge(0.75), 120) * 180) / Math.PI;
  };
  // Seen level, the hillside shows its whole slope.
  expect(Math.abs((await slope()) - 15)).toBeLessThan(1.5);

  await headset.press('right', 'b-button');
  await headset.click('VR');
  await headset.click(/^Level seat/);
  await headset.press('right', 'b-button');
  const { vehicles } = await headset.step(100);
  expect(Math.abs((await slope()) - (15 - (vehicles[0].tilt * 180) / Math.PI))).toBeLessThan(1.5);
});

test('the view narrows in a turn, and a rollover is dark but its debrief can be worked', async ({ headset, game }) => {
  await game.open('world=flat&set=world.surface=asphalt');
  await headset.enter();
  const seen = async () => {
    const at = await headset.picture();
    return { middle: brightness(at(1, 0.5, 0.4)), corner: brightness(at(1, 0.3, 0.02)), at };
  };
  const straight = await seen();
  expect(straight.corner).toBeGreaterThan(120);
  // What is near is at different places in the two eyes.
  const row = (eye: 0 | 1) => Array.from({ length: 240 }, (_, x) => brightness(straight.at(eye, x / 240, 0.3)) < 70);
  expect(row(0).indexOf(true) - row(1).indexOf(true)).toBeGreaterThan(4);

  await headset.steer(40, 0.25);
  for (let i = 0; i < 8; i++) await headset.step(500);
  const turning = await seen();
  expect((await headset.step(0)).vehicles[0].controls.steer).toBeGreaterThan(0.95);
  expect(turning.corner).toBeLessThan(30);
  expect(turning.middle).toBeGreaterThan(120);

  const until = async (done) => {
    for (let i = 0; i < 150; i++) if (done(await headset.step(200))) return;
    throw new Error(`Never: ${done}`);
  };
  await headset.steer(0, 1);
  await until((frame) => frame.phone.speed > 13);
  await headset.steer(40, 1);
  await until((frame) => frame.vehicles[0].tilt > 2 || frame.rewind?.phase === 'rewinding');
  await headset.step(150);
  expect(brightness((await headset.picture())(1, 0.5, 0.55))).toBe(0);
  await headset.steer(0);
  await until((frame) => frame.debrief);
  await headset.click('Pause');
  expect((await headset.step(8)).debrief.playback.rate).toBe(0);
  await headset.press('right', 'a-button');
  await until((frame) => !frame.debrief && !frame.rewind);
});

test('mounted bars are calibrated in the headset, and a gamepad still drives', async ({ game, page, headset }) => {
  await game.open('world=flat');
  await headset.enter();
  await headset.press('right', 'b-button');
  for (const name of ['VR', 'Mounted bars', 'Calibrate']) await headset.click(name);
  /** The left controller turns about a stem that lies along x. The right one stays put, and is the brake. */
  const turn = async (degrees: number) => {
    await page.evaluate(
      (half) => {
        quest.controllers.left.quaternion.set(Math.sin(half), 0, 0, Math.cos(half));
      },
      (degrees * Math.PI) / 360,
    );
    return (await headset.step(500)).vehicles[0].controls;
  };
  for (const [degrees, side, words] of [
    [0, 'left', 'straight'],
    [0, 'right', 'brake'],
    [25, 'left', 'fully left'],
    [-20, 'left', 'fully right'],
  ] as const) {
    await expect(page.getByRole('dialog', { name: 'Calibrate the handlebars' })).toContainText(words);
    await turn(degrees);
    await headset.press(side, 'trigger');
  }
  await headset.press('right', 'b-button');
  // Mounted bars have no dead zone.
  expect((await turn(1)).steer).toBeGreaterThan(0.01);
  expect((await turn(25)).steer).toBeCloseTo(1, 2);
  expect((await turn(-20)).steer).toBeCloseTo(-1, 2);
  await page.evaluate(() => quest.controllers.left.updateButtonValue('trigger', 1));
  expect(await turn(0)).toMatchObject({ steer: expect.closeTo(0, 2), throttle: 1 });

  await page.evaluate(() => quest.controllers.left.updateButtonValue('trigger', 0));
  await headset.step(8);
  await setPad(page, { axes: { 0: 1 } });
  expect((await turn(0)).steer).toBe(-1);
});

test('with no headset the menu says why, and offers no way in', async ({ game, page }) => {
  await game.open('world=flat');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'VR', exact: true }).click();
  await expect(page.getByRole('dialog').getByText(/No headset was found|has no WebXR/)).toBeVisible();
  await expect(page.getByRole('button', { name: 'Enter VR' })).toBeDisabled();
});
