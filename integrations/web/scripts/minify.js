// Shortens the package's own JavaScript, for pages that load it with no bundler. Its top-level names stay, for stack traces.

import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

import { minifySync } from 'vite';

import { ROOT } from './rust.js';

const dist = path.join(ROOT, 'dist');
for (const name of readdirSync(dist, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.js') && !name.startsWith('wasm'))) {
  const file = path.join(dist, name);
  writeFileSync(file, minifySync(file, readFileSync(file, 'utf8'), { mangle: { toplevel: false } }).code);
}
