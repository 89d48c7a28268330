import type { DataTexture } from 'three';

import { checkSize, cpu } from '../engine.js';
import { FrostlineError } from '../error.js';
import { HeightMap, floats } from '../map.js';
import { type TemperatureOptions, asBytes, defaults, inCamelCase, override } from '../options.js';
import { Uploader } from './texture.js';
import { Twin } from './twin.js';

/** As hex-world has them. */
export type TemperatureModelOptions = Omit<TemperatureOptions, 'hemisphere'> & { hemisphere?: 'both' | 'north' | 'south' };

/** What {@link ClimateData.fromMap} needs of a map. hex-world's `HexMap` is one. */
export interface ElevationMap {
  readonly width: number;
  readonly height: number;
  getElevation(col: number, row: number): number;
}

/**
 * A map's climate in a three.js texture: R is base temperature, G moisture, B snow depth and A effective temperature.
 *
 * It has no private members, so it works behind a `Proxy`, and its type is only what you see.
 */
export class ClimateData {
  /** RGBA with nearest filtering, and the same one for life. */
  readonly texture: DataTexture;
  readonly width: number;
  readonly height: number;
  /** For your save: the options with which {@link fromMap} gives this base temperature again. */
  temperatureOptions: TemperatureModelOptions | null = null;

  /** @internal */
  readonly twin: Twin;
  /** @internal */
  readonly uploader: Uploader;
  /**
   * Whether our own cycle has stepped it since the last update.
   * @internal
   */
  isStepped = false;
  /**
   * Whether `markDirty` has been called since then.
   * @internal
   */
  isDirty = false;

  /** A climate whose bytes are all 0. */
  constructor(width: number, height: number) {
    checkSize(width, height);
    cpu().HeightMap.checkSize(width, height);
    const bytes = new Uint8Array(4 * width * height);
    this.width = width;
    this.height = height;
    this.uploader = new Uploader(bytes, width, height);
    this.twin = new Twin(bytes, width, height, this.uploader);
    this.texture = this.uploader.texture;
  }

  /** Works out base temperature from latitude and elevation. Until the first step there is no snow or ice. */
  static fromMap(map: ElevationMap, options: TemperatureOptions = {}): ClimateData {
    const { width, height } = map;
    const all = override(defaults('temperature'), options, 'ignore');
    // hex-world keeps the two lowest bits of any number.
    all.jitterChannel = Math.floor(all.jitterChannel as number) & 3;
    const climate = new ClimateData(width, height);
    const levels = new Float32Array(width * height);
    for (let row = 0; row < height; row++) {
      for (let col = 0; col < width; col++) levels[row * width + col] = map.getElevation(col, row);
    }
    const terrain = new HeightMap(width, height, levels);
    try {
      climate.twin.adopt(inCamelCase(() => cpu().Climate.fromMap(terrain.handle.raw, all)));
      climate.temperatureOptions = { ...options } as TemperatureModelOptions;
      return climate;
    } finally {
      terrain.dispose();
    }
  }

  /** The texture's bytes, four to a cell, row by row. Once you have asked for them, each step looks for your writes. */
  get rawData(): Uint8Array {
    this.twin.isShared = true;
    return this.twin.bytes;
  }

  /** Whether anything has changed since the last {@link update}. */
  get needsUpdate(): boolean {
    return this.isDirty || this.uploader.hasChanges;
  }

  /** Replaces base temperature, with one value from 0 to 1 for each cell. */
  setTemperature(field: Float32Array): void {
    this.twin.change((engine) => engine.setTemperature(checkField(this, field)));
  }

  /** Replaces moisture, with one value from 0 to 1 for each cell. */
  setMoisture(field: Float32Array): void {
    this.twin.change((engine) => engine.setMoisture(checkField(this, field)));
  }

  /** From 0, polar, to 1, equatorial. Like the other reads, it is 0 off the map. */
  temperature(col: number, row: number): number {
    return read(this, col, row, 0) ?? 0;
  }

  moisture(col: number, row: number): number {
    return read(this, col, row, 1) ?? 0;
  }

  /** From 0, bare, to 1, deep. */
  snowDepth(col: number, row: number): number {
    return read(this, col, row, 2) ?? 0;
  }

  /** Temperature with the season taken into account. */
  effectiveTemperature(col: number, row: number): number {
    return read(this, col, row, 3) ?? 0;
  }

  /** Whether a liquid with this freeze point is frozen here. One with none never is, and nor is a cell off the map. */
  isFrozen(col: number, row: number, freezePoint?: number): boolean {
    return (read(this, col, row, 3) ?? Infinity) <= (freezePoint ?? -1);
  }

