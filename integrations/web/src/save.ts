// Saves. They are the bytes of Rust's `Save`, so a native server opens them, and every later release does too.

import type { Climate } from './climate.js';
import { SeasonCycle } from './cycle.js';
import { cpu } from './engine.js';
import { invalid } from './error.js';
import { ClimateGrid } from './grid.js';
import { HeightMap } from './map.js';
import { asBytes, override } from './options.js';

/**
 * Goes up whenever the simulation would give other bytes for the same calls. Peers in lockstep must have the same number,
 * as Rust's `MODEL_VERSION` does. A save opens under any later one.
 */
export const MODEL_VERSION: number = 2;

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

/**
 * Opens a save on a map of the same size whose terrain has changed since. The climate keeps its snow, its ice and all that
 * was placed on it. A save from 0.2 or earlier needs its own map first: {@link restore} it, and save it again.
 */
export function restoreOnto(bytes: Uint8Array | ArrayBuffer, map: HeightMap): { seasons: SeasonCycle; climate: ClimateGrid } {
  if (!(map instanceof HeightMap)) throw invalid('restoreOnto takes a save first, and then a HeightMap');
  const seasons = new SeasonCycle();
  return { seasons, climate: ClimateGrid.of(cpu().Climate.restoreOnto(asBytes(bytes), seasons.raw, map.handle.raw)) };
}
