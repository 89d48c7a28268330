// A visitor's own terrain file, and their settings for it.

import { type NamedFile, PLANET, type ReadyMadeYear, type SimulationOptions, latitudes } from 'frostline';

import type { How, Reading } from './reader';
import { type Scene, latitudesOf } from './scene';

/** What is left out comes from the file, or is guessed. */
export interface Settings extends Pick<How, 'seaLevel' | 'encoding'> {
  isPlanet?: boolean;
  summitMetres?: number;
  latitude?: number;
  cellMetres?: number;
  climate?: ReadyMadeYear;
  voids?: 'sea' | 'land';
}

export interface Source {
  /** The terrain comes first. */
  files: NamedFile[];
  reading: Reading;
  settings: Settings;
}

const MOST_MEGABYTES = 256;
const COMPANION = /\.(prj|wld|msk|aux\.xml|(tf|tiff?|pg|png|jg|jpe?g|bp|bmp|ac)w)$/i;
const METRES_A_DEGREE = 20_004_000 / 180;
/** As the `frostline` command has them for a file with no units. */
const [PLANET_LEVEL_METRES, PLACE_LEVEL_METRES, PLACE_CELL_METRES] = [550, 200, 100];

function read(files: NamedFile[], how: How): Promise<Reading> {
  const worker = new Worker(new URL('./reader.ts', import.meta.url), { type: 'module' });
  return new Promise<Reading>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Reading | string>): void => (typeof data === 'string' ? reject(new Error(data)) : resolve(data));
    worker.onerror = (): void => reject(new Error('failed to fetch the file readers'));
    worker.postMessage([files, how]);
  }).finally(() => worker.terminate());
}

/** Files that only say more about a map, such as a `.prj`, join those of the `present` one, which keeps its settings. */
export async function heightmap(given: File[], present: Scene | undefined): Promise<Scene> {
  if (given.reduce((sum, file) => sum + file.size, 0) > MOST_MEGABYTES * 1e6) throw new Error(`this page reads up to ${MOST_MEGABYTES} MB`);
  const rank = ({ name, size }: File): number => (COMPANION.test(name) ? -1 : size);
  const sorted = [...given].sort((one, other) => rank(other) - rank(one));
  const files: NamedFile[] = await Promise.all(sorted.map(async (file) => ({ name: file.name, bytes: await file.arrayBuffer() })));
  if (rank(sorted[0]) >= 0) return sceneOf({ files, reading: await read(files, {}), settings: {} });
  if (!present?.source) throw new Error('that only says more about a heightmap, so open the two together');
  const { files: [terrain, ...others], reading, settings } = present.source;
  const all = [terrain, ...files, ...others.filter(({ name }) => !given.some((file) => file.name === name))];
  return sceneOf({ files: all, reading: await read(all, reading.how), settings });
}

export async function adjusted({ source }: Scene, settings: Settings): Promise<Scene> {
  const [{ files, reading, settings: old }, { seaLevel, encoding, voids }] = [source!, settings];
  if (seaLevel === old.seaLevel && encoding === old.encoding && voids === old.voids) return sceneOf({ files, reading, settings });
  // Any sea level that is given turns off the guess that voids are sea.
  const guessesSea = reading.assumptions.some((note) => note.includes('nodata cells are sea')) || (!old.voids && reading.how.voidsAsSea);
  const voidsAsSea = voids === 'sea' || (!voids && seaLevel !== undefined && guessesSea) || undefined;
  const how = { seaLevel: seaLevel ?? (voids === 'land' ? reading.seaLevel : undefined), encoding, voidsAsSea };
  return sceneOf({ files, reading: await read(files, how), settings });
}

/** For the file's own cells, before any resampling. */
export function optionsOf({ reading, settings }: Source): SimulationOptions & { levelMetres: number; cellMetres: number } {
  const { simulation: own, hasUnit, hasPlace, isHexWorld, highestLevel, fullSize } = reading;
  const spansGlobe = settings.isPlanet ?? own.spansGlobe;
  const latitude = spansGlobe ? undefined : settings.latitude;
  const staysPut = hasPlace && latitude === undefined && spansGlobe === own.spansGlobe;
  const hemisphere = staysPut ? own.hemisphere : spansGlobe ? PLANET.hemisphere : latitudes(latitude ?? 47);
  const [top, bottom] = latitudesOf({ hemisphere });
  const byLatitude = (Math.abs(top - bottom) * METRES_A_DEGREE) / fullSize[1] || PLACE_CELL_METRES;
  const usualLevel = hasUnit || isHexWorld || spansGlobe === own.spansGlobe ? own.levelMetres! : spansGlobe ? PLANET_LEVEL_METRES : PLACE_LEVEL_METRES;
  return {
    hemisphere,
    spansGlobe,
    levelMetres: settings.summitMetres && highestLevel > 0 ? Math.min(settings.summitMetres / highestLevel, 1e4) : usualLevel,
    cellMetres: Math.min(spansGlobe ? byLatitude : settings.cellMetres ?? own.cellMetres ?? byLatitude, 1e6),
    longitude: staysPut ? own.longitude : undefined,
    normalYear: spansGlobe ? undefined : settings.climate,
  };
}

function sceneOf(source: Source): Scene {
  const { files, reading: { size: [width, height], fullSize, levels, assumptions, how, simulation, hasPlace }, settings } = source;
  const options = optionsOf(source);
  const cellMetres = Math.min(options.cellMetres * Math.max(fullSize[0] / width, fullSize[1] / height), 1e6);
  const notes = [
    simulation.spansGlobe && !hasPlace && settings.isPlanet === undefined && 'it is a planet, as it has seas and is twice as wide as it is tall',
    how.encoding !== settings.encoding && `its colours are heights, in the ${how.encoding === 'terrarium' ? 'Terrarium' : 'Terrain-RGB'} encoding`,
    width * height < fullSize[0] * fullSize[1]
      && `resampled from ${fullSize.join('×')} to ${width}×${height}, so that a cell is now ${Math.round(cellMetres)} m across`,
  ];
  return {
    kind: 'own',
    name: files[0].name,
    width,
    height,
    levels,
    wraps: options.spansGlobe === true,
    simulation: { ...options, cellMetres },
    focus: [width >> 1, options.spansGlobe ? height >> 2 : height >> 1],
    assumptions: [...assumptions, ...notes.filter((note) => typeof note === 'string')],
    source,
  };
}
