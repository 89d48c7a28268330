// Compiles the Rust into `dist/wasm`: for each build, wasm-bindgen's JavaScript and types, and the bytes as a module.
//
// The bytes are text in a module, and not a .wasm file. So the drop-in needs no `await`, and Node, a plain
// browser and every bundler load them in the same way. They are compressed with LZMA, because gzip alone would leave
// the download a third larger. `decode` in src/engine.ts reads them.

import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';

import { build, minifySync } from 'vite';

import { FEATURES, ROOT, TARGET, TARGET_DIR, cargo, ensureRust, tool } from './rust.js';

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
  const text = readFileSync(wasm, 'base64');
  writeFileSync(path.join(out, `${name}-bytes.js`), `export default ${JSON.stringify(text)};\n`);
  writeFileSync(path.join(out, `${name}-bytes.d.ts`), 'declare const text: string;\nexport default text;\n');
  rmSync(wasm);
  rmSync(`${wasm}.d.ts`);
}
// The decompressor is copied in, so that an import map needs no entry for it.
const lib = { entry: path.join(ROOT, 'scripts/lzma.js'), formats: ['es'] };
const [{ output }] = await build({ configFile: false, logLevel: 'error', build: { lib, write: false } });
const licence = readFileSync(path.join(ROOT, 'node_modules/lzma1/LICENSE'), 'utf8');
writeFileSync(path.join(out, 'lzma.js'), `/*! lzma1. ${licence}*/\n${minifySync('lzma.js', output[0].code).code}`);
writeFileSync(path.join(out, 'lzma.d.ts'), 'export function decompress(bytes: Uint8Array): Uint8Array<ArrayBuffer>;\n');
// npm packs only what lies in this folder.
for (const name of ['LICENSE-APACHE', 'LICENSE-MIT']) copyFileSync(path.join(ROOT, '..', '..', name), path.join(ROOT, name));
