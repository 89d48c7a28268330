// Lints each of the three builds, and the native tools.

import { FEATURES, TARGET, cargo, ensureRust } from './rust.js';

ensureRust();
for (const features of Object.values(FEATURES)) {
  // As a release, so that it finds the macros and build scripts that the build has compiled.
  cargo('clippy', '--locked', '--release', '--target', TARGET, '--features', features, '--', '-D', 'warnings');
}
cargo('clippy', '--locked', '--package', 'frostline-web-tools', '--', '-D', 'warnings');
