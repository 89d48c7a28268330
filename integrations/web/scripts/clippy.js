// Lints each of the three builds, and the native tools.

import { FEATURES, TARGET, cargo, ensureRust } from './rust.js';

ensureRust();
for (const features of Object.values(FEATURES)) {
  cargo('clippy', '--locked', '--target', TARGET, '--features', features, '--', '-D', 'warnings');
}
cargo('clippy', '--locked', '--package', 'frostline-web-tools', '--', '-D', 'warnings');
