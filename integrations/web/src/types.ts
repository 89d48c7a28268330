// The plain values that go into the engine and come out of it.

/** The effective temperature at or below which water is frozen. */
export const WATER_FREEZE_POINT = 0.12;

export type Season = 'winter' | 'spring' | 'summer' | 'autumn';

export type Surface = 'land' | 'lake' | 'sea';

/** A later release may add members, so give a `switch` a default. */
export type Biome =
  | 'rainforest' | 'savanna' | 'desert' | 'steppe' | 'mediterranean'
  | 'temperateForest' | 'continentalForest' | 'taiga' | 'tundra' | 'iceCap';

/** A column and a row, or a width and a height. */
export type Pair = readonly [number, number];

/**
 * Some cells. Columns and rows are whole numbers, and may lie off the map. The hex shapes are for a map of hexes.
 * A later release may add shapes, so give a `switch` a default.
 */
export type Region =
  | { shape: 'rect'; col: number; row: number; width: number; height: number }
  | { shape: 'disc' | 'hexDisc'; col: number; row: number; radius: number }
  | { shape: 'path' | 'hexPath'; from: Pair; to: Pair; width: number };

/** Warmth, cold or precipitation over a region: a campfire, a frost spell, a storm. Where they overlap they add. */
export interface Influence {
  region: Region;
  /** Added to the air. Past 20 it is a fire's, and melts snow in game time. Classic takes 37 °C as one unit. Default 0. */
  celsius?: number;
  /** Added to the rain or snow, for 1/365.25 of the year. Classic ignores it. Default 0. */
  precipitationMmPerDay?: number;
  /** From 0 to 1: frost, 18 m/s more wind, and 96 mm of snow water in a game day. Classic ignores it. Default 0. */
  blizzard?: number;
  /** How much of the way from its edge to its middle it takes to reach full strength. Default 0.5. */
  softness?: number;
}

/** A later release may add members, so give a `switch` a default. */
export type WeatherKind = 'clear' | 'cloudy' | 'overcast' | 'fog' | 'rain' | 'sleet' | 'snow' | 'storm' | 'blizzard';

/** A game's own weather, over the whole map. It needs `celsius` or a `kind`, and a kind has defaults of its own. */
export interface Weather {
  /** Weather that has this name in any season. Its air is the simulation's, held above or below freezing to suit. */
  kind?: WeatherKind;
  /** The day's mean on flat ground at `metres`. With a `kind` it is added to the simulation's. */
  celsius?: number;
  /** The height at which it was measured. Higher ground is then wetter, as well as colder. */
  metres?: number;
  /** The game hours over which it comes and goes. Default 2 with a `kind`, and 0 without. */
  fadeHours?: number;
  /** Each from 0 to 1. Default 0.6, 0 and 0. */
  humidity?: number;
  fog?: number;
  thunder?: number;
  /** Default 0. */
  precipitationMmPerDay?: number;
  /** From 0 to 1. Default 1 if anything falls, and 0 if not. */
  cloud?: number;
  /** In metres a second. Default 0. */
  wind?: number;
  /** In degrees clockwise from the top of the map. Default 270. */
  windFrom?: number;
}

