// The ready-made influences. The tests hold them to Rust's.

import type { Influence, Region } from './types.js';

/** A fire that adds 35 °C, and clears 40 cm of even the hardest snow within two game hours. */
export function campfire(region: Region): Influence {
  return { region, celsius: 35 };
}

/** A storm of frost, wind and snow, in any season. It lays 30 to 50 cm in a game day. */
export function blizzard(region: Region): Influence {
  return { region, celsius: -5, blizzard: 1 };
}
