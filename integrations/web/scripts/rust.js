// Finds a Rust that can build for the web, and installs what is missing where it can.

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const TARGET = 'wasm32-unknown-unknown';
export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const TARGET_DIR = path.resolve(process.env.CARGO_TARGET_DIR ?? path.join(ROOT, 'target'));

/** The three builds, and the feature that makes each. */
export const FEATURES = { cpu: '', gpu: 'gpu', terrain: 'terrain' };

const CONDA_RUST = path.join(TARGET_DIR, 'wasm-toolchain');

/** @param {string} command @param {string[]} args */
function succeeds(command, args) {
  return spawnSync(command, args, { stdio: 'inherit', timeout: 600_000 }).status === 0;
}

function hasTarget() {
  const asked = spawnSync('rustc', ['--print', 'target-libdir', '--target', TARGET], { encoding: 'utf8' });
  return asked.status === 0 && existsSync(asked.stdout.trim());
}

/** Puts a suitable Rust on the PATH, or ends the process with what to do. */
export function ensureRust() {
  // A shell that was open while Rust was installed does not have it on its PATH yet.
  const folders = [path.join(CONDA_RUST, 'bin'), process.env.PATH, path.join(homedir(), '.cargo', 'bin')];
  process.env.PATH = folders.join(path.delimiter);
  const conda = ['create', '-qy', '-p', CONDA_RUST, '-c', 'conda-forge', 'rust=1.96', `rust-std-${TARGET}=1.96`];
  if (!hasTarget() && !succeeds('rustup', ['target', 'add', TARGET]) && !succeeds('micromamba', conda)) {
    console.error(`This build needs Rust. Install it from https://rustup.rs, then run: rustup target add ${TARGET}`);
    process.exit(1);
  }
}

/** @param {string[]} args */
export function cargo(...args) {
  execFileSync('cargo', args, { cwd: ROOT, stdio: 'inherit' });
}

/** Builds one of the programs in `tools`, and returns its path. @param {string} name */
export function tool(name) {
  cargo('build', '--locked', '--package', 'frostline-web-tools', '--bin', name);
  return path.join(TARGET_DIR, 'debug', name);
}
