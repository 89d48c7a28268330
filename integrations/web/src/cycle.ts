import type { Climate } from './climate.js';
import { cpu, hex, lend } from './engine.js';
import { type Plain, type SeasonOptions, defaults, inCamelCase, override } from './options.js';
import { type Conditions, type Crossed, type Forecast, type SeasonState, WATER_FREEZE_POINT } from './types.js';
import type * as wasm from './wasm/cpu.js';

/** The year's clock. One cycle can drive any number of climates, on either engine. */
export class SeasonCycle {
  /** @internal */
  readonly raw: wasm.Cycle;

  constructor(options: SeasonOptions = {}) {
    const all = override(defaults('season'), options);
    this.raw = inCamelCase(() => new (cpu().Cycle)(all));
  }

  /** The options in force. Their `phase` is where a new cycle would start, and not the time now. */
  get options(): Readonly<Required<Omit<SeasonOptions, 'hemisphere'>> & SeasonOptions> {
    return this.raw.options() as SeasonCycle['options'];
  }

  /** Changes the options that are given, and keeps the others and the time. */
  setOptions(options: Omit<SeasonOptions, 'phase'>): void {
    const all = override(this.raw.options() as Plain, options);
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
   * snow is there at once. A simulated climate whose clock went back starts again from what is typical of the date.
   */
  apply(climate: Climate, seconds?: number): void {
    this.on(climate, (cycle, raw) => cycle.apply(raw, seconds));
  }

  /** Takes a climate through the last `days`, which the clock has already passed. */
  catchUp(climate: Climate, days: number): void {
    this.on(climate, (cycle, raw) => cycle.catchUp(raw, days));
  }

  /** Exactly what {@link apply} will write to a cell, `days` from now. */
  forecast(climate: Climate, col: number, row: number, days: number): Forecast | undefined {
    return this.on(climate, (cycle, raw) => cycle.forecast(raw, col, row, days) as Forecast | undefined);
  }

  /** A cell's conditions, `days` from now. Classic has none. */
  forecastConditions(climate: Climate, col: number, row: number, days: number): Conditions | undefined {
    return this.on(climate, (cycle, raw) => cycle.forecastConditions(raw, col, row, days) as Conditions | undefined);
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
    return this.on(climate, (cycle, raw) => cycle.daysUntilIce(raw, col, row, cm));
  }

  /** A hash of the options and the time, as 16 hex digits. It is equal only after the same calls. */
  checksum(): string {
    return hex(this.raw.checksum());
  }

  /** @internal */
  on<Result>(climate: Climate, call: (cycle: wasm.Cycle, raw: wasm.Climate) => Result): Result {
    return lend(climate.build, 'Cycle', this.raw, (cycle) => call(cycle, climate.handle.raw));
  }
}
