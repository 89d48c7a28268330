import { type Climate, ClimateGrid, type Pair, SeasonCycle, restore, save } from 'frostline';

import { DAYS, NOON, dayAt } from './calendar';
import type { Running } from './engines/engine';
import { type Mark, aged, dig, lift, place } from './marks';
import { wrap } from './maths';
import { type Scene, classicOf, withMap } from './scenes/scene';

export type Model = 'simulated' | 'classic';

/** A world that is on no engine yet. */
export interface Plan {
  scene: Scene;
  grid: ClimateGrid;
  seasons: SeasonCycle;
  marks: Mark[];
}

/** All that a world needs to carry on after the page is closed. */
export interface Saved {
  scene: Scene;
  marks: Mark[];
  bytes: Uint8Array;
}

/** Eight of these make a year of 48 seconds. */
const DAY_SECONDS = 6;
/** Playing through a longer scrub would take longer than starting again. */
const LONGEST_PLAYED_DAYS = 21;

/** Of `marks`, it keeps those that still stand. A road was only ever a change to the old ground. */
export function planNew(scene: Scene, model: Model, { phase, paused }: { phase: number; paused: boolean }, marks: Mark[] = []): Plan {
  const { classic, seasons: year } = classicOf(scene);
  const grid = withMap(scene, (map) => {
    return model === 'classic' ? ClimateGrid.generate(map, classic) : ClimateGrid.simulate(map, { ...scene.simulation, fixedHour: NOON });
  });
  const seasons = new SeasonCycle({ ...year, dayLength: DAY_SECONDS, phase, paused });
  seasons.apply(grid);
  const standing = marks.filter((mark) => mark.kind !== 'plough');
  standing.forEach((mark, key) => (dig(grid, mark), place(grid, mark, key)));
  seasons.apply(grid, 0);
  return { scene, grid, seasons, marks: standing };
}

export function planSaved({ scene, marks, bytes }: Saved, paused: boolean): Plan {
  const { seasons, climate } = restore(bytes);
  seasons.paused = paused;
  const hasNights = climate.simulationOptions && climate.simulationOptions.fixedHour === undefined;
  if (hasNights) withMap(scene, (map) => climate.setSimulationOptions(map, { fixedHour: NOON }));
  return { scene, grid: climate, seasons, marks };
}

/** A scene with its climate, its clock and what has been put on it. */
export class World {
  readonly scene: Scene;
  readonly seasons: SeasonCycle;
  readonly running: Running;
  readonly climate: Climate;
  readonly model: Model;
  /** A mark's index is the key of its influence. */
  marks: Mark[];

  constructor({ scene, seasons, marks }: Plan, running: Running) {
    this.scene = scene;
    this.seasons = seasons;
    this.running = running;
    this.climate = running.climate;
    this.model = this.climate.simulationOptions ? 'simulated' : 'classic';
    this.marks = marks;
  }

  step(seconds: number): void {
    this.seasons.advance(seconds);
    this.seasons.apply(this.climate, seconds);
    this.#blow(seconds / DAY_SECONDS);
  }

  /** Goes to a date, counted from 1 January. */
  scrubTo(day: number): void {
    const dates = day + 0.5 - dayAt(this.seasons.phase);
    const days = (dates / DAYS) * this.seasons.options.daysPerYear;
    if (dates < 0 || dates > LONGEST_PLAYED_DAYS) {
      // A storm would count as blowing all year.
      this.keep((mark) => mark.kind === 'fire' || mark.kind === 'roof');
      this.seasons.advanceDays(days);
      return this.seasons.settle(this.climate);
    }
    const steps = this.#hasStorm ? Math.ceil(dates) : 1;
    for (let step = 0; step < steps; step++) {
      this.seasons.advanceDays(days / steps);
      this.seasons.apply(this.climate);
      this.#blow(days / steps);
    }
    this.#show();
  }

  add(mark: Mark): void {
    if (mark.kind === 'storm') {
      const windFrom = this.climate.conditions(mark.col, mark.row)?.windFrom ?? 270;
      mark = { ...mark, heading: ((windFrom + 180) * Math.PI) / 180 };
    }
    dig(this.climate, mark);
    place(this.climate, mark, this.marks.length);
    this.marks = [...this.marks, mark];
    this.#show();
  }

  keep(isKept: (mark: Mark) => boolean): void {
    this.#relay(this.marks.filter(isKept));
    this.#show();
  }

  /** How far a cell is from a mark's middle, as a share of the mark's own size. */
  distance(mark: Mark, [col, row]: Pair): number {
    const { width, wraps } = this.scene;
    const [left, top] = mark.kind === 'plough' ? mark.from : [mark.col, mark.row];
    const [x, y] = [wraps ? wrap(col - left + width / 2, width) - width / 2 : col - left, row - top];
    if (mark.kind !== 'plough') return (mark.kind === 'roof' ? Math.max(Math.abs(x), Math.abs(y)) : Math.hypot(x, y)) / (mark.radius + 0.5);
    const [right, down] = [mark.to[0] - left, mark.to[1] - top];
    const along = Math.min(Math.max((x * right + y * down) / (right ** 2 + down ** 2 || 1), 0), 1);
    return Math.hypot(x - along * right, y - along * down) / mark.width;
  }

  async save(): Promise<Saved> {
    await this.climate.sync();
    return { scene: this.scene, marks: this.marks, bytes: save(this.seasons, this.climate, { standalone: true }) };
  }

  get #hasStorm(): boolean {
    return this.marks.some((mark) => mark.kind === 'storm');
  }

  #blow(days: number): void {
    if (!this.#hasStorm) return;
    const marks = aged(this.marks, days);
    if (marks.length < this.marks.length) return this.#relay(marks);
    marks.forEach((mark, key) => mark.kind === 'storm' && place(this.climate, mark, key));
    this.marks = marks;
  }

  /** Roofs overlap and keys shift, so the plain way is to lay them all again. */
  #relay(marks: Mark[]): void {
    this.marks.forEach((mark, key) => lift(this.climate, mark, key));
    marks.forEach((mark, key) => place(this.climate, mark, key));
    this.marks = marks;
  }

  /** An influence counts from the next step, which a paused world would never take. */
  #show(): void {
    this.seasons.apply(this.climate, 0);
  }
}
