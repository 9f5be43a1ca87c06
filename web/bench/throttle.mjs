// Slows the browser down. Chromium's own CPU throttling reaches only the page's thread, not its workers, and so would
// leave the physics alone. Instead, the processes that run and draw the page are stopped for most of every few
// milliseconds. Windows cannot do that and gets Chromium's throttling; `workerSpeed` shows what either achieves.

import { once } from 'node:events';
import { isMainThread, Worker, workerData } from 'node:worker_threads';

/** How long the processes run at a time, ms. */
const SLICE = 2;

/** Does `work` with the browser `slowdown` times slower. */
export async function throttle(browser, page, slowdown, work) {
  const release = await (process.platform === 'win32' ? throttlePage(page, slowdown) : ration(browser, slowdown));
  try {
    return await work();
  } finally {
    await release();
  }
}

/** Rounds of arithmetic that the physics worker gets through in two seconds. */
export function workerSpeed(page) {
  const worker = page.workers().find((worker) => worker.url().includes('physics'));
  return worker.evaluate(() => {
    let rounds = 0;
    let x = 1;
    for (const end = performance.now() + 2000; performance.now() < end && x > 0; rounds++) {
      for (let i = 0; i < 10_000; i++) x = Math.sqrt(x + i);
    }
    return rounds;
  });
}

async function throttlePage(page, rate) {
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setCPUThrottlingRate', { rate });
  return () => session.send('Emulation.setCPUThrottlingRate', { rate: 1 });
}

async function ration(browser, slowdown) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => /^(renderer|gpu)$/i.test(type)).map(({ id }) => id);
  const done = new Int32Array(new SharedArrayBuffer(4));
  const ended = once(new Worker(new URL(import.meta.url), { workerData: { ids, slowdown, done } }), 'exit');
  return () => {
    Atomics.store(done, 0, 1);
    return ended;
  };
}

// On a thread of its own, which can sleep more finely than a timer.
if (!isMainThread) {
  const { ids, slowdown, done } = workerData;
  const signal = (name) => {
    for (const id of ids) {
      try {
        process.kill(id, name);
      } catch {
        // A spare renderer has ended.
      }
    }
  };
  while (Atomics.load(done, 0) === 0) {
    const started = performance.now();
    Atomics.wait(done, 0, 0, SLICE);
    signal('SIGSTOP');
    Atomics.wait(done, 0, 0, (performance.now() - started) * (slowdown - 1));
    signal('SIGCONT');
  }
}
