import type { DataTexture } from 'three';

import { checkSize, cpu, wordsAt } from '../engine.js';
import { HeightMap, floats } from '../map.js';
import { type TemperatureOptions, asBytes, defaults, inCamelCase, override } from '../options.js';
import type * as wasm from '../wasm/cpu.js';
import { Uploader } from './texture.js';

export type TemperatureModelOptions = TemperatureOptions;

/** What {@link ClimateData.fromMap} needs of a map. hex-world's `HexMap` is one. */
export interface ElevationMap {
  readonly width: number;
  readonly height: number;
  getElevation(col: number, row: number): number;
}

let list: wasm.Writes | undefined;

/** What an engine has written since it was last asked, for {@link Uploader.copy}. It is good until the next call. */
function takeWrites(engine: wasm.Climate): Int32Array {
  engine.takeWrites((list ??= new (cpu().Writes)()));
  return wordsAt(cpu(), list.address(), 2 * list.count());
}

/**
 * A map's climate in a three.js texture: R is base temperature, G moisture, B snow depth and A effective temperature.
 *
 * The engine's memory moves when it grows, so the bytes that a game sees are a copy. Each call brings over the cells
 * that it changed.
 */
export class ClimateData {
  /** RGBA with nearest filtering, and the same one for life. */
  readonly texture: DataTexture;
  readonly width: number;
  readonly height: number;
  /** For your save: the options with which {@link fromMap} gives this base temperature again. */
  temperatureOptions: TemperatureModelOptions | null = null;

  readonly #bytes: Uint8Array;
  /** The same bytes, a cell at a time. */
  readonly #cells: Int32Array;
  readonly #uploader: Uploader;
  /** After `dispose` there is none, until it is needed again. */
  #engine: wasm.Climate | undefined;
  /** Whether `#bytes` may hold writes that the engine has not seen. */
  #isWritten = false;

