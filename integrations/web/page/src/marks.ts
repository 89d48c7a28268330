// What a visitor puts on the map.

import type { Climate, Pair, Region } from 'frostline';

export type Spot = { kind: 'fire' | 'roof' | 'storm'; col: number; row: number; radius: number };
export type Leg = { kind: 'plough'; from: Pair; to: Pair; width: number };
export type Mark = Spot | Leg;

const INFLUENCES = { fire: { celsius: 35 }, storm: { celsius: -10, precipitationMmPerDay: 60 } };

function regionOf(mark: Mark): Region {
  if (mark.kind === 'plough') return { shape: 'path', from: mark.from, to: mark.to, width: mark.width };
  const { col, row, radius } = mark;
  if (mark.kind !== 'roof') return { shape: 'disc', col, row, radius };
  return { shape: 'rect', col: col - radius, row: row - radius, width: 2 * radius + 1, height: 2 * radius + 1 };
}

export function applyMark(climate: Climate, mark: Mark, key: number): void {
  const region = regionOf(mark);
  if (mark.kind === 'fire' || mark.kind === 'storm') return climate.setInfluence(key, { region, ...INFLUENCES[mark.kind] });
  if (mark.kind === 'roof') climate.setShelterIn(region, 1);
  climate.setSnowIn(region, 0);
}

export function removeMark(climate: Climate, mark: Mark, key: number): void {
  if (mark.kind === 'roof') climate.setShelterIn(regionOf(mark), 0);
  else climate.removeInfluence(key);
}
