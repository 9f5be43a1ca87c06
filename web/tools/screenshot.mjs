// Takes the manual's pictures from the real page: `node tools/screenshot.mjs [NAME...]`, where a name is `ride`,
// `debrief`, one of `ELSEWHERE` or a lesson's. Each lesson is ridden to its end with key presses, and must be passed.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { drawInFull, launchOptions, loaded, openRide, root, serve, step } from './harness.mjs';
import { GLANCE, LapDriver } from './lap.mjs';
import { Rider } from './rider.mjs';
import { carefulRoute, RouteRider, SkidRider } from './route-rider.mjs';

const past = (share) => (_, rider) => rider.share >= share;

/** Something is moving ahead, within this many meters. */
const meeting =
  (meters) =>
  ({ props, camera: { focus }, phone: { heading } }) =>
    props.some(({ current: [{ position }], velocity }) => {
      const [east, north] = [position[0] - focus[0], position[1] - focus[1]];
      const isAhead = Math.cos(Math.atan2(north, east) - heading) > 0.92;
      return isAhead && Math.hypot(...velocity) > 0.5 && Math.hypot(east, north) < meters;
    });

/** When each lesson's picture is taken. */
const LESSONS = {
  lake: past(0.83),
  'truck-bed': past(0.9),
  passengers: ({ choice }) => choice,
  'house-jump': past(0.45),
  'mountain-pass': past(0.75),
  race: past(0.15),
  'quick-stop': past(0.56),
  'side-hill': past(0.55),
  'hill-climb': ({ lesson }) => lesson.reached > 0,
  pavement: past(0.87),
  'road-crossing': meeting(16),
  wildlife: meeting(16),
  'skid-recovery': ({ lesson }) => lesson.reached > 1,
};
/** These are seen from the side, by dragging the view this many pixels. */
const TURNED = { 'truck-bed': 280, 'hill-climb': 330 };
const MOON_START = 'set=start.x=-3&set=start.y=-2.5&set=start.heading=25 deg';
const MOON_DRAG = [270, 45];
/** Between the rider's decisions. */
const TICKS = 100;
const LONGEST = 240_000;
/** These open a page of their own. The others share one ride in the valley. */
const ELSEWHERE = { start, motorcycle, viaduct, tuning, moon };

const folder = process.env.SKIDPAD_PICTURES ?? join(root, 'docs', 'images');
mkdirSync(folder, { recursive: true });
const names =
  process.argv.length > 2
    ? process.argv.slice(2)
    : ['ride', 'debrief', ...Object.keys(LESSONS), ...Object.keys(ELSEWHERE)];

const server = await serve();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 720 },
    deviceScaleFactor: 0.75,
    locale: 'en-US',
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
  });
  const inValley = names.filter((name) => !(name in ELSEWHERE));
  if (inValley.length > 0) {
    await openRide(page, `${server.url}?quality=high&clock=manual`);
    await page.keyboard.press('KeyM');
  }
  for (const name of inValley) {
    if (name === 'ride') await firstRide(page);
    else if (name === 'debrief') await crash(page);
    else await lesson(page, name);
  }
  for (const [name, take] of Object.entries(ELSEWHERE)) if (names.includes(name)) await take(page);
} finally {
  await browser.close();
  server.stop();
}

async function start(page) {
  await page.goto(server.url);
  await page
    .locator('.start nav img')
    .last()
    .evaluate((picture) => picture.decode());
  await shoot(page, 'start');
}

/** Cruise control takes the car out over the river, where it is seen from afar. */
async function viaduct(page) {
  await openRide(
    page,
    `${server.url}?quality=high&clock=manual&scenario=highway&set=start.at=viaduct&set=start.speed=25`,
  );
  await page.addStyleTag({ content: '.hud { display: none }' });
  await page.evaluate(() => window.skidpad.send({ type: 'camera', mode: 'chase' }));
  await page.keyboard.press('KeyY');
  await rideUntil(page, ({ camera }) => camera.focus[0] > 1260);
  await page.evaluate(() => {
    window.skidpad.send({ type: 'zoom', factor: 8 });
    window.skidpad.send({ type: 'orbit', yaw: 0.7, pitch: 0 });
  });
  await step(page, 500);
  await shoot(page, 'viaduct');
}

/** The four-wheeler on ground whose friction has just been lowered. */
async function tuning(page) {
  await openRide(page, `${server.url}?quality=high&clock=manual&scenario=moon`);
  await page.keyboard.press('KeyU');
  await step(page, 100);
  await page.keyboard.press('KeyV');
  await page.getByRole('button', { name: 'Tune' }).click();
  const rider = new Rider(page);
  await rider.hold('KeyW');
  await rideUntil(page, ({ time }) => time > 4);
  await page.getByRole('slider', { name: 'Friction, by slider' }).fill('0.2');
  await rideUntil(page, ({ time }) => time > 7);
  await shoot(page, 'tuning');
  await rider.hold();
}

