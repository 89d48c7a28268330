// Lints each of the three builds, and the native tools.
//
// `cargo clippy` would check every dependency again, which takes minutes. With clippy as the compiler of this
// workspace alone, cargo uses the dependencies that the build has compiled.

import { FEATURES, TARGET, cargo, ensureRust } from './rust.js';

ensureRust();
process.env.RUSTC_WORKSPACE_WRAPPER = 'clippy-driver';
for (const features of Object.values(FEATURES)) {
  // An unoptimised rlib, because nothing runs it.
  const build = ['--release', '--target', TARGET, '--features', features, '--lib', '--crate-type', 'rlib'];
  cargo('rustc', '--locked', ...build, '--', '-Copt-level=0', '-D', 'warnings');
}
for (const name of ['bindgen', 'glsl', 'lzma', 'peer']) {
  cargo('rustc', '--locked', '--package', 'frostline-web-tools', '--bin', name, '--', '-D', 'warnings');
}
