import type { SeasonCycle } from './cycle.js';
import { type Build, Handle, bytesAt, checkSize, cpu, hex, lend } from './engine.js';
import { FrostlineError, invalid } from './error.js';
import { type HeightMap, floats } from './map.js';
import { type Plain, type SimulationOptions, amount, choice, defaults, inCamelCase, override } from './options.js';
import type { CellChange, Conditions, Field, Inflow, Influence, Lighting, Normals, Pair, Region, River, StoredField, Surface } from './types.js';
import { type Summary, type SummaryOptions, type Watch, type Weather, type WeatherKind, WATER_FREEZE_POINT } from './types.js';
import { cellValue, changesOf, conditionsOf, riversOf } from './values.js';
import type * as wasm from './wasm/cpu.js';

/** The kinds of threshold in the engine's order, and what an error calls one. */
const WATCHED: Record<keyof Watch, string> = {
  freezePoints: 'a freeze point', snowDepths: 'a snow depth', riverDepths: 'a river depth', riverIceCm: 'a thickness of ice', floodCm: 'a flood depth',
};

/** The engine's form of a region, such as `{ disc: { col, row, radius } }`. */
type Tagged = Record<string, object>;

/** Like the reads, it takes a position to mean the cell that it lies in. */
function tagged(region: Region): Tagged {
  if (!region?.shape) throw invalid('a region needs a shape, as in { shape: "disc", col, row, radius }');
  const { shape, ...fields } = region;
  if ('col' in fields) return { [shape]: { ...fields, col: Math.floor(fields.col), row: Math.floor(fields.row) } };
  return { [shape]: { ...fields, from: fields.from?.map(Math.floor), to: fields.to?.map(Math.floor) } };
}

/** JSON has no bigints, so one is kept only if it is too large for a number. */
function plain(whole: number | bigint): number | bigint {
  return whole <= Number.MAX_SAFE_INTEGER ? Number(whole) : whole;
}

/** The engine leaves out a `blizzard` of 0. */
type TaggedInfluence = Omit<Required<Influence>, 'region' | 'blizzard'> & { region: Tagged; blizzard?: number };

function untagged(influence: TaggedInfluence): Required<Influence> {
  const [[shape, fields]] = Object.entries(influence.region);
  return { blizzard: 0, ...influence, region: { shape, ...fields } as Region };
}

/** A map in which 5 and 5n are one key, as they are to the engine. */
class Influences extends Map<number | bigint, Required<Influence>> {
  override get(key: number | bigint): Required<Influence> | undefined {
    return super.get(plain(key));
  }

  override has(key: number | bigint): boolean {
    return super.has(plain(key));
  }
}

/** The origin and size of a rectangle, as four numbers. */
function rectangle(origin: Pair, size: Pair): [number, number, number, number] {
  if (origin?.length !== 2 || size?.length !== 2) throw invalid('the origin must be [col, row], and the size [width, height]');
  checkSize(...size);
  return [amount('col', origin[0]), amount('row', origin[1]), ...size];
}

const SUMMARY_DEFAULTS: Required<SummaryOptions> = { snowDepth: 0, freezePoint: WATER_FREEZE_POINT };

/**
 * A map's climate: a {@link ClimateGrid} on the CPU, or a {@link ClimateData} on the GPU. Both give the same bytes.
 *
 * Cells are `(col, row)`, from `(0, 0)` at the top left. Their four values run from 0 to 1 in steps of 1/255. Reads off
 * the map give 0 or `undefined`, and writes there do nothing. A call that throws changes nothing.
 */
export abstract class Climate {
  /** @internal */
  readonly build: Build;
  /** @internal */
  readonly handle: Handle<wasm.Climate>;
  /** @internal */
  watched: Watch | 'everything' | undefined;
  readonly width: number;
  readonly height: number;