  /** Sets one cell's snow, from 0 to 1. Later steps snap or ease it back. */
  setSnowDepth(col: number, row: number, depth: number): void {
    write(this, col, row, 2, depth);
  }

  /** Sets one cell's effective temperature, until the next step. */
  setEffectiveTemperature(col: number, row: number, temperature: number): void {
    write(this, col, row, 3, temperature);
  }

  /** Says that you have written to {@link rawData}. */
  markDirty(): void {
    this.isDirty = this.twin.isWritten = true;
  }

  /** Call it once a frame, before you render. The render then uploads the cells that changed. */
  update(): void {
    // Another cycle writes every cell itself, and looking for its changes would cost more than it saved.
    if (this.twin.isWritten && this.isStepped) this.twin.current();
    else if (this.twin.isWritten && this.isDirty) this.texture.needsUpdate = true;
    this.uploader.send();
    this.isDirty = this.isStepped = false;
  }

  /** Snow and effective temperature, as hex-world's `HXCL` blob. */
  serialize(): Uint8Array {
    return this.twin.current().serialize();
  }

  /** Takes snow and effective temperature from a blob, and updates the texture. */
  load(blob: Uint8Array): void {
    explain(this, asBytes(blob).length, () => this.twin.change((engine) => engine.load(asBytes(blob))));
    this.update();
  }

  /** {@link serialize}, as base64. */
  toBase64(): string {
    return this.twin.current().toBase64();
  }

  /** {@link load}, from base64. */
  loadBase64(text: string): void {
    explain(this, 0.75 * String(text).length, () => this.twin.change((engine) => engine.loadBase64(String(text))));
    this.update();
  }

  /** Removes all snow and thaws everything. */
  clearSeasonal(): void {
    this.twin.change((engine) => engine.clearSeasonal());
  }

  /** Sets every byte to 0. */
  reset(): void {
    this.twin.change((engine) => engine.reset());
  }

  /** Frees the texture on the GPU, and the engine's memory. As in hex-world, the object can still be used. */
  dispose(): void {
    this.texture.dispose();
    this.twin.free();
  }
}

function indexOf({ width, height }: ClimateData, col: number, row: number): number | undefined {
  const isOnMap = col >= 0 && col < width && row >= 0 && row < height;
  return isOnMap ? Math.floor(row) * width + Math.floor(col) : undefined;
}

function read(climate: ClimateData, col: number, row: number, channel: number): number | undefined {
  const at = indexOf(climate, col, row);
  return at === undefined ? undefined : climate.twin.bytes[4 * at + channel] / 255;
}

/** It writes both copies itself, which costs far less than a `change` when a game sets thousands of cells. */
function write(climate: ClimateData, col: number, row: number, channel: 2 | 3, value: number): void {
  const [at, { bytes, engine }] = [indexOf(climate, col, row), climate.twin];
  const byte = Math.round(255 * Math.min(Math.max(value, 0), 1));
  if (at === undefined || Number.isNaN(byte) || byte === bytes[4 * at + channel]) return;
  bytes[4 * at + channel] = byte;
  engine?.[channel === 2 ? 'setSnowDepth' : 'setEffectiveTemperature'](col, row, byte / 255);
  climate.uploader.mark(at, at + 1);
}

// hex-world's callers look for certain words in its errors: a size such as 4×4, "too short", "magic bytes" and "8×8 map".

function checkField({ width, height }: ClimateData, field: Float32Array): Float32Array {
  const values = floats(field);
  if (values.length === width * height) return values;
  throw new FrostlineError('WrongLength', `the field has ${values.length} values, but a ${width}×${height} map needs ${width * height}`);
}

/** The bytes before a blob's cells. */
const HEADER = 13;

/** Runs `load`, for a blob of this `length`. */
function explain({ width, height }: ClimateData, length: number, load: () => void): void {
  try {
    load();
  } catch (error) {
    if (!(error instanceof FrostlineError)) throw error;
    const { kind, message } = error;
    if (kind === 'CutShort' || (kind === 'NotClimateData' && length < HEADER)) {
      throw new FrostlineError(kind, 'the data is too short to be a whole climate; it may have been cut short');
    }
    if (kind === 'NotClimateData') throw new FrostlineError(kind, 'the data does not start with the magic bytes of a climate');
    if (kind !== 'SizeMismatch') throw error;
    const saved = message.match(/\d+x\d+/g)?.find((size) => size !== `${width}x${height}`)?.replace('x', '×');
    throw new FrostlineError(kind, `the data is of a ${saved} map, but this climate is ${width}×${height}`);
  }
}
