// An empty project outside the checkout, with the archive that `npm pack` makes installed in it.

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';

import { ROOT } from '../../scripts/rust.js';
import { scratch } from './native.js';

export const project = scratch();
export const run = (command, args, cwd = project) => execFileSync(command, args, { cwd, encoding: 'utf8' });
export const write = (name, text) => writeFileSync(path.join(project, name), text);

export function install() {
  const [{ filename }] = JSON.parse(run('npm', ['pack', '--json', '--pack-destination', project], ROOT));
  write('package.json', '{ "private": true, "type": "module" }');
  const three = path.join(ROOT, 'node_modules/three');
  run('npm', ['install', '--offline', '--install-links', '--ignore-scripts', '--no-audit', filename, three]);
}

const imports = {
  frostline: './node_modules/frostline/dist/index.js',
  'frostline/hex-world': './node_modules/frostline/dist/hex-world/index.js',
  'frostline/three': './node_modules/frostline/dist/three/index.js',
  three: './node_modules/three/build/three.module.js',
};

/** A page that runs a script, with no bundler if `isPlain`. */
export function pageOf(script, isPlain) {
  const map = isPlain ? `<script type="importmap">${JSON.stringify({ imports })}</script>` : '';
  return `<!doctype html><link rel="icon" href="data:,">${map}<script type="module" src="${script}"></script>`;
}

/** The bytes of frostline that a page has fetched, under gzip. */
export async function downloadOf(page) {
  const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const files = urls.filter((url) => url.includes('/frostline/')).map((url) => path.join(project, new URL(url).pathname));
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
}
