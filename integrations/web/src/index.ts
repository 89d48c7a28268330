/**
 * A seasonal climate engine for games.
 *
 * ```ts
 * const climate = ClimateGrid.simulate(HeightMap.fromMetres(width, height, metres));
 * const seasons = new SeasonCycle();
 *
 * seasons.advance(seconds); // on each frame
 * seasons.apply(climate);
 * console.log(climate.conditions(col, row)?.snowCm);
 * ```
 * @module
 */

export { Climate } from './climate.js';
export { SeasonCycle } from './cycle.js';
export { type ErrorKind, FrostlineError } from './error.js';
export { ClimateData, Gpu, Preview, type PreviewView, SeasonalSplatmaps, openGpu } from './gpu.js';
export { type ClassicOptions, ClimateGrid } from './grid.js';
export { blizzard, campfire } from './influences.js';
export { type PreviewLayer, legend } from './layers.js';
export { HeightMap, type HeightMapOptions } from './map.js';
export { PLANET, latitudes, onEarth } from './options.js';
export type { Hemisphere, MoistureOptions, NormalYear, ReadyMadeYear } from './options.js';
export type { SeasonOptions, SimulationOptions, TemperatureOptions } from './options.js';
export { MODEL_VERSION, restore, restoreOnto, save } from './save.js';
export { type Authored, type Splatmap, type SplatmapOptions, Splatmaps } from './splatmaps.js';
export { type ImportOptions, type NamedFile, type Terrain, readTerrain } from './terrain.js';
export * from './types.js';
