import { SeasonCycle as Cycle } from '../cycle.js';
import { type SeasonOptions, defaults, override } from '../options.js';
import type { Season } from '../types.js';
import { ClimateData } from './climate-data.js';
import { Twin } from './twin.js';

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

/** At this rate, snow arrives within any frame. */
const FASTEST = 1e12;

let calendar: Cycle | undefined;

/** A label such as "Early spring". */
export function formatSeason(phase: number): string {
  calendar ??= new Cycle();
  calendar.phase = phase;
  return calendar.evaluate().label;
}

/** What a step needs of a climate. hex-world's own `ClimateData` has it, as ours does. */
export interface ClimateCells {
  readonly width: number;
  readonly height: number;
  readonly rawData: Uint8Array;
  markDirty(): void;
}

/** The engine behind each climate that is not ours, by its bytes. */
const twins = new WeakMap<Uint8Array, Twin>();

function twinOf({ rawData, width, height }: ClimateCells): Twin {
  const twin = twins.get(rawData) ?? Object.assign(new Twin(rawData, width, height), { isShared: true });
  twins.set(rawData, twin);
  return twin;
}

/** The year's clock, and the step that turns it into snow. */
export class SeasonCycle {
  /** @internal */
  readonly cycle: Cycle;
  /**
   * Counts the changes to the clock. Behind a reactive `Proxy`, that is what tells a view of the date to redraw.
   * @internal
   */
  changes = 0;

  constructor(options: SeasonOptions = {}) {
    // In hex-world the cycle alone says where the equator is, and a game may keep other settings in the same object.
    const all = override({ ...defaults('season'), hemisphere: 'both' } as Required<SeasonOptions>, options, 'ignore');
    // It also takes a rate that is infinite, and any band below 0 as a hard edge.
    const [accumulationRate, meltRate] = [all.accumulationRate, all.meltRate].map((rate) => Math.min(rate, FASTEST));
    this.cycle = Object.freeze(new Cycle({ ...all, accumulationRate, meltRate, band: Math.max(all.band, 0) }));
  }

  get daysPerYear(): number {
    return toRead(this).options.daysPerYear;
  }

  set daysPerYear(daysPerYear: number) {
    toChange(this).setOptions({ daysPerYear });
  }

  /** Seconds in a day. */
  get dayLength(): number {
    return toRead(this).options.dayLength;
  }

  set dayLength(dayLength: number) {
    toChange(this).setOptions({ dayLength });
  }

  /** Whether {@link advance} stands still. */
  get paused(): boolean {
    return toRead(this).paused;
  }

  set paused(paused: boolean) {
    toChange(this).paused = Boolean(paused);
  }

  /** How much of the year has passed since midwinter, from 0 up to 1. */
  get phase(): number {
    return toRead(this).phase;
  }

  /** Whole years, counted as the phase wraps. */
  get year(): number {
    return toRead(this).year;
  }

  /** Jumps to a phase, wrapped into the year. The year count stays. */
  setPhase(phase: number): void {
    toChange(this).phase = phase;
  }

  /** Moves the clock by a number of days, paused or not. */
  advanceDays(days: number): void {
    toChange(this).advanceDays(days);
  }

  /** Moves the clock by a frame's time, unless it is paused. A negative time winds it back. */
  advance(seconds: number): void {
    toChange(this).advance(seconds);
  }

  evaluate(): SeasonState {
    const { phase, winter, warming, season, year } = toRead(this).evaluate();
    return { phase, winter, warming, name: season, year };
  }

  /** @internal */
  toJSON(): object {
    const { phase, year, daysPerYear, dayLength, paused } = this;
    return { phase, year, daysPerYear, dayLength, paused };
  }

  /** How much colder than midsummer it is now, at a latitude from 0 (pole) to 1 (equator). */
  temperatureOffsetAt(latitude: number): number {
    return toRead(this).raw.temperatureOffsetAt(latitude);
  }

  /** Sets each cell's temperature and snow from the season. With `seconds`, the snow eases over that long. */
  apply(climate: ClimateCells, seconds?: number): void {
    // A game that winds its clock back passes the same negative time here. hex-world takes that as "at once", as it does NaN.
    const easing = seconds !== undefined && seconds !== null && seconds >= 0 && seconds < Infinity ? seconds : undefined;
    const isOurs = climate instanceof ClimateData;
    (isOurs ? climate.twin : twinOf(climate ?? {})).change((engine) => this.cycle.raw.apply(engine, easing));
    if (isOurs) climate.isStepped = true;
    else climate.markDirty();
  }
}

function toRead({ cycle, changes }: SeasonCycle): Cycle {
  void changes;
  return cycle;
}

function toChange(seasons: SeasonCycle): Cycle {
  seasons.changes++;
  return seasons.cycle;
}