/** The air and the ground at one cell. Rates are for a real day, however many days the game's year has. */
export interface Conditions {
  /** The air now, with the time of day and any influences. */
  celsius: number;
  /** The rain and snow that reach the ground, as water. */
  precipitationMmPerDay: number;
  /** How much of what falls is snow, from 0 to 1. */
  snowShare: number;
  /** From 0, clear, to 1, overcast. */
  cloud: number;
  /** In metres a second. */
  wind: number;
  /** In degrees clockwise from the top of the map. */
  windFrom: number;
  snowCm: number;
  /** The water that the snow would melt to. */
  snowWaterMm: number;
  /** On a lake or sea; 0 on land. */
  iceCm: number;
  /** From 0, dry or frozen hard, to 1, deep mud. */
  wetness: number;
  /** The share of rain and snow that is kept off the ground. */
  shelter: number;
  /** Of the land, or of the water under any ice. It follows the air slowly. */
  groundCelsius: number;
  /** Relative, from 0 to 1. */
  humidity: number;
  /** From 0, none, to 1, where one sees about 50 m. */
  fog: number;
  /** From 0, none, to 1, lightning every few seconds. */
  thunder: number;
  /** With wind chill in the cold, and by the heat index in the heat. */
  feltCelsius: number;
  /** In degrees above the horizon; below 0 at night. */
  sunHeight: number;
  /** In degrees clockwise from the top of the map. */
  sunBearing: number;
  /** From sunrise to sunset today, of 24. */
  dayHours: number;
  /** The share of the day since local midnight. */
  localTime: number;
  /** What has been painted onto the cell's climate. They start at 0 and 1. */
  warmerCelsius: number;
  precipitationScale: number;
  /** The direct sun that reaches the ground: from 0 in the shade to 1 on a slope that faces it under a clear sky. */
  sunlight: number;
  /** From 0 in untrodden snow to 1 on a hard track. Raise it to trample the snow. */
  snowPacking: number;
  /** How full the soil is, from 0 to 1, which is 250 mm of water. Raise it to irrigate. It is 1 on water. */
  soilWater: number;
  /** The share of a full summer's green leaves. It is 0 in winter, and in a drought. */
  leaves: number;
  /** The share that has turned red or gold, and not yet fallen. */
  autumnLeaves: number;
  /** How brown a lack of water has made whatever grows here, from 0 to 1. */
  parched: number;
  /** How well things grow today, from 0 to 1. */
  growth: number;
  /** The share of the ground that lies under puddles. */
  puddles: number;
  /** The depth of a river's water over the land: in a flood, or where it is wider than a cell. */
  floodCm: number;
  /** A name for the weather overhead. */
  kind: WeatherKind;
}

/** A river where it runs through one cell. Its lengths are in metres, and its flows in m³ for each real second. */
export interface River {
  col: number;
  row: number;
  /** It is 0 in a stream that has dried up. */
  flow: number;
  /** The mean of an average year. The river leaves its banks at about two and a half times that. */
  usualFlow: number;
  catchmentKm2: number;
  width: number;
  depth: number;
  /** In metres a second. */
  speed: number;
  iceCm: number;
  /** The cell that it flows to next, unless it leaves the world. */
  downstream: Pair | undefined;
}

/** A river that comes in at a cell. */
export type Inflow = Pick<River, 'col' | 'row' | 'flow' | 'usualFlow'>;

/** A cell's weather over some days. */
export interface Totals {
  meanCelsius: number;
  leastCelsius: number;
  greatestCelsius: number;
  /** A game year has a real year's rain and snow. */
  rainMm: number;
  snowfallCm: number;
  /** Both together, as water. */
  precipitationMm: number;
  /** The game days on which the air went below 0 °C. */
  frostDays: number;
  /** How far the air was above 5 °C, times the game days for which it was. */
  growingDegreeDays: number;
}

/** The fields that each cell stores, and that a game can write. Classic has only `'shelter'`. */
export type StoredField =
  | 'snowCm' | 'snowWaterMm' | 'iceCm' | 'wetness' | 'shelter' | 'groundCelsius' | 'warmerCelsius' | 'precipitationScale'
  | 'snowPacking' | 'soilWater';

/** One number of the {@link Conditions}. */
export type Field = Exclude<keyof Conditions, 'kind'>;

/** What a step did. */
export interface Stepped {
  /** Whether the climate has exactly the bytes that stepping it on every frame would give. If not, it has nearly those. */
  isExact: boolean;
}

/** A cell's average year. */
export interface Normals {
  /** The mean of each month, from January. The middle of month `n` is phase `n / 12`. */
  celsius: number[];
  /** In a year. */
  precipitationMm: number;
  monthlyPrecipitationMm: number[];
  surface: Surface;
  biome: Biome;
  /** Köppen's group: tropical, dry, temperate, snowy or polar. */
  koppen: 'A' | 'B' | 'C' | 'D' | 'E';
}

