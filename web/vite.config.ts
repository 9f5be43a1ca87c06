import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses, so that the site works from any folder of any static host.
  base: './',
  worker: { format: 'es' },
  build: { target: 'es2022', chunkSizeWarningLimit: 1000 },
  server: { host: '127.0.0.1' },
});