async function firstRide(page) {
  const rider = new Rider(page);
  await rider.hold('KeyW');
  await rideUntil(page, ({ lesson }) => lesson);
  await rideUntil(
    page,
    ({ lesson }) => lesson?.time > 5,
    (frame) => rider.follow(frame, 6),
  );
  await shoot(page, 'ride');
  await rider.hold();
}

async function crash(page) {
  await begin(page, 'pavement');
  const rider = new Rider(page);
  await rideUntil(
    page,
    ({ debrief }) => debrief,
    (frame) => rider.follow(frame, 9),
  );
  await rider.hold();
  const isAtCrash = ({ debrief: { findings, playback, crash_at } }) =>
    !findings.is_working && Math.abs(playback.position - (crash_at - 0.4)) < 0.03;
  await rideUntil(page, isAtCrash);
  await shoot(page, 'debrief');
  await page.keyboard.press('Enter');
}

/** The six-wheeler drives off to the right, and is seen against the Earth. */
async function moon(page) {
  await page.addInitScript(() => localStorage.setItem('skidpad.settings', '{"version":1,"forces":false}'));
  await openRide(page, `${server.url}?quality=high&clock=manual&scenario=moon&${MOON_START}`);
  await page.addStyleTag({ content: '.hud { display: none }' });
  await new Rider(page).hold('KeyW');
  await rideUntil(page, ({ time }) => time > 4);
  await page.mouse.move(600, 300);
  await page.mouse.down();
  await page.mouse.move(600 - MOON_DRAG[0], 300 - MOON_DRAG[1]);
  await page.mouse.up();
  await page.mouse.wheel(0, 50);
  await rideUntil(page, ({ time }) => time > 4.6);
  await shoot(page, 'moon');
}

async function lesson(page, name) {
  const rider = name === 'skid-recovery' ? new SkidRider(page) : new RouteRider(page, carefulRoute(name));
  await begin(page, name);
  const isOver = ({ lesson, rewind, choice }) => !choice && (lesson.state !== 'riding' || rewind);
  const track = (frame) =>
    frame.choice ? page.getByRole('dialog').getByRole('button').last().press('Enter') : rider.track(frame);
  await rideUntil(page, (frame) => isOver(frame) || LESSONS[name](frame, rider), track);
  if (name in TURNED) {
    await drag(page, TURNED[name]);
    const { tick } = await step(page, 0);
    await rideUntil(page, (frame) => frame.tick > tick + 300, track);
  }
  await shoot(page, `lesson-${name}`);
  const { lesson, rewind } = await rideUntil(page, isOver, track);
  await rider.hold();
  const stars = lesson.stars.filter((star) => star.is_earned).length;
  console.log(`${name}: ${rewind?.cause ?? lesson.state} after ${lesson.time.toFixed(1)} s, ${stars} stars`);
  if (lesson.state !== 'passed') process.exitCode = 1;
}

/** Leaned into a turn of the handling loop. */
async function motorcycle(page) {
  const query = 'scenario=proving-ground&vehicle=motorcycle&set=start.at=handling-loop';
  await openRide(page, `${server.url}?quality=high&clock=manual&${query}`);
  const [rider, driver] = [new Rider(page), new LapDriver(true)];
  const track = (frame) => rider.hold(...driver.keys(frame));
  await rideUntil(page, ({ time, vehicles: [{ lean }] }) => time > 41 && lean > 0.6, track, GLANCE);
  await page.keyboard.press('KeyF');
  await drag(page, -170);
  await step(page, GLANCE);
  await shoot(page, 'motorcycle');
  await rider.hold();
}

async function drag(page, pixels) {
  await page.mouse.move(400, 300);
  await page.mouse.down();
  await page.mouse.move(400 + pixels, 300);
  await page.mouse.up();
}

async function begin(page, name) {
  const { title } = await page.evaluate((name) => window.skidpad.scene().lessons.find((it) => it.name === name), name);
  await page.keyboard.press('Escape');
  await page
    .getByRole('button')
    .filter({ has: page.getByText(title, { exact: true }) })
    .press('Enter');
  await step(page, 1);
  await loaded(page);
}

async function rideUntil(page, done, each, stride = TICKS) {
  // Without a GPU, painting the HUD at every step takes longer than the ride.
  const hidden = await page.addStyleTag({ content: '.hud > :not(dialog) { display: none }' });
  for (let ticks = 0; ticks < LONGEST; ticks += stride) {
    const frame = await step(page, stride);
    if (done(frame)) return hidden.evaluate((style) => style.remove()).then(() => frame);
    await each?.(frame);
  }
  throw new Error(`The ride never came to ${done}`);
}

async function shoot(page, name) {
  await drawInFull(page);
  await page.screenshot({ path: join(folder, `${name}.jpg`), quality: 70, timeout: 120_000 });
}
