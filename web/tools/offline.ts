// The part of the build that makes the site work offline: the link to the manifest, and the service worker.

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Plugin } from 'vite';

const WORKER = 'service-worker.js';
const source = new URL(`../src/offline/${WORKER}`, import.meta.url);

export function offline(): Plugin {
  return {
    name: 'skidpad-offline',
    apply: 'build',
    // Without credentials the request for the manifest would lack the cookie of `skidpad drive --token`.
    transformIndexHtml: () => [
      {
        tag: 'link',
        attrs: { rel: 'manifest', href: './manifest.webmanifest', crossorigin: 'use-credentials' },
        injectTo: 'head',
      },
    ],
    writeBundle({ dir = '' }, bundle) {
      const entry = Object.values(bundle).find((file) => file.type === 'chunk' && file.isEntry)?.fileName;
      const digests = Object.fromEntries(filesIn(dir).map((path) => [path, digest(readFileSync(join(dir, path)))]));
      const { 'index.html': _page, ...files } = digests;
      const site = { version: digest(JSON.stringify(digests)), entry, files };
      writeFileSync(join(dir, WORKER), `const SITE = ${JSON.stringify(site)};\n${readFileSync(source, 'utf8')}`);
    },
  };
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== WORKER)
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .sort();
}

function digest(content: string | Buffer): string {
  return `sha256-${createHash('sha256').update(content).digest('base64')}`;
}
