import { type BrowserContext, expect, type Page } from '@playwright/test';
import { RigClock } from '../src/rig/clock';
import { DelayMeter } from '../src/rig/delay';
import { drawInFull, frame, openRide, serve, step } from '../tools/harness.mjs';
import { MANUAL, test } from './game';

type Picture = number[][][];

/** Rows from the top, of red, green and blue. */
async function picture(page: Page): Promise<Picture> {
  await drawInFull(page);
  const text = await page.evaluate(() => {
    window.skidpad.draw();
    const canvas = document.querySelector('canvas');
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const { data, width, height } = copy.getImageData(0, 0, canvas.width, canvas.height);
    const pixel = (at: number) => [...data.subarray(4 * at, 4 * at + 3)];
    return JSON.stringify(
      Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => pixel(y * width + x))),
    );
  });
  return JSON.parse(text);
}

async function openWindow(context: BrowserContext, url: string, width: number, height: number): Promise<Page> {
  const page = await context.newPage();
  await page.setViewportSize({ width, height });
  await openRide(page, url);
  return page;
}

const column = (rows: Picture, x: number) => rows.map((row) => row.at(x));
const apart = (a: number[], b: number[]) => Math.hypot(...a.map((value, i) => value - b[i]));

/** The row at which a column's color changes most. */
function edge(pixels: number[][]): number {
  const steps = pixels.slice(1).map((pixel, y) => apart(pixel, pixels[y]));
  return steps.indexOf(Math.max(...steps));
}

test('three windows show one tick, and a sloping horizon runs on across their seams', async ({ context }) => {
  const sets = ['world.slope=14 deg', 'start.heading=70 deg', 'start.speed=8', 'rig.screens.roll=0.5'];
  const rig = await serve('free', '--vehicle=sedan', '--rig=motorcycle-lab', ...sets.map((set) => `--set=${set}`));
  await context.addInitScript(() => {
    window.speakers = [];
    window.AudioWorkletNode = class extends AudioWorkletNode {
      constructor(context, name, options) {
        super(context, name, options);
        window.speakers.push(...options.outputChannelCount);
      }
    };
  });
  try {
    // The side windows come one before the leading one and one after it.
    const windows: Page[] = [];
    for (const screen of ['&screen=left', '', '&screen=right'])
      windows.push(await openWindow(context, `${rig.url}?${MANUAL}${screen}`, 360, 360));
    const [, lead, right] = windows;
    // Keys work from a side window too.
    await right.keyboard.down('KeyA');
    await expect.poll(async () => (await step(lead, 50)).vehicles[0].controls.steer).toBeGreaterThan(0);

    const seams: number[][] = [];
    for (const ticks of [203, 1500]) {
      const { tick } = await step(lead, ticks);
      for (const page of windows) await expect.poll(async () => (await frame(page)).tick).toBe(tick);
      const pictures: Picture[] = [];
      for (const page of windows) pictures.push(await picture(page));
      const rows = [0, 1].map((i) => [edge(column(pictures[i], -1)), edge(column(pictures[i + 1], 0))]);
      console.log(`tick ${tick}: the horizon's rows at the seams are ${JSON.stringify(rows)}`);
      for (const [before, after] of rows) expect(Math.abs(before - after)).toBeLessThanOrEqual(1);
      seams.push(rows.flat());
    }
    // It slopes and it moves, so a window with another view or another tick would not have fitted.
    expect(Math.abs(seams[0][0] - seams[0][2])).toBeGreaterThan(20);
    expect(Math.abs(seams[0][0] - seams[1][0]) + Math.abs(seams[0][2] - seams[1][2])).toBeGreaterThan(10);

    // Only the leading window plays, and for six speakers.
    await lead.keyboard.press('KeyW');
    await expect.poll(() => lead.evaluate(() => window.skidpad.sound())).toBeGreaterThan(0);
    expect(await Promise.all(windows.map((page) => page.evaluate(() => window.speakers)))).toEqual([[], [6], []]);

    await right.keyboard.press('Delete');
    await expect(lead.getByRole('alert')).toContainText('Emergency stop');
    await lead.getByRole('button', { name: 'Arm' }).click();
    await expect(lead.getByRole('alert')).toHaveCount(0);
  } finally {
    await rig.stop();
  }
});

test('the light of two projectors adds up to that of one where they overlap', async ({ context }) => {
  // From the eye, a projector's columns are even steps in the tangent of the angle from its axis.
  const sets = ['center', 'left'].map((name) => `--set=rig.screen.${name}.projector.position=[0,0,0]`);
  const rig = await serve('free', '--rig=car-lab', '--set=rig.screens.gamma=2.4', ...sets);
  try {
    const lead = await openWindow(context, `${rig.url}?${MANUAL}`, 600, 480);
    const left = await openWindow(context, `${rig.url}?${MANUAL}&screen=left`, 600, 480);
    await lead.keyboard.press('Escape');
    for (const name of ['Rig', 'Screens', 'Even gray']) await lead.getByRole('button', { name, exact: true }).click();
    await expect.poll(async () => (await picture(left))[200][200]).toEqual([153, 153, 153]);
    const rows = [(await picture(lead))[240], (await picture(left))[240]];
    const light = (row: number[][], degrees: number) => {
      const across = Math.tan((degrees * Math.PI) / 180) / Math.tan((35 * Math.PI) / 180);
      return Math.abs(across) < 1 ? (row[Math.floor(((1 - across) * row.length) / 2)][0] / 153) ** 2.4 : 0;
    };
    for (let degrees = 20.25; degrees < 40; degrees += 0.5) {
      // Half a pixel is worth 1.3 % in the middle of the blend, and so is a step in its value.
      expect(Math.abs(light(rows[0], degrees) + light(rows[1], degrees - 60) - 1), `${degrees}°`).toBeLessThan(0.03);
    }
    expect(light(rows[0], 30)).toBeCloseTo(0.5, 1);
  } finally {
    await rig.stop();
  }
});

test('windows with clocks of their own, late frames and drift draw the same instant', () => {
  const windows = [
    { offset: 0, drift: 0 },
    { offset: -7e5, drift: 1e-4 },
    { offset: 123, drift: -1e-4 },
  ].map((it) => ({ ...it, clock: new RigClock<number>() }));
  let [worst, refresh] = [0, 1000];
  // Ten minutes, in which the drift alone comes to 60 ms.
  for (let made = 0; made < 600_000; made += 8) {
    for (const [i, { offset, drift, clock }] of windows.entries()) {
      const arrival = made + 0.2 + 5 * Math.sin(made * (i + 1.37)) ** 2;
      clock.add(made, made, offset + arrival * (1 + drift));
    }
    for (; refresh < made + 8; refresh += 1000 / 60) {
      const due = windows.map(({ offset, drift, clock }) => clock.at(offset + refresh * (1 + drift)));
      const instants = due.map(({ frame, age }) => frame + age);
      worst = Math.max(worst, Math.max(...instants) - Math.min(...instants));
    }
  }
  expect(worst).toBeLessThan(1);
});

test('an input waits for half of the time between pictures, besides their own lag', () => {
  const meter = new DelayMeter();
  for (let now = 0; now < 1000; now += 20) meter.add(now - 30, now);
  expect(meter.read()).toEqual({ mean: 40, worst: 50 });
});
