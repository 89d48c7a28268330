// What a visitor puts on the map.

import { type Climate, type Pair, type Region, campfire } from 'frostline';

import { smoothstep } from './maths';

export type Spot = { kind: 'fire' | 'roof'; col: number; row: number; radius: number };
/** Its `age` is in game days. One that 0.2 saved has none, and no `heading`, which is in radians clockwise from the top. */
export type Storm = { kind: 'storm'; col: number; row: number; radius: number; age?: number; heading?: number };
/** The legs of one road have the same `road`. */
export type Leg = { kind: 'plough'; from: Pair; to: Pair; width: number; road?: number };
export type Mark = Spot | Storm | Leg;

/** About six seconds. */
const STORM_DAYS = 1;
/** How far a storm goes in that time, which leaves about 20 cm of snow. */
const STORM_RADII = 6;

/** From 1 down to 0 as it blows itself out. */
export function strengthOf({ age = 0 }: Storm): number {
  return 1 - smoothstep(0.7 * STORM_DAYS, STORM_DAYS, age);
}

/** The marks some game days later. */
export function aged(marks: Mark[], days: number): Mark[] {
  return marks.flatMap((mark): Mark[] => {
    if (mark.kind !== 'storm') return [mark];
    const { col, row, radius, age = 0, heading = Math.PI / 2 } = mark;
    const cells = (STORM_RADII * radius * days) / STORM_DAYS;
    const later = { ...mark, col: col + cells * Math.sin(heading), row: row - cells * Math.cos(heading), age: age + days };
    return later.age < STORM_DAYS ? [later] : [];
  });
}

function regionOf(mark: Mark): Region {
  if (mark.kind === 'plough') return { shape: 'path', from: mark.from, to: mark.to, width: mark.width };
  const { col, row, radius } = mark;
  if (mark.kind !== 'roof') return { shape: 'disc', col, row, radius };
  return { shape: 'rect', col: col - radius, row: row - radius, width: 2 * radius + 1, height: 2 * radius + 1 };
}

/** What a mark does once, as it is made. */
export function dig(climate: Climate, mark: Mark): void {
  if (mark.kind === 'roof' || mark.kind === 'plough') climate.setSnowIn(regionOf(mark), 0);
}

/** What it does for as long as it stands. */
export function place(climate: Climate, mark: Mark, key: number): void {
  const region = regionOf(mark);
  if (mark.kind === 'fire') climate.setInfluence(key, campfire(region));
  if (mark.kind === 'storm') climate.setInfluence(key, { region, celsius: -8 * strengthOf(mark), blizzard: strengthOf(mark) });
  if (mark.kind === 'roof') climate.setShelterIn(region, 1);
}

export function lift(climate: Climate, mark: Mark, key: number): void {
  if (mark.kind === 'roof') climate.setShelterIn(regionOf(mark), 0);
  else climate.removeInfluence(key);
}
