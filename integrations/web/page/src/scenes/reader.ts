// A worker that reads one terrain file. Fetching the readers and running them can take seconds, and the page must play on.

import { type ImportOptions, type NamedFile, type Pair, type SimulationOptions, type Terrain, readTerrain } from 'frostline';

export type How = Pick<ImportOptions, 'seaLevel' | 'encoding' | 'voidsAsSea'>;

export interface Reading {
  /** Made smaller, if the file is large. */
  size: Pair;
  levels: Float32Array;
  fullSize: Pair;
  highestLevel: number;
  /** With the encoding, if that was found by trial. */
  how: How;
  range: Pair;
  seaLevel: number;
  hasUnit: boolean;
  hasPlace: boolean;
  isHexWorld: boolean;
  simulation: SimulationOptions;
  assumptions: string[];
}

/** The CPU engine keeps up with a map of this size. */
const [MOST_CELLS, LONGEST_SIDE] = [400_000, 2048];

/** A colour picture is a map tile if one encoding gives heights that the Earth has. */
async function readAny([{ bytes, name }, ...companions]: NamedFile[], how: How): Promise<[Terrain, How]> {
  const read = async (each: How): Promise<[Terrain, How]> => [await readTerrain(bytes, name, { ...each, companions }), each];
  return read(how).catch(async (error: Error) => {
    for (const encoding of error.message.includes('colour picture') ? (['terrarium', 'terrainRgb'] as const) : []) {
      const found = await read({ ...how, encoding }).catch(() => undefined);
      if (found?.[0].range.every((metres) => Math.abs(metres) < 11_500)) return found;
    }
    throw error;
  });
}

async function read(files: NamedFile[], asked: How): Promise<Reading> {
  const [{ map, range, seaLevel, metresPerUnit, latitudes, format, simulationOptions, assumptions }, how] = await readAny(files, asked);
  const shrink = Math.max(1, Math.sqrt((map.width * map.height) / MOST_CELLS), Math.max(map.width, map.height) / LONGEST_SIDE);
  const size: Pair = [Math.ceil(map.width / shrink), Math.ceil(map.height / shrink)];
  const levels = (shrink > 1 ? map.resample(size) : map).levels();
  return {
    size, levels, how, range, seaLevel, assumptions,
    fullSize: [map.width, map.height],
    highestLevel: levels.reduce((high, level) => Math.max(high, level), 0),
    hasUnit: metresPerUnit !== undefined,
    hasPlace: latitudes !== undefined,
    isHexWorld: ['hxmp', 'hexmap-json'].includes(format),
    simulation: simulationOptions,
  };
}

onmessage = ({ data }: MessageEvent<Parameters<typeof read>>): void => {
  read(...data).then((reading) => postMessage(reading), (error: Error) => postMessage(error.message));
};
