import { type ClassicOptions, HeightMap, type Pair, type SeasonOptions, type SimulationOptions, latitudes } from 'frostline';

import type { Source } from './heightmap';

/** A map and what kind of place it is. It is plain data, so that a save can hold it. */
export interface Scene {
  kind: 'earth' | 'valley' | 'own';
  name: string;
  width: number;
  height: number;
  levels: Float32Array;
  wraps: boolean;
  simulation: SimulationOptions;
  /** The cell that is pointed at to begin with. */
  focus: Pair;
  assumptions: string[];
  /** Of a visitor's map, unless 0.2 saved it. */
  source?: Source;
}

/** Lowlands there are temperate under classic, and mountains have room to be colder. */
const CLASSIC_LATITUDE = 30;
/** A map with fewer degrees than this is one place. */
const BANDS_DEGREES = 10;

export function withMap<Result>({ kind, width, height, levels, wraps }: Scene, use: (map: HeightMap) => Result): Result {
  // The valley's river reaches the map's edge, and would be taken for the sea.
  const surfaces = kind === 'valley' ? Array.from(levels, (level) => (level < 0 ? 'lake' : 'land')) : undefined;
  const map = new HeightMap(width, height, levels, { wraps, surfaces });
  try {
    return use(map);
  } finally {
    map.dispose();
  }
}

/** Of the top and bottom edges. */
export function latitudesOf({ hemisphere = latitudes(47) }: SimulationOptions): Pair {
  return typeof hemisphere === 'string' ? [90, -90] : [hemisphere.range.top, hemisphere.range.bottom];
}

/** The same kind of place, as classic has it. */
export function classicOf({ simulation, source }: Scene): { classic: ClassicOptions; seasons: SeasonOptions } {
  const [top, bottom] = latitudesOf(simulation);
  if (source?.reading.isHexWorld && !simulation.spansGlobe) return { classic: {}, seasons: {} };
  if (Math.abs(top - bottom) >= BANDS_DEGREES) {
    const temperature = { hemisphere: latitudes(top, bottom), temperatureJitter: 0.04 };
    return { classic: { temperature, moisture: { windBelts: simulation.spansGlobe } }, seasons: { oppositeHemispheres: true } };
  }
  const temperature = { hemisphere: latitudes(top < 0 ? -CLASSIC_LATITUDE : CLASSIC_LATITUDE), temperatureJitter: 0.04 };
  return {
    classic: { temperature, moisture: { reach: 1, rainShadow: 0.02 } },
    seasons: { scope: 'local', localSummer: 0.66, localVariation: 0.6, oppositeHemispheres: top < 0 },
  };
}
