import { SeasonCycle as Cycle } from '../cycle.js';
import { type SeasonOptions, defaults, override } from '../options.js';
import type { Season } from '../types.js';
import type { ClimateData } from './climate-data.js';

export type { SeasonOptions };

/** Whether the map spans climates or is one place. */
export type SeasonScope = 'continental' | 'local';

/** One moment of the year. */
export interface SeasonState {
  /** From 0, midwinter, up to 1. */
  phase: number;
  /** 1 at midwinter and 0 at midsummer. */
  winter: number;
  /** 1 at mid-spring and 0 at mid-autumn. */
  warming: number;
  name: Season;
  year: number;
}

/** 1 at mid-spring, when the year warms fastest, and 0 at mid-autumn. */
export function seasonWarming(phase: number): number {
  return (1 + Math.sin(2 * Math.PI * phase)) / 2;
}

let calendar: Cycle | undefined;

/** A label such as "Early spring". */
export function formatSeason(phase: number): string {
  calendar ??= new Cycle();
  calendar.phase = phase;
  return calendar.evaluate().label;
}

/** The year's clock, and the step that turns it into snow. */
export class SeasonCycle {
  readonly #cycle: Cycle;

  constructor(options: SeasonOptions = {}) {
    // In hex-world the cycle alone says where the equator is, and a game may keep other settings in the same object.
    this.#cycle = new Cycle(override<SeasonOptions>({ ...defaults('season'), hemisphere: 'both' }, options, 'ignore'));
  }

  get daysPerYear(): number {
    return this.#cycle.options.daysPerYear;
  }

  set daysPerYear(daysPerYear: number) {
    this.#cycle.setOptions({ daysPerYear });
  }

  /** Seconds in a day. */
  get dayLength(): number {
    return this.#cycle.options.dayLength;
  }

  set dayLength(dayLength: number) {
    this.#cycle.setOptions({ dayLength });
  }

  /** Whether {@link advance} stands still. */
  get paused(): boolean {
    return this.#cycle.paused;
  }

  set paused(paused: boolean) {
    this.#cycle.paused = Boolean(paused);
  }

  /** How much of the year has passed since midwinter, from 0 up to 1. */
  get phase(): number {
    return this.#cycle.phase;
  }

  /** Whole years, counted as the phase wraps. */
  get year(): number {
    return this.#cycle.year;
  }

  /** Jumps to a phase, wrapped into the year. The year count stays. */
  setPhase(phase: number): void {
    this.#cycle.phase = phase;
  }

  /** Moves the clock by a number of days, paused or not. */
  advanceDays(days: number): void {
    this.#cycle.advanceDays(days);
  }

  /** Moves the clock by a frame's time, unless it is paused. A negative time winds it back. */
  advance(seconds: number): void {
    this.#cycle.advance(seconds);
  }

  evaluate(): SeasonState {
    const { phase, winter, warming, season, year } = this.#cycle.evaluate();
    return { phase, winter, warming, name: season, year };
  }

  /** How much colder than midsummer it is now, at a latitude from 0 (pole) to 1 (equator). */
  temperatureOffsetAt(latitude: number): number {
    return this.#cycle.raw.temperatureOffsetAt(latitude);
  }

  /** Sets each cell's temperature and snow from the season. With `seconds`, the snow eases over that long. */
  apply(climate: ClimateData, seconds?: number): void {
    // A game that winds its clock back passes the same negative time here, and hex-world takes that as "at once".
    const easing = seconds !== undefined && seconds < 0 ? undefined : seconds;
    climate.change((engine) => this.#cycle.raw.apply(engine, easing));
  }
}
