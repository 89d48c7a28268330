// Terrain files. The code that reads them is fetched by the first `readTerrain`, and not before.

import { decode, once } from './engine.js';
import { FrostlineError, invalid } from './error.js';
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
  /** Whether all cells with no data are sea. By default only those around an island are. */
  voidsAsSea?: boolean;
  /** With `worldSize`, makes the file one tile of a larger world. */
  tileOrigin?: Pair;
  worldSize?: Pair;
  /** Files that lie beside it: a `.prj`, a world file, an `.aux.xml` or a `.msk`. The `assumptions` name any other. */
  companions?: readonly NamedFile[];
  /** A second file of the same size, which is white where there is water. A raw one may need options of its own. */
  waterMask?: NamedFile & { options?: Omit<ImportOptions, 'companions' | 'waterMask'> };
}

export interface NamedFile {
  name: string;
  bytes: Uint8Array | ArrayBuffer;
}

/** A terrain file, ready for either model. */
export interface Terrain {
  map: HeightMap;
  /** The same map, unless there is a water mask. Classic knows water only by its level, so this one's water is then below 0. */
  classicMap: HeightMap;
  /** For `ClimateGrid.simulate`, with the file's latitudes, heights and cell size. */
  simulationOptions: SimulationOptions;
  /** For classic. */
  temperatureOptions: TemperatureOptions;
  /** Such as "png" or "tiff". */
  format: string;
  /** The lowest and highest sample, and the one that became level 0, in the file's own numbers. */
  range: Pair;
  seaLevel: number;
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
  if (typeof name !== 'string') throw invalid("the second argument must be the file's name, and the third its options");
  const build = await load();
  const { companions, waterMask, ...given } = override<ImportOptions>({ ...(build.defaults() as Plain), companions: [], waterMask: undefined }, options);
  if (!Array.isArray(companions)) throw invalid('companions must be a list of { name, bytes }');
  if (companions.length > 0 && !name) throw invalid("companions are matched by name, so give the terrain file's name too");
  const made: { free(): void }[] = [];
  const keep = <Raw extends { free(): void }>(raw: Raw): Raw => (made.push(raw), raw);
  try {
    const beside = keep(new build.Companions());
    for (const other of companions as NamedFile[]) beside.add(String(other?.name), asBytes(other?.bytes));
    const read = (): wasm.TerrainFile => {
      const file = keep(new build.TerrainFile(asBytes(bytes), name, beside, given));
      if (!waterMask) return file;
      try {
        const own = override(build.defaults() as Plain, waterMask.options);
        return keep(file.withWaterMask(keep(new build.TerrainFile(asBytes(waterMask.bytes), String(waterMask.name), keep(new build.Companions()), own))));
      } catch (error) {
        throw error instanceof FrostlineError ? new FrostlineError(error.kind, `waterMask: ${error.message}`) : error;
      }
    };
    const file = inCamelCase(read);
    const mapOf = (isClassic: boolean): HeightMap => HeightMap.fromBytes(keep(inCamelCase(() => file.toMap(isClassic))).toBytes());
    // A note names options as Rust does, but a file's name must stay as it is.
    const reword = (note: string): string => (name && note.includes(name) ? note : camelCase(note));
    const [facts, map] = [file.facts() as Terrain, mapOf(false)];
    return { ...facts, assumptions: facts.assumptions.map(reword), map, classicMap: waterMask ? mapOf(true) : map };
  } finally {
    made.forEach((raw) => raw.free());
  }
}
