// The options. Their names and forms are those of the `frostline` command's config file.

import { cpu } from './engine.js';
import { FrostlineError, invalid, show } from './error.js';

/**
 * Which part of the globe the rows cover. `'both'` runs from pole to pole. `'north'` and `'south'` name the edge
 * that the equator lies on, as in hex-world, and only classic takes them. For real degrees use {@link latitudes}.
 */
export type Hemisphere = 'both' | 'north' | 'south' | { range: { top: number; bottom: number } };

/** Rows that run between two latitudes, in degrees north, or that all lie at one. */
export function latitudes(top: number, bottom: number = top): Hemisphere {
  return { range: { top, bottom } };
}

/** Where a simulated map lies, and what kind of place it is. The default is one temperate place. */
export interface SimulationOptions {
  /** The latitudes of the rows. Default all at 47° north. */
  hemisphere?: Hemisphere;
  /** Whether the map's width goes once around the globe. Default false. */
  spansGlobe?: boolean;
  /** The height of one level, for a map that is not in metres. Default 550. */
  levelMetres?: number;
  /** The side of a cell. By default it follows from the latitudes, or is 100. */
  cellMetres?: number;
  /** Chooses the weather. Default 0. */
  seed?: number | bigint;
  /** How often a cell is brought up to date in a game day. Default 48. */
  ticksPerDay?: number;
  /** The depth at which `snowDepth` reaches 1. Default 25. */
  fullSnowCm?: number;
  /** Added to every temperature. Default 0. */
  warmerCelsius?: number;
  /** Multiplies rain and snow. Default 1. */
  precipitationScale?: number;
  /** From 0, steady, to 3, wild. Default 1. */
  storminess?: number;
  /** Milder seasons, down to -1, or harsher ones, up to 1. Default 0. */
  continentality?: number;
  /** Puts the map's middle on the Earth, so many degrees east, and gives it its real surroundings. See {@link onEarth}. */
  longitude?: number;
  /** The climate at the map's middle, in place of its geography's. */
  normalYear?: NormalYear | ReadyMadeYear;
  /** In degrees, from 0, with no seasons, to 90. Default 23.44. */
  axialTilt?: number;
  /** Whether the sun rises in the west. Default false. */
  turnsBackward?: boolean;
  /** Where the prevailing wind comes from, in degrees clockwise from the top of the map. By default it follows the latitude. */
  windFrom?: number;
  /** For a game with no nights: the hour that it always is, everywhere. The ground still gets whole days. */
  fixedHour?: number;
}

/** A climate as an atlas gives it. */
export interface NormalYear {
  /** Twelve means, from January. */
  celsius: readonly number[];
  /** Twelve totals of rain and snow, as water. */
  precipitationMm: readonly number[];
  /** The height at which they hold. Default 0. */
  metres?: number;
  /** Whether the months are the north's, and move by six on a southern map. Default false. */
  followsHemisphere?: boolean;
}

/** Each works in either hemisphere. */
export type ReadyMadeYear =
  | 'oceanic' | 'mediterranean' | 'subtropical' | 'continental' | 'subarctic' | 'tundra'
  | 'iceCap' | 'steppe' | 'desert' | 'savanna' | 'monsoon' | 'rainforest';

/** The options of a real place, with its middle so many degrees north and east. */
export function onEarth(north: number, east: number): SimulationOptions {
  return { hemisphere: latitudes(north), longitude: amount('east', east) };
}

/** The options of a whole world, from pole to pole and once around. */
export const PLANET: Readonly<SimulationOptions> = Object.freeze({ hemisphere: 'both', spansGlobe: true });

/** How classic's base temperature follows from the terrain. Temperatures run from 0, polar, to 1, equatorial. */
export interface TemperatureOptions {
  /** At a pole, at sea level. Default 0. */
  lowTemperature?: number;
  /** At the equator, at sea level. Default 1. */
  highTemperature?: number;
  /** Default `'both'`. */
  hemisphere?: Hemisphere;
  /** The most that noise adds or takes away. Default 0.1. */
  temperatureJitter?: number;
  /** Which of four noise patterns to use, 0 to 3. Default 0. */
  jitterChannel?: number;
  /** The level of the highest peaks. Default 12. */
  elevationMax?: number;
}

/** How classic's moisture follows from the terrain. */
export interface MoistureOptions {
  /** Where the wind comes from, in degrees clockwise from the top. Default 270. */
  windFrom?: number;
  /** How far inland the sea's moisture reaches, as a share of the map. Default 0.15. */
  reach?: number;
  /** How much each level of a range dries the land behind it. Default 0.2. */
  rainShadow?: number;
  /** Whether the map has Earth's trade winds and deserts. Default false. */
  windBelts?: boolean;
  /** The most that noise adds or takes away. Default 0.06. */
  moistureJitter?: number;
}