  /** A climate whose bytes are all 0. */
  constructor(width: number, height: number);
  /** @internal */
  constructor(width: number, height: number, engine: wasm.Climate);
  constructor(width: number, height: number, engine?: wasm.Climate) {
    checkSize(width, height);
    if (engine instanceof cpu().Climate) this.#engine = engine;
    else takeWrites((this.#engine = cpu().Climate.blank(width, height)));
    this.width = width;
    this.height = height;
    this.#cells = new Int32Array(width * height);
    this.#uploader = new Uploader(this.#cells, width, height);
    this.texture = this.#uploader.texture;
    this.#bytes = this.texture.image.data as Uint8Array;
  }

  /** Works out base temperature from latitude and elevation. Until the first step there is no snow or ice. */
  static fromMap(map: ElevationMap, options: TemperatureModelOptions = {}): ClimateData {
    const { width, height } = map;
    const all = override(defaults('temperature'), options, 'ignore');
    checkSize(width, height);
    cpu().HeightMap.checkSize(width, height);
    const levels = new Float32Array(width * height);
    for (let row = 0; row < height; row++) {
      for (let col = 0; col < width; col++) levels[row * width + col] = map.getElevation(col, row);
    }
    const terrain = new HeightMap(width, height, levels);
    try {
      const climate = new ClimateData(width, height, inCamelCase(() => cpu().Climate.fromMap(terrain.handle.raw, all)));
      climate.change(() => {});
      climate.temperatureOptions = { ...options };
      return climate;
    } finally {
      terrain.dispose();
    }
  }

  /** The texture's bytes, four to a cell, row by row. After writing to them, call {@link markDirty}. */
  get rawData(): Uint8Array {
    return this.#bytes;
  }

  /** Whether anything has changed since the last {@link update}. */
  get needsUpdate(): boolean {
    return this.#isWritten || this.#uploader.hasChanges;
  }

  /** Replaces base temperature, with one value from 0 to 1 for each cell. */
  setTemperature(field: Float32Array): void {
    this.change((engine) => engine.setTemperature(floats(field)));
  }

  /** Replaces moisture, with one value from 0 to 1 for each cell. */
  setMoisture(field: Float32Array): void {
    this.change((engine) => engine.setMoisture(floats(field)));
  }

  /** From 0, polar, to 1, equatorial. Like the other reads, it is 0 off the map. */
  temperature(col: number, row: number): number {
    return this.#read(col, row, 0) ?? 0;
  }

  moisture(col: number, row: number): number {
    return this.#read(col, row, 1) ?? 0;
  }

  /** From 0, bare, to 1, deep. */
  snowDepth(col: number, row: number): number {
    return this.#read(col, row, 2) ?? 0;
  }

  /** Temperature with the season taken into account. */
  effectiveTemperature(col: number, row: number): number {
    return this.#read(col, row, 3) ?? 0;
  }

  /** Whether a liquid with this freeze point is frozen here. One with none never is, and nor is a cell off the map. */
  isFrozen(col: number, row: number, freezePoint?: number): boolean {
    return (this.#read(col, row, 3) ?? Infinity) <= (freezePoint ?? -1);
  }

  /** Sets one cell's snow, from 0 to 1. Later steps snap or ease it back. */
  setSnowDepth(col: number, row: number, depth: number): void {
    this.#write(col, row, 2, depth);
  }

  /** Sets one cell's effective temperature, until the next step. */
  setEffectiveTemperature(col: number, row: number, temperature: number): void {
    this.#write(col, row, 3, temperature);
  }

  /** Says that you have written to {@link rawData}. The next step or update compares the whole map to find where. */
  markDirty(): void {
    this.#isWritten = true;
  }

  /** Call it once a frame, before you render. The render then uploads the cells that changed. */
  update(): void {
    if (this.#isWritten) this.#currentEngine();
    this.#uploader.send();
  }

  /** Snow and effective temperature, as hex-world's `HXCL` blob. */
  serialize(): Uint8Array {
    return this.#currentEngine().serialize();
  }

  /** Takes snow and effective temperature from a blob, and updates the texture. */
  load(blob: Uint8Array): void {
    this.change((engine) => engine.load(asBytes(blob)));
    this.update();
  }

  /** {@link serialize}, as base64. */
  toBase64(): string {
    return this.#currentEngine().toBase64();
  }

  /** {@link load}, from base64. */
  loadBase64(text: string): void {
    this.change((engine) => engine.loadBase64(String(text)));
    this.update();
  }

  /** Removes all snow and thaws everything. */
  clearSeasonal(): void {
    this.change((engine) => engine.clearSeasonal());
  }

  /** Sets every byte to 0. */
  reset(): void {
    this.change((engine) => engine.reset());
  }

  /** Frees the texture on the GPU, and the engine's memory. As in hex-world, the object can still be used. */
  dispose(): void {
    this.texture.dispose();
    this.#engine?.free();
    this.#engine = undefined;
  }

  /**
   * Has the engine do something, and brings over what that changed.
   * @internal
   */
  change(call: (engine: wasm.Climate) => void): void {
    const engine = this.#currentEngine();
    call(engine);
    const writes = takeWrites(engine);
    this.#uploader.copy(this.#cellsOf(engine), writes);
  }

  #index(col: number, row: number): number | undefined {
    const isOnMap = col >= 0 && col < this.width && row >= 0 && row < this.height;
    return isOnMap ? Math.floor(row) * this.width + Math.floor(col) : undefined;
  }

  #read(col: number, row: number, channel: number): number | undefined {
    const at = this.#index(col, row);
    return at === undefined ? undefined : this.#bytes[4 * at + channel] / 255;
  }

  /** It writes both copies itself, which costs far less than a `change` when a game sets thousands of cells. */
  #write(col: number, row: number, channel: 2 | 3, value: number): void {
    const at = this.#index(col, row);
    const byte = Math.round(255 * Math.min(Math.max(value, 0), 1));
    if (at === undefined || Number.isNaN(byte) || byte === this.#bytes[4 * at + channel]) return;
    this.#bytes[4 * at + channel] = byte;
    this.#engine?.[channel === 2 ? 'setSnowDepth' : 'setEffectiveTemperature'](col, row, byte / 255);
    this.#uploader.mark(at, at + 1);
  }

  /** The engine's cells, until its next call. */
  #cellsOf(engine: wasm.Climate): Int32Array {
    return wordsAt(cpu(), engine.cellsAddress(), this.#cells.length);
  }

  /** The engine, once it has everything that the game has written. */
  #currentEngine(): wasm.Climate {
    if (this.#engine && !this.#isWritten) return this.#engine;
    // A new engine starts at 0, which says nothing of what the texture holds.
    if (!this.#engine) this.#uploader.mark(0, this.#cells.length);
    const engine = (this.#engine ??= cpu().Climate.blank(this.width, this.height));
    const own = this.#cells;
    let theirs = this.#cellsOf(engine);
    for (let row = 0, at = 0; row < this.height; row++) {
      const [start, end] = [at, at + this.width];
      let differs = false;
      for (; at < end; at++) {
        if (own[at] === theirs[at]) continue;
        differs = true;
        this.#uploader.mark(at, at + 1);
      }
      if (!differs) continue;
      engine.writeRow(row, this.#bytes.subarray(4 * start, 4 * end));
      theirs = this.#cellsOf(engine);
    }
    // The two copies agree now, so there is nothing to bring back.
    takeWrites(engine);
    this.#isWritten = false;
    return engine;
  }
}
