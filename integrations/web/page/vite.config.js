import { defineConfig } from 'vite';

import { earth } from './earth-plugin.js';

export default defineConfig({
  base: './',
  plugins: [earth()],
  worker: { format: 'es' },
  // The large chunks are WebAssembly, and the largest is fetched only to read a heightmap.
  build: { target: 'es2022', chunkSizeWarningLimit: 4000 },
});
