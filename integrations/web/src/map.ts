import { Handle, checkSize, cpu } from './engine.js';
import { invalid } from './error.js';
import { asBytes, choice, override } from './options.js';
import type { Pair, Surface } from './types.js';
import type * as wasm from './wasm/cpu.js';

export interface HeightMapOptions {
  /** What each cell is, whatever its level: for mountain lakes and dry basins. Only the simulation reads it. */
  surfaces?: ArrayLike<Surface>;
  /** Whether each cell is a river's water. Rivers are found without it: use it to say where one must run. */
  rivers?: ArrayLike<boolean | number>;
  /** Whether the east edge meets the west edge. Default false. */
  wraps?: boolean;
  /** With `worldSize`, makes the map one tile of a larger world, with its first cell here. */
  tileOrigin?: Pair;
  worldSize?: Pair;
}

const SURFACES: Surface[] = ['land', 'lake', 'sea'];

type MapArguments = [width: number, height: number, heights: ArrayLike<number>, options: HeightMapOptions];

function make(isInMetres: boolean, ...[width, height, heights, options]: MapArguments): wasm.HeightMap {
  checkSize(width, height);
  const usual = { surfaces: undefined, rivers: undefined, wraps: false, tileOrigin: undefined, worldSize: undefined };
  const { surfaces, rivers, wraps = false, tileOrigin, worldSize } = override<HeightMapOptions>(usual, options);
  if ((tileOrigin === undefined) !== (worldSize === undefined)) throw invalid('a tile needs both tileOrigin and worldSize');
  const codes = surfaces && Uint8Array.from(surfaces, (surface) => SURFACES.indexOf(surface));
  const marked = rivers && Uint8Array.from(rivers, (isRiver) => (isRiver ? 1 : 0));
  return new (cpu().HeightMap)(width, height, floats(heights), isInMetres).withOptions(codes, marked, wraps, tileOrigin, worldSize);
}

/** The elevation of each cell, in metres or in hex-world's levels. Below 0 is water. */
export class HeightMap {
  /** @internal */
  handle: Handle<wasm.HeightMap>;

  /** Takes `width * height` levels, row by row from the top left. For real heights use {@link fromMetres}. */
  constructor(width: number, height: number, levels: ArrayLike<number>, options: HeightMapOptions = {}) {
    this.handle = new Handle(make(false, width, height, levels, options), 'map');
  }

  /** Takes `width * height` heights in metres above the sea, row by row from the top left. */
  static fromMetres(width: number, height: number, metres: ArrayLike<number>, options: HeightMapOptions = {}): HeightMap {
    return HeightMap.of(make(true, width, height, metres, options));
  }

  /** Opens the bytes of {@link toBytes}, from this release or an earlier one. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): HeightMap {
    return HeightMap.of(cpu().HeightMap.fromBytes(asBytes(bytes)));
  }

  /** @internal */
  static of(raw: wasm.HeightMap): HeightMap {
    return Object.assign(Object.create(HeightMap.prototype) as HeightMap, { handle: new Handle(raw, 'map') });
  }

  get width(): number {
    return this.handle.raw.width();
  }

  get height(): number {
    return this.handle.raw.height();
  }

  get wraps(): boolean {
    return this.handle.raw.wraps();
  }

  /** Whether its levels are metres, as {@link fromMetres} makes them. */
  get isInMetres(): boolean {
    return this.handle.raw.isInMetres();
  }

  /** One cell's level, or `undefined` off the map. */
  level(col: number, row: number): number | undefined {
    return this.handle.raw.level(col, row);
  }

  /** A copy of every level, row by row. */
  levels(): Float32Array {
    return this.handle.raw.levels();
  }

  /** A copy whose east edge meets its west edge, or does not. */
  withWrap(wraps: boolean): HeightMap {
    return HeightMap.of(this.handle.raw.withWrap(wraps));
  }

  /** Cuts out a tile whose simulated climate has the very bytes of that part of the whole. */
  tile(origin: Pair, size: Pair): HeightMap {
    return HeightMap.of(this.handle.raw.tile(origin, size));
  }

  /** Fits the map to a grid of another size, and keeps its coasts and its highest summit. */
  resample(size: Pair, layout: 'square' | 'hex' = 'square'): HeightMap {
    return HeightMap.of(this.handle.raw.resample(size, isHex(layout)));
  }

  /** The whole map, for storing: its levels, surfaces, wrap and place in its world. Rust reads it with postcard. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.handle.raw.toBytes() as Uint8Array<ArrayBuffer>;
  }

  /** @internal */
  toJSON(): never {
    throw invalid('a HeightMap has no JSON form; store its toBytes()');
  }

  /** Frees its memory now, without waiting for the garbage collector. Climates made from it do not need it. */
  dispose(): void {
    this.handle.free();
  }
}

/** @internal */
export function floats(values: ArrayLike<number>): Float32Array {
  if (typeof values !== 'object' || values === null) throw invalid('the values must be a list of numbers');
  return values instanceof Float32Array ? values : Float32Array.from(values);
}

/** @internal */
export function isHex(layout: 'square' | 'hex'): boolean {
  return choice('layout', layout, ['square', 'hex']) === 1;
}