/** The four values of a cell, each from 0 to 1. */
export interface CellValues {
  temperature: number;
  moisture: number;
  snowDepth: number;
  effectiveTemperature: number;
}

export type WaterEvent = 'riverRose' | 'riverFell' | 'riverFroze' | 'riverThawed' | 'flooded' | 'drained';

/** A cell that differs from when the game last looked. */
export interface CellChange {
  col: number;
  row: number;
  before: CellValues;
  after: CellValues;
  /** Which of the {@link Watch}'s thresholds for rivers and floods it has crossed, and which way. */
  water: WaterEvent[];
  /** Whether water, or a liquid with another freeze point, was open here and is now frozen. Land freezes too. */
  froze(freezePoint?: number): boolean;
  /** Whether it was frozen and is now open. */
  thawed(freezePoint?: number): boolean;
}

/** The thresholds that a game's rules depend on. A change that crosses none is not reported. */
export interface Watch {
  freezePoints?: readonly number[];
  /** A depth of 0 means any snow at all. */
  snowDepths?: readonly number[];
  /** In metres, as at a ford. */
  riverDepths?: readonly number[];
  riverIceCm?: readonly number[];
  floodCm?: readonly number[];
}

/** What a {@link Summary} counts. */
export interface SummaryOptions {
  /** The least depth that is `underSnow`. Default 0, which means any snow at all. */
  snowDepth?: number;
  /** The effective temperature at or below which a cell is `frozen`. Default water's. */
  freezePoint?: number;
}

/** How much of a region is under snow, and frozen. */
export interface Summary {
  /** How many of its cells are on the map. */
  cells: number;
  /** Shares from 0 to 1. Land counts as frozen too. */
  underSnow: number;
  frozen: number;
}

/** One moment of the year. */
export interface SeasonState {
  /** From 0, midwinter, up to 1. */
  phase: number;
  year: number;
  /** 1 at midwinter and 0 at midsummer. */
  winter: number;
  /** 1 at mid-spring and 0 at mid-autumn. */
  warming: number;
  season: Season;
  /** Such as "Early spring". */
  label: string;
}

/** The turns that one advance passed. Winding back counts them as negative. */
export interface Crossed {
  years: number;
  seasons: number;
  /** The seasons that it entered, in order: the last four at most. */
  entered: Season[];
}

/** What `apply` will write to a cell on some day. */
export type Forecast = Pick<CellValues, 'snowDepth' | 'effectiveTemperature'>;

/** What lights a scene. Colours are linear RGB. In a direction, x is toward higher columns, y is up, and z is toward higher rows. */
export interface Lighting {
  /** The way to the sun, of length 1. At night it is below the horizon. */
  sunDirection: [number, number, number];
  /** About 1 on a clear day, red at dawn, and 0 at night. */
  sunColour: [number, number, number];
  /** The colour of the sky and of the distance. */
  skyColour: [number, number, number];
  /** The light from the sky: 1 on a clear day, up to 2 under bright cloud, and 0.15 at night. */
  daylight: number;
  /** Through fog, rain and snow, what is `d` metres away shows by `Math.exp(-fogPerMetre * d)`. */
  fogPerMetre: number;
  /** The side of a cell. */
  cellMetres: number;
  /** Along x and z, in metres a second. */
  wind: Pair;
  /** The share of what falls that is snow. */
  snowShare: number;
}

/** One of the textures that the shader library reads. */
export type TextureKind = 'climate' | 'ground' | 'sky';

/** A rectangle of a texture, and its new bytes. */
export interface Upload {
  texture: TextureKind;
  layer: number;
  origin: Pair;
  size: Pair;
  /** Row by row. It is a view of the engine's memory, and is good only until your next call to frostline. */
  bytes: Uint8Array;
}
