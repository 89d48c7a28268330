// Compiles the Rust into `dist/wasm`: for each build, wasm-bindgen's JavaScript and types, and the bytes as a module.
//
// The bytes are text in a module, and not a .wasm file. So the drop-in needs no `await`, and Node, a plain
// browser and every bundler load them in the same way. `decode` in src/engine.ts describes the text.

import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';

import { minifySync } from 'vite';

import { FEATURES, ROOT, TARGET, TARGET_DIR, cargo, ensureRust, tool } from './rust.js';

/** @param {Uint8Array} bytes */
function encode(bytes) {
  const counts = new Array(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const table = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const ranks = counts.map((_, byte) => table.indexOf(byte));
  return [...table, ...bytes.map((byte) => ranks[byte])].map((number) => String.fromCharCode(number + 35)).join('');
}

ensureRust();
const bindgen = tool('bindgen');
const out = path.join(ROOT, 'dist', 'wasm');
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(FEATURES);
for (const name of names) {
  cargo('build', '--locked', '--release', '--target', TARGET, '--features', FEATURES[name]);
  execFileSync(bindgen, [path.join(TARGET_DIR, TARGET, 'release', 'frostline_web.wasm'), out, name]);
  const glue = path.join(out, `${name}.js`);
  writeFileSync(glue, minifySync(glue, readFileSync(glue, 'utf8')).code);
  const wasm = path.join(out, `${name}_bg.wasm`);
  const text = encode(readFileSync(wasm));
  writeFileSync(path.join(out, `${name}-bytes.js`), `export default ${JSON.stringify(text)};\n`);
  writeFileSync(path.join(out, `${name}-bytes.d.ts`), 'declare const text: string;\nexport default text;\n');
  rmSync(wasm);
  rmSync(`${wasm}.d.ts`);
}
// npm packs only what lies in this folder.
for (const name of ['LICENSE-APACHE', 'LICENSE-MIT']) copyFileSync(path.join(ROOT, '..', '..', name), path.join(ROOT, name));