  /** @internal */
  protected constructor(build: Build, raw: wasm.Climate) {
    this.build = build;
    this.handle = new Handle(raw, 'climate');
    this.width = raw.width();
    this.height = raw.height();
  }

  /** Base temperature, which the seasons do not change. Under the simulation it is the warmest month. */
  temperature(col: number, row: number): number {
    return cellValue(this.handle.raw.value(col, row, 0));
  }

  moisture(col: number, row: number): number {
    return cellValue(this.handle.raw.value(col, row, 1));
  }

  /** From 0, bare, to 1, deep. */
  snowDepth(col: number, row: number): number {
    return cellValue(this.handle.raw.value(col, row, 2));
  }

  /** Temperature with the season. Under the simulation it is the ground's, as `0.12 + °C / 37`. */
  effectiveTemperature(col: number, row: number): number {
    return cellValue(this.handle.raw.value(col, row, 3));
  }

  /** Whether water, or a liquid with another freeze point, is frozen here. */
  isFrozen(col: number, row: number, freezePoint: number = WATER_FREEZE_POINT): boolean {
    return this.handle.raw.isFrozen(col, row, freezePoint);
  }

  /** The air and the ground, in real units. Classic has none. */
  conditions(col: number, row: number): Conditions | undefined {
    return conditionsOf(this.handle.raw.conditions(col, row));
  }

  /** The sun, the sky, the fog and the wind for a camera at a cell. Classic has none. */
  lighting(col: number, row: number): Lighting | undefined {
    const list = this.handle.raw.lighting(col, row);
    if (!list) return undefined;
    const [sunDirection, sunColour, skyColour] = [0, 3, 6].map((at) => [...list.subarray(at, at + 3)] as Lighting['sunColour']);
    const [daylight, fogPerMetre, cellMetres, windX, windZ, snowShare] = list.subarray(9);
    return { sunDirection, sunColour, skyColour, daylight, fogPerMetre, cellMetres, wind: [windX, windZ], snowShare };
  }

  /** Whether the east edge meets the west, so that column -1 is the last. */
  get hasSeam(): boolean {
    return this.handle.raw.hasSeam();
  }

  /** The 32 bytes of the shader library's `frostline_Season`, for drawing this climate now. */
  shaderSeason(seasons: SeasonCycle): Uint8Array<ArrayBuffer> {
    return seasons.on(this, (cycle, raw) => cycle.shaderSeason(raw) as Uint8Array<ArrayBuffer>);
  }

  /** The river that runs through a cell, if one does. Classic has none. */
  river(col: number, row: number): River | undefined {
    return riversOf(this.handle.raw.river(col, row))?.[0];
  }

  /** The {@link river} of every cell that has one, in row order. Classic gives `undefined`. */
  rivers(): River[] | undefined {
    return riversOf(this.handle.raw.rivers());
  }

  /**
   * Lets a river in at a cell, in m³ a second. Its bed is made for the `usualFlow`, so give a greater `flow` for a flood. A flow
   * of 0 alone takes it away.
   */
  setInflow(col: number, row: number, flow: number, usualFlow = flow): void {
    inCamelCase(() => this.handle.raw.setInflow(amount('col', col), amount('row', row), amount('flow', flow), amount('usualFlow', usualFlow)));
  }

  get inflows(): Inflow[] {
    const list = this.handle.raw.inflows();
    return Array.from({ length: list.length / 4 }, (_, at) => {
      const [col, row, flow, usualFlow] = list.subarray(4 * at, 4 * at + 4);
      return { col, row, flow, usualFlow };
    });
  }

  /**
   * One number of the {@link conditions} for each cell of a rectangle, row by row, or 0 off the map. For a
   * {@link StoredField} it is far faster. Give `into` to use an array again.
   */
  readField(field: Field, origin: Pair, size: Pair, into?: Float32Array): Float32Array {
    const where = rectangle(origin, size);
    if (into === undefined && size[0] * size[1] > 0) cpu().HeightMap.checkSize(...size);
    const values = into ?? new Float32Array(size[0] * size[1]);
    if (!(values instanceof Float32Array)) throw invalid('the array to fill must be a Float32Array');
    inCamelCase(() => this.handle.raw.readField(field, ...where, values));
    return values;
  }

