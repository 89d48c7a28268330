// Terrain files. The code that reads them is fetched by the first `readTerrain`, and not before.

import { decode, once } from './engine.js';
import { HeightMap } from './map.js';
import type { Plain, SimulationOptions, TemperatureOptions } from './options.js';
import { asBytes, camelCase, inCamelCase, override } from './options.js';
import type { Pair } from './types.js';
import type * as wasm from './wasm/terrain.js';

/** What a terrain file cannot say for itself. Each is the `frostline` command's flag of the same name. */
export interface ImportOptions {
  /** How a colour picture holds heights. */
  encoding?: 'terrarium' | 'terrainRgb';
  /** The size of a raw file. Default: square. */
  size?: Pair;
  byteOrder?: 'little' | 'big';
  sampleType?: 'u8' | 'u16' | 'i16' | 'f32' | 'rgb8' | 'rgba8';
  /** Whether the file stores its bottom row first, as Unity's do. */
  flipRows?: boolean;
  /** The height, in the file's units, below which is water. */
  seaLevel?: number;
  /** The height of one level, in the file's units. */
  levelHeight?: number;
  /** The length of the file's unit; negative for depths. */
  metresPerUnit?: number;
  cellMetres?: number;
  /** Whether cells with no data are sea, and not like their surroundings. */
  voidsAsSea?: boolean;
  /** With `worldSize`, makes the file one tile of a larger world. */
  tileOrigin?: Pair;
  worldSize?: Pair;
}

/** A terrain file, ready for either model. */
export interface Terrain {
  map: HeightMap;
  /** For `ClimateGrid.simulate`, with the file's latitudes, heights and cell size. */
  simulationOptions: SimulationOptions;
  /** For classic. */
  temperatureOptions: TemperatureOptions;
  /** Such as "png" or "tiff". */
  format: string;
  /** Of the top and bottom edges. This and the next two are there if the file says. */
  latitudes?: Pair;
  metresPerUnit?: number;
  cellMetres?: number;
  /** What had to be assumed, as phrases for the user. */
  assumptions: string[];
}

const load = once(async (): Promise<typeof wasm> => {
  const [build, bytes] = await Promise.all([import('./wasm/terrain.js'), import('./wasm/terrain-bytes.js')]);
  await build.default({ module_or_path: decode(bytes.default) });
  return build;
});

/** Reads a picture, EXR, GeoTIFF, SRTM tile, ASCII grid, raw file or hex-world map. `name` tells raw formats apart. */
export async function readTerrain(bytes: Uint8Array | ArrayBuffer, name = '', options: ImportOptions = {}): Promise<Terrain> {
  const build = await load();
  const all = override(build.defaults() as Plain, options);
  const file = inCamelCase(() => new build.TerrainFile(asBytes(bytes), name, all));
  const [facts, map] = [file.facts() as Omit<Terrain, 'map'>, file.intoMap()];
  try {
    const assumptions = facts.assumptions.map(camelCase);
    return { ...facts, assumptions, map: HeightMap.fromBytes(map.toBytes()) };
  } finally {
    map.free();
  }
}
