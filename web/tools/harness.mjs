// Starts the server and the browser for the tests, the benchmark and the screenshots.

import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const binary =
  process.env.SKIDPAD_BIN ?? join(root, 'target', 'release', process.platform === 'win32' ? 'skidpad.exe' : 'skidpad');

/** The first of these programs that is on the path. */
export function onPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

/** Software WebGL, so that every machine draws alike. With no browser on the path, Playwright uses its own. */
export const launchOptions = {
  executablePath:
    process.env.SKIDPAD_BROWSER || onPath('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'),
  args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-background-networking'],
};

/** All but WebGL is painted directly, which costs a fraction of painting it through an emulated GPU. */
export const testLaunchOptions = {
  ...launchOptions,
  args: [
    ...launchOptions.args,
    '--disable-gpu-compositing',
    '--disable-gpu-rasterization',
    '--disable-accelerated-2d-canvas',
  ],
};

export const serve = (...args) => start('drive', ...args);

/** Runs a `skidpad` command that serves the page, on a free port unless `args` name one. */
export function start(...args) {
  const server = spawn(binary, [...args, '--no-open', ...(args.includes('--port') ? [] : ['--port', '0'])]);
  const ended = new Promise((resolve) => server.on('close', resolve));
  const stop = () => server.kill() && ended;
  process.once('exit', stop);
  return new Promise((resolve, reject) => {
    let output = '';
    const listen = (chunk) => {
      output += chunk;
      const url = output.match(/https?:\/\/[\w.]+:\d+\//)?.[0];
      if (url) resolve({ url, stop, printed });
    };
    /** Waits for the first text that matches. */
    const printed = async (pattern) => {
      while (!pattern.test(output)) await new Promise((resolve) => setTimeout(resolve, 20));
      return output.match(pattern)[0];
    };
    server.stdout.on('data', listen);
    server.stderr.on('data', listen);
    server.on('error', (error) => reject(new Error(`${error.message}. Build skidpad, or name it in SKIDPAD_BIN.`)));
    server.on('exit', (status) => reject(new Error(`skidpad drive ended with status ${status}: ${output}`)));
  });
}

/** Waits until the page has loaded its ride, or has given up. */
export function loaded(page) {
  return page.waitForFunction(() => window.skidpad?.idle(), null, { polling: 50, timeout: 120_000 });
}

/** Opens a ride, and fails in the page's own words if it does not start. */
export async function openRide(page, url) {
  await page.goto(url);
  await loaded(page);
  if (!(await frame(page))) throw new Error(await page.getByRole('alertdialog').innerText());
}

export async function frame(page) {
  return JSON.parse(await page.evaluate(() => JSON.stringify(window.skidpad.frame() ?? null)));
}

/** Advances a page that was opened with `clock=manual`, and returns the frame. */
export async function step(page, ticks) {
  // As text, which crosses several times faster than Playwright's own encoding.
  return JSON.parse(
    await page.evaluate(async (ticks) => JSON.stringify((await window.skidpad.step(ticks)) ?? null), ticks),
  );
}

/** Draws the present frame once all of its tiles have come, and returns what the drawing cost. */
export function drawInFull(page) {
  return page.evaluate(async () => {
    const { draw, stats } = window.skidpad;
    for (draw(); stats().pending_tiles > 0; draw()) {
      while (stats().pending_tiles > 0) await new Promise((resolve) => setTimeout(resolve, 50));
    }
    return stats();
  });
}
