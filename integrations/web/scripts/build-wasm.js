// Compiles the Rust into `dist/wasm`: for each build, wasm-bindgen's JavaScript and types, and the bytes as a module.
//
// The bytes are text in a module, and not a .wasm file. So the drop-in needs no `await`, and Node, a plain
// browser and every bundler load them in the same way. They are compressed with LZMA, because gzip alone would leave
// the download half as large again. `decode` in src/engine.ts reads them.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';

import { build, minifySync } from 'vite';

import { FEATURES, ROOT, TARGET, TARGET_DIR, cargo, ensureRust, tool } from './rust.js';
import { join, split } from './streams.js';

ensureRust();
const [bindgen, glsl, lzma] = ['bindgen', 'glsl', 'lzma'].map(tool);
const out = path.join(ROOT, 'dist', 'wasm');

/** @param {string} name @param {Uint8Array | string} input */
function writePacked(name, input) {
  const text = execFileSync(lzma, { input, maxBuffer: Infinity }).toString('base64');
  writeFileSync(path.join(out, `${name}.js`), `export default ${JSON.stringify(text)};\n`);
  writeFileSync(path.join(out, `${name}.d.ts`), 'declare const text: string;\nexport default text;\n');
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(FEATURES);
for (const name of names) {
  cargo('build', '--locked', '--release', '--target', TARGET, '--features', FEATURES[name]);
  execFileSync(bindgen, [path.join(TARGET_DIR, TARGET, 'release', 'frostline_web.wasm'), out, name]);
  const glue = path.join(out, `${name}.js`);
  writeFileSync(glue, minifySync(glue, readFileSync(glue, 'utf8')).code);
  const wasm = path.join(out, `${name}_bg.wasm`);
  const streams = split(readFileSync(wasm));
  assert.ok(readFileSync(wasm).equals(join(streams)), 'streams.js does not give the WebAssembly back');
  writePacked(`${name}-bytes`, streams);
  rmSync(wasm);
  rmSync(`${wasm}.d.ts`);
}
writePacked('glsl', execFileSync(glsl, { encoding: 'utf8' }).replace(/^ +/gm, ''));
// The decompressor is copied in, so that an import map needs no entry for it.
const lib = { entry: path.join(ROOT, 'scripts/unpack.js'), formats: ['es'] };
const [{ output }] = await build({ configFile: false, logLevel: 'error', build: { lib, write: false } });
const licence = readFileSync(path.join(ROOT, 'node_modules/lzma1/LICENSE'), 'utf8');
writeFileSync(path.join(out, 'unpack.js'), `/*! lzma1. ${licence}*/\n${minifySync('unpack.js', output[0].code).code}`);
writeFileSync(path.join(out, 'unpack.d.ts'), ['decompress(text: string)', 'join(bytes: Uint8Array)'].map((call) => `export function ${call}: Uint8Array<ArrayBuffer>;\n`).join(''));
// npm packs only what lies in this folder.
for (const name of ['LICENSE-APACHE', 'LICENSE-MIT']) copyFileSync(path.join(ROOT, '..', '..', name), path.join(ROOT, name));
