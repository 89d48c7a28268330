import { type Climate, ClimateGrid, SeasonCycle, restore, save } from 'frostline';

import { DAYS, dayAt } from './calendar';
import type { Running } from './engines/engine';
import { type Mark, applyMark, removeMark } from './marks';
import { type Scene, mapOf } from './scenes/scene';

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

export function planNew(scene: Scene, model: Model, { phase, paused }: { phase: number; paused: boolean }): Plan {
  const map = mapOf(scene);
  try {
    const grid = model === 'simulated' ? ClimateGrid.simulate(map, scene.simulation) : ClimateGrid.generate(map, scene.classic);
    const seasons = new SeasonCycle({ ...scene.seasons, dayLength: DAY_SECONDS, phase, paused });
    seasons.apply(grid);
    return { scene, grid, seasons, marks: [] };
  } finally {
    map.dispose();
  }
}

export function planSaved({ scene, marks, bytes }: Saved): Plan {
  const { seasons, climate } = restore(bytes);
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
  }

  /** Goes to noon of a date, counted from 1 January. */
  scrubTo(day: number): void {
    const days = day + 0.5 - dayAt(this.seasons.phase);
    this.seasons.advanceDays((days / DAYS) * this.seasons.options.daysPerYear);
    if (days < 0 || days > LONGEST_PLAYED_DAYS) this.seasons.settle(this.climate);
    else this.seasons.apply(this.climate);
  }

  add(mark: Mark): void {
    applyMark(this.climate, mark, this.marks.length);
    this.marks.push(mark);
    // An influence counts from the next step, which a paused world would never take.
    this.step(0);
  }

  clear(): void {
    this.marks.forEach((mark, key) => removeMark(this.climate, mark, key));
    this.marks = [];
    this.step(0);
  }

  async save(): Promise<Saved> {
    await this.climate.sync();
    return { scene: this.scene, marks: this.marks, bytes: save(this.seasons, this.climate, { standalone: true }) };
  }
}
