// Measures the page on the way to the lake, and prints one JSON object. `cargo xtask bench` calls it.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { drawInFull, frame, launchOptions, openRide, root, serve, step } from '../tools/harness.mjs';
import { Rider } from '../tools/rider.mjs';
import { rigDelay } from './delay.mjs';
import { lap } from './lap.mjs';
import { throttle, workerSpeed } from './throttle.mjs';

const SLOWDOWN = 4;
/** m/s. Any faster, and a car would run into the first queue or corner. */
const PACE = 5;
const STREET_PACE = 8;
/** How long each live measurement lasts, s. */
const SPAN = 12;
/** Before it, shaders compile and the page settles on a resolution, s. */
const WARM_UP = 8;
/** Views counted at the top tier, and the ticks between them. */
const VIEWS = 4;
const BETWEEN_VIEWS = 12_000;

/** A map of a city center, which is not part of the project. Without it, its figures are left out. */
const HELSINKI = join(root, '..', 'shared', 'samples', 'osm', 'Helsinki.osm.pbf');

const server = await serve();
const browser = await chromium.launch(launchOptions);
try {
  console.log(
    JSON.stringify({
      ...(await topTier()),
      ...(await lowTier()),
      ...(await cockpit()),
      ...(await moon()),
      ...(await towns()),
      ...(await lap(browser, server.url)),
      ...(await rigDelay(browser)),
    }),
  );
} finally {
  await browser.close();
  server.stop();
}

async function open(width, height, query, url = server.url) {
  const page = await browser.newPage({ viewport: { width, height } });
  await openRide(page, `${url}?${query}`);
  return page;
}

/** The most that any of the views draws, shadow passes included. */
async function topTier() {
  console.error('Counting triangles and draw calls at the top tier');
  const page = await open(1920, 1080, 'quality=high&clock=manual');
  const rider = new Rider(page);
  const views = [await drawInFull(page)];
  while (views.length < VIEWS) {
    for (let ticks = 0; ticks < BETWEEN_VIEWS; ticks += 100) await rider.follow(await step(page, 100), PACE);
    views.push(await drawInFull(page));
  }
  await page.close();
  return {
    triangles: Math.max(...views.map((view) => view.triangles)),
    draw_calls: Math.max(...views.map((view) => view.calls)),
  };
}

async function lowTier() {
  console.error('Checking that the throttle reaches the physics worker');
  const still = await open(960, 540, 'quality=low&clock=manual&world=flat');
  const unhindered = await workerSpeed(still);
  const slowed = await throttle(browser, still, SLOWDOWN, () => workerSpeed(still));
  await still.close();

  console.error('Riding at the lowest tier, then with the CPU throttled');
  const page = await open(960, 540, 'quality=low');
  const rider = new Rider(page);
  await ride(rider, WARM_UP);
  const free = await ride(rider, SPAN);
  const width = await page.evaluate(() => document.getElementById('view').width);
  const throttled = await throttle(browser, page, SLOWDOWN, () => ride(rider, SPAN));
  const { triangles } = await page.evaluate(() => window.skidpad.stats());
  await page.close();
  return {
    low_tier_fps: round(free.fps, 1),
    low_tier_width: width,
    low_tier_triangles: triangles,
    real_time_factor: round(free.factor, 3),
    real_time_factor_throttled: round(throttled.factor, 3),
    low_tier_fps_throttled: round(throttled.fps, 1),
    measured_worker_slowdown: round(unhindered / slowed, 1),
    meters_ridden: round(free.meters + throttled.meters, 0),
  };
}

/** A car's cockpit with its mirrors, driven out of the proving ground's paddock. */
async function cockpit() {
  console.error('Driving from the cockpit');
  const top = await open(1920, 1080, 'quality=high&clock=manual&scenario=proving-ground');
  await drawInFull(top);
  await step(top, 16);
  const { triangles, calls } = await drawInFull(top);
  await top.close();

  const { fps, width } = await driveOff('proving-ground');
  return { cockpit_triangles: triangles, cockpit_draw_calls: calls, cockpit_fps: fps, cockpit_width: width };
}

/** Frames a second at the lowest tier while driving straight ahead, and the width that the picture settles on. */
async function driveOff(scenario, url) {
  const page = await open(960, 540, `quality=low&scenario=${scenario}`, url);
  await page.waitForTimeout(1000 * WARM_UP);
  const { fps, meters } = await ride(new Rider(page), SPAN, STREET_PACE);
  if (meters < SPAN) throw new Error(`the vehicle drove only ${meters} m in ${scenario}`);
  const width = await page.evaluate(() => document.getElementById('view').width);
  await page.close();
  return { fps: round(fps, 1), width };
}

/** Both rovers: the most that any of three places draws, and the frame rate while driving off the landing site. */
async function moon() {
  console.error('Driving on the Moon');
  const views = [];
  for (const place of ['base', 'rocks', 'crater']) {
    const top = await open(1920, 1080, `quality=high&clock=manual&scenario=moon&set=start.at=${place}`);
    await drawInFull(top);
    await step(top, 16);
    views.push(await drawInFull(top));
    await top.close();
  }
  const { fps, width } = await driveOff('moon');
  const [triangles, calls] = ['triangles', 'calls'].map((key) => Math.max(...views.map((view) => view[key])));
  return { moon_triangles: triangles, moon_draw_calls: calls, moon_fps: fps, moon_width: width };
}

async function towns() {
  console.error('Driving in town');
  const places = ['center', 'square', 'quay'].map((place) => `&set=start.at=${place}`);
  const figures = await town('town', 'town', places, server.url);
  if (!existsSync(HELSINKI)) return figures;
  const city = await serve('--world', HELSINKI);
  try {
    return { ...figures, ...(await town('helsinki', 'roam', [''], city.url)) };
  } finally {
    city.stop();
  }
}

/** With its traffic: the most that any start draws from any camera, and the frame rate while driving off. */
async function town(name, scenario, starts, url) {
  const views = [];
  for (const start of starts) {
    const top = await open(1920, 1080, `quality=high&clock=manual&scenario=${scenario}${start}`, url);
    for (const _ of ['first', 'second']) {
      await step(top, 16);
      views.push(await drawInFull(top));
      await top.keyboard.press('KeyC');
    }
    await top.close();
  }
  const { fps, width } = await driveOff(scenario, url);
  const [triangles, calls] = ['triangles', 'calls'].map((key) => Math.max(...views.map((view) => view[key])));
  return {
    [`${name}_triangles`]: triangles,
    [`${name}_draw_calls`]: calls,
    [`${name}_fps`]: fps,
    [`${name}_width`]: width,
  };
}

async function ride(rider, seconds, pace = PACE) {
  const { page } = rider;
  // A step of no ticks fetches the worker's own count, where the last frame might be an old one.
  const read = () =>
    page.evaluate(async () => {
      const { tick, camera } = await window.skidpad.step(0);
      const simulated = tick / window.skidpad.scene().tick_rate;
      return { simulated, at: camera.focus, frames: window.skidpad.stats().frames, clock: performance.now() / 1000 };
    });
  const first = await read();
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; ) {
    await rider.follow(await frame(page), pace);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  const last = await read();
  const elapsed = last.clock - first.clock;
  return {
    fps: (last.frames - first.frames) / elapsed,
    factor: (last.simulated - first.simulated) / elapsed,
    meters: Math.hypot(last.at[0] - first.at[0], last.at[1] - first.at[1]),
  };
}

function round(value, digits) {
  return Number(value.toFixed(digits));
}
