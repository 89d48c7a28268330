// The native server, and scratch folders.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { ensureRust, tool } from '../../scripts/rust.js';

/** A folder that goes when the process ends. */
export function scratch() {
  const folder = mkdtempSync(path.join(tmpdir(), 'frostline-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

let server;

export function runNatively(...args) {
  if (!server) {
    ensureRust();
    server = tool('peer');
  }
  return execFileSync(server, args, { encoding: 'utf8' }).trim();
}

/** Has the server play a round, of a new game of a model or from a save. It gives the checksums and the new save. */
export function playNatively(from) {
  const file = path.join(scratch(), 'game.save');
  if (typeof from !== 'string') writeFileSync(file, from);
  const checksums = typeof from === 'string' ? runNatively('new', from, file) : runNatively('open', file);
  return { checksums, save: new Uint8Array(readFileSync(file)) };
}
