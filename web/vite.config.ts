import { statSync } from 'node:fs';
import { defineConfig } from 'vite';
import { offline } from './tools/offline.ts';

const wasm = statSync(new URL('src/generated/wasm/skidpad_bg.bin', import.meta.url), { throwIfNoEntry: false });

export default defineConfig({
  // Relative addresses, so that the site works from any folder of any static host.
  base: './',
  // Content-Length counts compressed bytes, or is absent, so it cannot drive a progress bar.
  define: { __WASM_BYTES__: wasm?.size ?? 0 },
  plugins: [offline()],
  // The single file needs each worker to be one plain script that it can tell by name, and no module to be preloaded.
  worker: { format: 'iife', rolldownOptions: { output: { entryFileNames: 'assets/[name]-[hash].worker.js' } } },
  build: { target: 'es2022', chunkSizeWarningLimit: 1200, modulePreload: false },
  server: { host: '127.0.0.1' },
});
