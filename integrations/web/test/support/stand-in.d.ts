// The types of hex-world's two classes, and of the calls that take them.

import type { DataTexture } from 'three';

export interface TemperatureModelOptions {
  lowTemperature?: number;
  highTemperature?: number;
  hemisphere?: 'both' | 'north' | 'south';
  temperatureJitter?: number;
  jitterChannel?: number;
  elevationMax?: number;
}

export declare class ClimateData {
  private readonly data;
  readonly texture: DataTexture;
  readonly width: number;
  readonly height: number;
  temperatureOptions: TemperatureModelOptions | null;
  constructor(width: number, height: number);
  get rawData(): Uint8Array;
  get needsUpdate(): boolean;
  setTemperature(field: Float32Array): void;
  setMoisture(field: Float32Array): void;
  temperature(col: number, row: number): number;
  moisture(col: number, row: number): number;
  snowDepth(col: number, row: number): number;
  effectiveTemperature(col: number, row: number): number;
  isFrozen(col: number, row: number, freezePoint?: number): boolean;
  setSnowDepth(col: number, row: number, depth: number): void;
  setEffectiveTemperature(col: number, row: number, value: number): void;
  markDirty(): void;
  update(): void;
  serialize(): Uint8Array;
  load(data: Uint8Array): void;
  toBase64(): string;
  loadBase64(text: string): void;
  clearSeasonal(): void;
  reset(): void;
  dispose(): void;
}

export declare class SeasonCycle {
  private _phase;
  daysPerYear: number;
  dayLength: number;
  paused: boolean;
  constructor(options?: { phase?: number });
  get phase(): number;
  get year(): number;
  setPhase(phase: number): void;
  advanceDays(days: number): void;
  advance(dt: number): void;
  evaluate(): { phase: number; winter: number; warming: number; name: 'winter' | 'spring' | 'summer' | 'autumn'; year: number };
  temperatureOffsetAt(latitude: number): number;
  apply(climate: ClimateData, dt?: number): void;
}

export declare class HexWorld {
  readonly map: { width: number; height: number; getElevation(col: number, row: number): number };
  setSeasons(options?: { daysPerYear?: number } | boolean, climate?: ClimateData): SeasonCycle | null;
}
