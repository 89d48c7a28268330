// What the engine gives as lists of numbers, made into objects. The orders are those of `rust/climate.rs`.

import { type CellChange, type CellValues, type Conditions, type River, type WaterEvent, type WeatherKind, WATER_FREEZE_POINT } from './types.js';

/**
 * One of a cell's four values. The engine's 32-bit 0.2 is 0.20000000298 here, and would fail a game's `<= 0.2`.
 * @internal
 */
export function cellValue(value: number): number {
  return Math.round(255 * value) / 255;
}

const WATER_EVENTS: WaterEvent[] = ['riverRose', 'riverFell', 'riverFroze', 'riverThawed', 'flooded', 'drained'];

const KINDS: WeatherKind[] = ['clear', 'cloudy', 'overcast', 'fog', 'rain', 'sleet', 'snow', 'storm', 'blizzard'];

/** @internal */
export function conditionsOf(list: Float32Array | undefined): Conditions | undefined {
  return list && {
    celsius: list[0], precipitationMmPerDay: list[1], snowShare: list[2], cloud: list[3], wind: list[4], windFrom: list[5],
    snowCm: list[6], snowWaterMm: list[7], iceCm: list[8], wetness: list[9], shelter: list[10], groundCelsius: list[11],
    humidity: list[12], fog: list[13], thunder: list[14], feltCelsius: list[15], sunHeight: list[16], sunBearing: list[17],
    dayHours: list[18], localTime: list[19], warmerCelsius: list[20], precipitationScale: list[21], sunlight: list[22],
    snowPacking: list[23], soilWater: list[24], leaves: list[25], autumnLeaves: list[26], parched: list[27], growth: list[28],
    puddles: list[29], floodCm: list[30], kind: KINDS[list[31]],
  };
}

/** @internal */
export function riversOf(list: Float32Array | undefined): River[] | undefined {
  return list && Array.from({ length: list.length / 11 }, (_, at) => {
    const [col, row, flow, usualFlow, catchmentKm2, width, depth, speed, iceCm, x, y] = list.subarray(11 * at, 11 * at + 11);
    return { col, row, flow, usualFlow, catchmentKm2, width, depth, speed, iceCm, downstream: Number.isNaN(x) ? undefined : [x, y] };
  });
}

/** @internal */
export function changesOf(list: Float32Array): CellChange[] {
  return Array.from({ length: list.length / 11 }, (_, at) => new Change(list, 11 * at));
}

function valuesAt(list: Float32Array, at: number): CellValues {
  return {
    temperature: cellValue(list[at]),
    moisture: cellValue(list[at + 1]),
    snowDepth: cellValue(list[at + 2]),
    effectiveTemperature: cellValue(list[at + 3]),
  };
}

/** It compares in 32 bits, as the engine does, so that it agrees with the watch at every freeze point. */
function isFrozen({ effectiveTemperature }: CellValues, freezePoint: number): boolean {
  return Math.fround(effectiveTemperature) <= Math.fround(freezePoint ?? NaN);
}

class Change implements CellChange {
  col: number;
  row: number;
  before: CellValues;
  after: CellValues;
  water: WaterEvent[];

  constructor(list: Float32Array, at: number) {
    this.col = list[at];
    this.row = list[at + 1];
    this.before = valuesAt(list, at + 2);
    this.after = valuesAt(list, at + 6);
    this.water = list[at + 10] ? WATER_EVENTS.filter((_, bit) => (list[at + 10] >> bit) & 1) : [];
  }

  froze(freezePoint = WATER_FREEZE_POINT): boolean {
    return !isFrozen(this.before, freezePoint) && isFrozen(this.after, freezePoint);
  }

  thawed(freezePoint = WATER_FREEZE_POINT): boolean {
    return isFrozen(this.before, freezePoint) && !isFrozen(this.after, freezePoint);
  }
}