  /** Gives each cell of a rectangle its own value. Writing what a cell already reads changes nothing. */
  writeField(field: StoredField, origin: Pair, size: Pair, values: ArrayLike<number>): void {
    inCamelCase(() => this.handle.raw.writeField(field, ...rectangle(origin, size), floats(values)));
  }

  /** Gives every cell of a region the same value, in the field's own unit. */
  setFieldIn(field: StoredField, region: Region, value: number): void {
    inCamelCase(() => this.handle.raw.setFieldIn(field, tagged(region), amount('value', value)));
  }

  /** Adds to every cell of a region, or takes from it. Amounts too small for a cell to hold still add up. */
  addFieldIn(field: StoredField, region: Region, value: number): void {
    inCamelCase(() => this.handle.raw.addFieldIn(field, tagged(region), amount('value', value)));
  }

  /** Whether a cell is land, lake or sea. Classic does not know. */
  surface(col: number, row: number): Surface | undefined {
    return this.handle.raw.surface(col, row) as Surface | undefined;
  }

  /** A cell's average year. Classic has none. */
  normals(col: number, row: number): Normals | undefined {
    const found = this.handle.raw.normals(col, row) as [Normals, Normals['koppen']] | undefined;
    return found && { ...found[0], koppen: found[1] };
  }

  /** How much of a region is under snow, and frozen. */
  summary(region: Region, options: SummaryOptions = {}): Summary {
    const { snowDepth, freezePoint } = override(SUMMARY_DEFAULTS, options);
    const [cells, underSnow, frozen] = this.handle.raw.summary(tagged(region), snowDepth, freezePoint);
    return { cells, underSnow, frozen };
  }

  /** The same for a list of `[col, row]`, such as a province or a lake. Those off the map are left out. */
  summaryOf(cells: Iterable<Pair>, options: SummaryOptions = {}): Summary {
    const [{ snowDepth, freezePoint }, { raw }] = [override(SUMMARY_DEFAULTS, options), this.handle];
    if (!cells?.[Symbol.iterator]) throw invalid('cells must be a list of [col, row]');
    let [count, underSnow, frozen] = [0, 0, 0];
    for (const cell of cells) {
      if (cell?.length !== 2) throw invalid('each cell must be [col, row]');
      // At this freeze point, every cell on the map is frozen.
      if (!raw.isFrozen(cell[0], cell[1], Infinity)) continue;
      const depth = raw.value(cell[0], cell[1], 2);
      count++;
      if (depth > 0 && depth >= Math.fround(snowDepth)) underSnow++;
      if (raw.isFrozen(cell[0], cell[1], freezePoint)) frozen++;
    }
    const share = (part: number): number => Math.fround(part / Math.max(count, 1));
    return { cells: count, underSnow: share(underSnow), frozen: share(frozen) };
  }

  /** The options in force; `undefined` under classic. */
  get simulationOptions(): SimulationOptions | undefined {
    const options = this.handle.raw.simulationOptions() as SimulationOptions | undefined;
    return options && { ...options, seed: plain(options.seed ?? 0) };
  }

  /**
   * Changes the options that are given, as a difficulty setting does, and keeps the others, the ground and all that was
   * placed. `map` is the one that the climate is of. To unset an option that has no default, give it as `undefined`.
   */
  setSimulationOptions(map: HeightMap, options: SimulationOptions): void {
    const all = override({ ...defaults('simulation'), ...this.handle.raw.simulationOptions() as Plain | undefined }, options);
    for (const name of ['cellMetres', 'longitude', 'normalYear', 'windFrom', 'fixedHour'] as const) {
      if (options && name in options && options[name] === undefined) all[name] = undefined;
    }
    inCamelCase(() => lend(this.build, 'HeightMap', map.handle.raw, (lent) => this.handle.raw.setSimulationOptions(lent, all)));
  }

