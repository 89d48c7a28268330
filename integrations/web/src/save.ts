// Saves. They are the bytes of Rust's `Save`, so a native server opens them, and every later release does too.

import type { Climate } from './climate.js';
import { SeasonCycle } from './cycle.js';
import { cpu } from './engine.js';
import { invalid } from './error.js';
import { ClimateGrid } from './grid.js';
import type { HeightMap } from './map.js';
import { asBytes, override } from './options.js';

/**
 * Stores a cycle and a climate, so that they carry on byte for byte. A `standalone` save is larger, and needs no map.
 * On the GPU, `await climate.sync()` first.
 */
export function save(seasons: SeasonCycle, climate: Climate, options: { standalone?: boolean } = {}): Uint8Array<ArrayBuffer> {
  if (!(seasons instanceof SeasonCycle)) throw invalid('save takes a SeasonCycle first, and then a climate');
  const { standalone } = override({ standalone: false }, options);
  return seasons.on(climate, (cycle, raw) => cycle.save(raw, standalone) as Uint8Array<ArrayBuffer>);
}

/** Opens a save. `map` is the one that its climate was made from. */
export function restore(bytes: Uint8Array | ArrayBuffer, map?: HeightMap): { seasons: SeasonCycle; climate: ClimateGrid } {
  const [seasons, data, { Climate }] = [new SeasonCycle(), asBytes(bytes), cpu()];
  const raw = map ? Climate.restoreOn(data, seasons.raw, map.handle.raw) : Climate.restore(data, seasons.raw);
  return { seasons, climate: ClimateGrid.of(raw) };
}
