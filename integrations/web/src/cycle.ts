import { Climate } from './climate.js';
import { cpu, hex, lend } from './engine.js';
import { invalid } from './error.js';
import { type Plain, type SeasonOptions, amount, defaults, inCamelCase, seasonOptions } from './options.js';
import type { Conditions, Crossed, Forecast, River, SeasonState, Stepped, Totals } from './types.js';
import { WATER_FREEZE_POINT } from './types.js';
import { cellValue, conditionsOf, riversOf } from './values.js';
import type * as wasm from './wasm/cpu.js';

/** The year's clock. One cycle can drive any number of climates, on either engine. */
export class SeasonCycle {
  /** @internal */
  readonly raw: wasm.Cycle;

  constructor(options: SeasonOptions = {}) {
    const all = seasonOptions(defaults('season'), options);
    this.raw = inCamelCase(() => new (cpu().Cycle)(all));
  }

  /** A copy with the same options and time, as an undo needs. */
  clone(): SeasonCycle {
    return Object.assign(Object.create(SeasonCycle.prototype) as SeasonCycle, { raw: cpu().Cycle.fromBytes(this.raw.toBytes()) });
  }

  /** The options in force. The time is not among them: see {@link phase}. */
  get options(): Readonly<Required<Omit<SeasonOptions, 'phase' | 'hemisphere' | 'anomalyCelsius'>> & Pick<SeasonOptions, 'hemisphere'>> {
    const options = this.raw.options() as SeasonOptions;
    delete options.phase;
    return options as SeasonCycle['options'];
  }

  /** Changes the options that are given, and keeps the others, the season and the time of day. */
  setOptions(options: Omit<SeasonOptions, 'phase'>): void {
    if ((options as SeasonOptions | undefined)?.phase !== undefined) {
      throw invalid('phase is only for a new cycle; to move this one, set its phase property');
    }
    const all = seasonOptions(this.raw.options() as Plain, options);
    inCamelCase(() => this.raw.setOptions(all));
  }

  /** How much of the year has passed since midwinter, from 0 up to 1. Setting it keeps the year count. */
  get phase(): number {
    return this.evaluate().phase;
  }

  set phase(phase: number) {
    this.raw.setPhase(phase);
  }

  /** Whole years, counted as the phase wraps. */
  get year(): number {
    return this.evaluate().year;
  }

  set year(year: number) {
    this.raw.setYear(year);
  }

  /** Whether {@link advance} stands still. */
  get paused(): boolean {
    return this.options.paused;
  }

  set paused(paused: boolean) {
    this.setOptions({ paused });
  }

  /** Added to every temperature: a cold snap, or a warming world. */
  get anomalyCelsius(): number {
    return this.raw.anomalyCelsius();
  }

  set anomalyCelsius(celsius: number) {
    this.setOptions({ anomalyCelsius: amount('anomalyCelsius', celsius) });
  }

  /** Counted from 0 at midwinter. */
  get dayOfYear(): number {
    return this.raw.dayOfYear();
  }

  /** From 0, midnight, up to 1. */
  get timeOfDay(): number {
    return this.raw.timeOfDay();
  }

  /** Moves the clock by a frame's time, unless it is paused. A negative time winds it back. */
  advance(seconds: number): Crossed {
    return this.raw.advance(seconds) as Crossed;
  }

  /** Moves the clock by a number of days, paused or not. */
  advanceDays(days: number): Crossed {
    return this.raw.advanceDays(days) as Crossed;
  }

  /** The present moment, in the north. */
  evaluate(): SeasonState {
    return this.raw.evaluate() as SeasonState;
  }

  /** The present moment at a cell, which in the south is the opposite season. */
  evaluateAt(climate: Climate, col: number, row: number): SeasonState | undefined {
    return this.on(climate, (cycle, raw) => cycle.evaluateAt(raw, col, row) as SeasonState | undefined);
  }

  /**
   * Brings a climate to the cycle's time. Under classic, `seconds` eases the snow over that long; without it, the
   * snow is there at once. If the clock has gone back, a simulated ground stays as it is and plays on.
   */
  apply(climate: Climate, seconds?: number): Stepped {
    return { isExact: this.on(climate, (cycle, raw) => cycle.apply(raw, seconds)) };
  }

  /** Takes a climate through the last `days`, which the clock has already passed. */
  catchUp(climate: Climate, days: number): Stepped {
    return { isExact: this.on(climate, (cycle, raw) => cycle.catchUp(raw, days)) };
  }

  /** Makes the ground typical of the date, in place of all its snow, ice, mud and edits. Under classic it is {@link apply}. */
  settle(climate: Climate): void {
    this.on(climate, (cycle, raw) => cycle.settle(raw));
  }

  /** Exactly what {@link apply} will write to a cell, `days` from now. */
  forecast(climate: Climate, col: number, row: number, days: number): Forecast | undefined {
    const then = this.on(climate, (cycle, raw) => cycle.forecast(raw, col, row, amount('days', days)));
    return then && { snowDepth: cellValue(then[0]), effectiveTemperature: cellValue(then[1]) };
  }

  /** A cell's conditions, `days` from now. Classic has none. */
  forecastConditions(climate: Climate, col: number, row: number, days: number): Conditions | undefined {
    return conditionsOf(this.on(climate, (cycle, raw) => cycle.forecastConditions(raw, col, row, amount('days', days))));
  }

  /** A cell's river, `days` from now. */
  forecastRiver(climate: Climate, col: number, row: number, days: number): River | undefined {
    return riversOf(this.on(climate, (cycle, raw) => cycle.forecastRiver(raw, col, row, amount('days', days))))?.[0];
  }

  /** A cell's weather between two times, in game days from now: from -7 to 0 is the last week. Classic has none. */
  totals(climate: Climate, col: number, row: number, from: number, to: number): Totals {
    return this.on(climate, (cycle, raw) => cycle.totals(raw, col, row, amount('from', from), amount('to', to)) as Totals);
  }

  /** The days until a cell freezes: 0 if it has, and `undefined` if it does not in the coming year. */
  daysUntilFrozen(climate: Climate, col: number, row: number, freezePoint = WATER_FREEZE_POINT): number | undefined {
    return this.on(climate, (cycle, raw) => cycle.daysUntilFrozen(raw, col, row, freezePoint));
  }

  /** The days until a cell thaws: 0 if it has, and `undefined` if it does not in the coming year. */
  daysUntilThawed(climate: Climate, col: number, row: number, freezePoint = WATER_FREEZE_POINT): number | undefined {
    return this.on(climate, (cycle, raw) => cycle.daysUntilThawed(raw, col, row, freezePoint));
  }

  /** The days until a simulated lake or sea has ice this thick, or `undefined` if it does not in the coming year. */
  daysUntilIce(climate: Climate, col: number, row: number, cm: number): number | undefined {
    return this.on(climate, (cycle, raw) => cycle.daysUntilIce(raw, col, row, amount('cm', cm)));
  }

  /** A hash of the options and the time, as 16 hex digits. It is equal only after the same calls. */
  checksum(): string {
    return hex(this.raw.checksum());
  }

  /** @internal */
  toJSON(): never {
    throw invalid('a SeasonCycle has no JSON form; store it with save(seasons, climate)');
  }

  /** @internal */
  on<Result>(climate: Climate, call: (cycle: wasm.Cycle, raw: wasm.Climate) => Result): Result {
    if (!(climate instanceof Climate)) throw invalid('the climate must be a ClimateGrid or a ClimateData');
    return lend(climate.build, 'Cycle', this.raw, (cycle) => call(cycle, climate.handle.raw));
  }
}