  /**
   * Brings the far effects of {@link terraform} up to date: shade, rain shadows, rivers, and which waters are seas. It keeps the
   * ground and all that was placed, and takes a pass over the map.
   */
  resurvey(map: HeightMap): void {
    inCamelCase(() => lend(this.build, 'HeightMap', map.handle.raw, (lent) => this.handle.raw.resurvey(lent)));
  }

  /** What {@link setWeather} last set. */
  get weather(): Weather | undefined {
    return this.handle.raw.weather() as Weather | undefined;
  }

  /** Puts your own weather in place of the simulation's, until you set `undefined`. Give its name, or its figures. */
  setWeather(weather: Weather | WeatherKind | undefined): void {
    const [{ raw }, given] = [this.handle, typeof weather === 'string' ? { kind: weather } : weather];
    const all = given && override(raw.usualWeather(given.kind, Number(given.precipitationMmPerDay ?? 0)) as Plain, given);
    inCamelCase(() => raw.setWeather(all));
  }

  /** Places an influence under a whole number of your choice. Setting the same key again moves or changes it. */
  setInfluence(key: number | bigint, influence: Influence): void {
    const usual = { region: undefined, celsius: 0, precipitationMmPerDay: 0, blizzard: 0, softness: 0.5 };
    const all = { ...override(usual, influence), region: tagged(influence?.region) };
    inCamelCase(() => this.handle.raw.setInfluence(key, all));
  }

  /** Gives the influence, if there was one. The snow and ice that it made or melted stay. */
  removeInfluence(key: number | bigint): Required<Influence> | undefined {
    const removed = this.handle.raw.removeInfluence(key) as TaggedInfluence | undefined;
    return removed && untagged(removed);
  }

  /** A copy of every influence. Look one up by number or bigint; a key is listed as a bigint only if it is too large. */
  influences(): ReadonlyMap<number | bigint, Required<Influence>> {
    const all = this.handle.raw.influences() as [bigint, TaggedInfluence][];
    return new Influences(all.map(([key, one]) => [plain(key), untagged(one)]));
  }

  /** Keeps a share of snow and rain off a region: 1 for a roof, less for trees, and 0 for open sky again. */
  setShelterIn(region: Region, share: number): void {
    this.handle.raw.setShelterIn(tagged(region), amount('share', share));
  }

  shelter(col: number, row: number): number {
    return this.handle.raw.shelter(col, row);
  }

  /** Sets the snow of a region; 0 ploughs it. Classic eases it back in seconds, and the simulation carries on from it. */
  setSnowIn(region: Region, depth: number): void {
    this.handle.raw.setSnowIn(tagged(region), amount('depth', depth));
  }

  /** Adds to the snow of a region, or takes from it. */
  addSnowIn(region: Region, depth: number): void {
    this.handle.raw.addSnowIn(tagged(region), amount('depth', depth));
  }

  setSnowDepth(col: number, row: number, depth: number): void {
    this.handle.raw.setSnowDepth(col, row, amount('depth', depth));
  }

  /** Under classic it lasts until the next step. Under the simulation it warms or chills the ground or water. */
  setEffectiveTemperature(col: number, row: number, temperature: number): void {
    this.handle.raw.setEffectiveTemperature(col, row, amount('temperature', temperature));
  }

  /** Replaces classic's base temperature, with one value a cell. */
  setTemperature(values: ArrayLike<number>): void {
    inCamelCase(() => this.handle.raw.setTemperature(floats(values)));
  }

  /** Replaces classic's moisture, with one value a cell. */
  setMoisture(values: ArrayLike<number>): void {
    inCamelCase(() => this.handle.raw.setMoisture(floats(values)));
  }