/** The calendar, which both models read, and from `scope` on the temperatures of classic's year. */
export interface SeasonOptions {
  /** Where a new cycle starts: 0 is midwinter and 0.5 midsummer. Default 0.25. */
  phase?: number;
  /** Whether `advance` stands still. Default false. */
  paused?: boolean;
  /** Default 8. */
  daysPerYear?: number;
  /** Seconds in a day. Default 120. */
  dayLength?: number;
  /** How long winter, spring, summer and autumn are, in any one unit. Up to three may be 0. Default all 1. */
  seasonLengths?: [number, number, number, number];
  /** Added to every temperature, in °C. It sets `temperatureAnomaly`, and counts in place of that. */
  anomalyCelsius?: number;
  /** The same, where 1 is 37 °C. Default 0. */
  temperatureAnomaly?: number;
  /** Whether the map spans climates or is one place. Default `'continental'`. */
  scope?: 'continental' | 'local';
  /** Continental scope: how much colder midwinter is at a pole. Default 0.55. */
  polarAmplitude?: number;
  /** Continental scope: the same at the equator. Default 0.08. */
  equatorAmplitude?: number;
  /** Local scope: the temperature at midsummer. Default 0.78. */
  localSummer?: number;
  /** Local scope: how much colder midwinter is. Default 0.72. */
  localAmplitude?: number;
  /** Local scope: how much of a cell's base temperature shows. Default 0.1. */
  localVariation?: number;
  /** The temperature below which snow lies. Default 0.22. */
  snowThreshold?: number;
  /** How far below that the snow reaches full depth. Default 0.1. */
  band?: number;
  /** The most depth that eased snow gains in a second. Default 0.35. */
  accumulationRate?: number;
  /** The most that it loses. Default 0.5. */
  meltRate?: number;
  /** Overrides the hemisphere that each climate remembers. */
  hemisphere?: Hemisphere;
  /** Gives the south its summer in the northern winter. Default false. */
  oppositeHemispheres?: boolean;
}

/** @internal */
export type Plain = Record<string, unknown>;

let allDefaults: Record<'temperature' | 'moisture' | 'season' | 'simulation', Plain> | undefined;

/** @internal */
export function defaults(kind: keyof NonNullable<typeof allDefaults>): Plain {
  return (allDefaults ??= cpu().defaults() as NonNullable<typeof allDefaults>)[kind];
}

/**
 * `base`, with the values that `given` has in their place. The engine would pass over a misspelt name, and would not
 * say which option has the wrong type.
 * @internal
 */
export function override<All extends object>(
  base: All,
  given: object | null | undefined,
  others: 'refuse' | 'ignore' = 'refuse',
): All {
  const all = { ...base } as Plain;
  for (const [name, value] of Object.entries(given ?? {})) {
    if (!Object.hasOwn(base, name)) {
      if (others === 'ignore') continue;
      throw invalid(`there is no option "${name}"; the options are ${Object.keys(base).join(', ')}`);
    }
    if (value === undefined || value === null) continue;
    const expected = typeof all[name];
    if (Array.isArray(all[name]) && typeof value !== 'object') throw invalid(`${name} must be a list`);
    if ((expected === 'number' || expected === 'boolean') && typeof value !== expected) {
      throw invalid(`${name} must be a ${expected}, and not a ${typeof value}`);
    }
    all[name] = value;
  }
  return all as All;
}

/**
 * {@link override} for a cycle's options, which the engine has with the anomaly in classic's unit.
 * @internal
 */
export function seasonOptions(base: Plain, given: SeasonOptions): Plain {
  const { anomalyCelsius, ...all }: Plain = override({ ...base, anomalyCelsius: undefined }, given);
  if (anomalyCelsius === undefined) return all;
  return { ...all, temperatureAnomaly: amount('anomalyCelsius', anomalyCelsius as number) / 37 };
}

/**
 * `value`, if it is a number. WebAssembly would take anything else as NaN, with which the engine quietly does nothing.
 * @internal
 */
export function amount(what: string, value: number): number {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  const kind = typeof value === 'number' ? 'OutOfRange' : 'InvalidArgument';
  throw new FrostlineError(kind, `${what} is ${show(value)}, but must be a number`);
}

/** @internal */
export function asBytes(bytes: Uint8Array | ArrayBuffer): Uint8Array {
  if (typeof bytes !== 'object' || bytes === null) throw invalid('the bytes must be a Uint8Array or an ArrayBuffer');
  return bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes);
}

/**
 * The place of `value` among the names that it may be.
 * @internal
 */
export function choice(what: string, value: string, names: readonly string[]): number {
  if (!names.includes(value)) throw invalid(`${what} is "${value}", but must be "${names.join('" or "')}"`);
  return names.indexOf(value);
}

/**
 * Makes a call whose errors name options, and spells their names as JavaScript does.
 * @internal
 */
export function inCamelCase<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    // An invalid argument's message already has JavaScript's names, and may quote the game's own text.
    if (error instanceof FrostlineError && error.kind !== 'InvalidArgument') error.message = camelCase(error.message);
    throw error;
  }
}

/**
 * Respells the names in a message, but for those of the GDAL commands that it may suggest.
 * @internal
 */
export function camelCase(text: string): string {
  const dotted = text.replace(/\b\w+Options::/g, '').replace(/\bwith_latitudes?\(/g, 'latitudes(').replaceAll('::', '.');
  return dotted.replace(/(?<=[a-z])(?<!gdal)_(?!srs)([a-z])/g, (_, letter: string) => letter.toUpperCase());
}
