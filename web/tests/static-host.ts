// The static site, on a plain web host that knows few media types and sends no cache headers.

import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { binary } from '../tools/harness.mjs';
import { test as base } from './game';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

export interface StaticHost {
  /** Of the site, in a sub-path. */
  url: string;
  folder: string;
  asked: string[];
  missing: string[];
  /** From then on it takes requests and never answers, as on a failing network. */
  stall(): void;
}

/** Runs `skidpad site` into the test's own folder. */
export function writeSite(...flags: string[]): string {
  const folder = base.info().outputPath('site');
  execFileSync(binary, ['site', folder, ...flags], { stdio: 'pipe' });
  return folder;
}

export const test = base.extend<{ host: StaticHost }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const folder = writeSite();
    const asked: string[] = [];
    const missing: string[] = [];
    let isStalled = false;
    const server = createServer(async (request, response) => {
      if (isStalled) return;
      const path = request.url.split('?')[0].replace(/\/$/, '/index.html');
      asked.push(path);
      const name = path.match(/^\/class\/ride\/(.*)/)?.[1];
      const body = name && (await readFile(join(folder, name)).catch(() => undefined));
      if (!body) missing.push(path);
      response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' });
      response.end(body);
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const stall = () => {
      isStalled = true;
    };
    await use({ url: `http://127.0.0.1:${server.address().port}/class/ride/`, folder, asked, missing, stall });
    server.close();
    server.closeAllConnections();
  },
});