  /**
   * Gives a rectangle from `origin` the levels of `patch`, in both this climate and the `map` that it was made from.
   * On the CPU it costs that rectangle. On the GPU it copies the map.
   */
  terraform(map: HeightMap, [col, row]: Pair, patch: HeightMap): void {
    if (map === patch) throw invalid('a map cannot be its own patch');
    lend(this.build, 'HeightMap', patch.handle.raw, (lentPatch) => {
      lend(this.build, 'HeightMap', map.handle.raw, (lent) => {
        inCamelCase(() => this.handle.raw.terraform(lent, col, row, lentPatch));
        if (lent === map.handle.raw) return;
        map.handle.free();
        map.handle = new Handle(cpu().HeightMap.fromBytes(lent.toBytes()), 'map');
      });
    });
  }

  /** Removes all snow and thaws everything. */
  clearSeasonal(): void {
    this.handle.raw.clearSeasonal();
  }

  /** A simulated climate becomes as it was made. A classic one becomes all 0. */
  reset(): void {
    this.handle.raw.reset();
  }

  /** Has {@link takeChanges} report the cells that cross these thresholds, or every change, from now on. */
  watch(watch: Watch | 'everything'): void {
    const isEverything = typeof watch === 'string' && choice('watch', watch, ['everything']) === 0;
    const kinds = Object.entries(WATCHED);
    const given = override(Object.fromEntries(kinds.map(([kind]) => [kind, [] as number[]])), typeof watch === 'string' ? {} : (watch as Plain));
    const lists = kinds.map(([kind, name]) => Array.from(given[kind], (threshold) => amount(name, threshold)));
    this.handle.raw.watch(isEverything, Uint8Array.from(lists.flatMap((list, kind) => list.map(() => kind))), floats(lists.flat()));
    this.watched = isEverything ? 'everything' : Object.fromEntries(kinds.map(([kind], at) => [kind, lists[at]]));
  }

  /**
   * Gives `copy` the watch of this climate, which it carries on from.
   * @internal
   */
  passWatchTo<Copy extends Climate>(copy: Copy): Copy {
    if (this.watched) copy.watch(this.watched);
    return copy;
  }

  /**
   * The watched cells that differ from the last call, in row order. None is missed, however long you look away.
   * With no {@link watch}, it reports where water's freeze point is crossed or snow comes or goes, since the map was bare.
   */
  takeChanges(): CellChange[] {
    const changes = changesOf(this.handle.raw.takeChanges());
    this.watched ??= { freezePoints: [WATER_FREEZE_POINT], snowDepths: [0] };
    return changes;
  }

  /** A copy of the texture's bytes, four to a cell: temperature, moisture, snow depth and effective temperature. */
  rawData(into: Uint8Array = new Uint8Array(4 * this.width * this.height)): Uint8Array {
    const bytes = bytesAt(this.build, this.handle.raw.cellsAddress(), 4 * this.width * this.height);
    if (into.length < bytes.length) {
      throw new FrostlineError('WrongLength', `the array has ${into.length} bytes, but ${bytes.length} are needed`);
    }
    into.set(bytes);
    return into;
  }

  /** A hash of the cells, as 16 hex digits. It is the same in every browser and on a native server. */
  checksum(): string {
    return hex(this.handle.raw.checksum());
  }

  /** The number of edits and steps so far. */
  get version(): number {
    return this.handle.raw.versions()[0];
  }

  /** Whether reads have caught up with every edit and step. On the CPU they always have. */
  get isCurrent(): boolean {
    const [latest, seen] = this.handle.raw.versions();
    return latest === seen;
  }

  /** Resolves once reads have caught up with the edits and steps made so far. */
  abstract sync(): Promise<void>;

  /** @internal */
  toJSON(): never {
    throw invalid('a climate has no JSON form; store it with save(seasons, climate)');
  }

  /** Frees its memory now, without waiting for the garbage collector. */
  dispose(): void {
    this.handle.free();
  }
}
