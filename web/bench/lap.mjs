// Whether the page's memory grows over the 40 km of `highway`, and how long its thread stalls as the land streams in.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { binary, drawInFull, openRide, step } from '../tools/harness.mjs';

/** x, y and yaw, once a minute of a careful lap. */
function stops() {
  const folder = mkdtempSync(join(tmpdir(), 'skidpad-'));
  const log = join(folder, 'lap.csv');
  const lap = 'run free --world highway --vehicle sedan --driver careful --duration 2400 --rate 1 --out';
  execFileSync(binary, [...lap.split(' '), log], { stdio: 'ignore' });
  const [header, ...rows] = readFileSync(log, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  rmSync(folder, { recursive: true });
  return rows.filter((_, i) => i % 60 === 0).map((row) => ['x', 'y', 'yaw'].map((it) => +row[header.indexOf(it)]));
}

/** Of the page with its workers, and of what it has given to WebGL, MB. Linux only. */
async function resident(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  const kibibytes = ({ id }) => +readFileSync(`/proc/${id}/status`, 'utf8').match(/RssAnon:\s*(\d+)/)[1];
  const own = processInfo.filter(({ type }) => type === 'renderer' || type === 'GPU');
  return (1024 * own.reduce((sum, it) => sum + kibibytes(it), 0)) / 1e6;
}

/** The most memory in a second lap over that in the first. Within one lap it goes by the scenery. */
async function growth(browser, url) {
  const page = await browser.newPage({ viewport: { width: 320, height: 180 } });
  await openRide(page, `${url}?quality=low&clock=manual&scenario=highway`);
  const [places, sizes] = [stops(), []];
  for (const at of [...places, ...places]) {
    await page.evaluate((at) => window.skidpad.send({ type: 'place', vehicle: null, at }), [...at, 0]);
    const { camera } = await step(page, 100);
    if (Math.hypot(camera.focus[0] - at[0], camera.focus[1] - at[1]) > 20) throw new Error(`it is not at ${at}`);
    await drawInFull(page);
    await page.requestGC();
    sizes.push(await resident(browser));
  }
  await page.close();
  const [first, second] = [sizes.slice(0, sizes.length / 2), sizes.slice(sizes.length / 2)].map((it) =>
    Math.max(...it),
  );
  return { lap_memory: Math.round(second), lap_growth: (100 * (second - first)) / first };
}

/** The longest task on the page's thread in 15 s flat out, ms. Browsers report none under 50. */
async function stall(browser, url) {
  const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
  await openRide(page, `${url}?quality=low&scenario=highway`);
  await page.keyboard.down('w');
  await page.waitForTimeout(5000);
  const longest = await page.evaluate(async () => {
    const tasks = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: 'longtask' });
    await new Promise((resolve) => setTimeout(resolve, 15_000));
    return Math.max(0, ...tasks.map(({ duration }) => duration));
  });
  await page.close();
  return longest;
}

export async function lap(browser, url) {
  console.error('Driving the highway');
  return { lap_stall: await stall(browser, url), ...(existsSync('/proc/self') && (await growth(browser, url))) };
}
