// Splatmaps: the weights of a terrain's eight texture layers, one of which follows the snow.

import { type Build, Handle, bytesAt, checkSize, cpu } from './engine.js';
import { FrostlineError, invalid } from './error.js';
import { type ClimateGrid, checkGrid } from './grid.js';
import { HeightMap, isHex } from './map.js';
import { asBytes, inCamelCase, override } from './options.js';
import type { Pair } from './types.js';
import type * as wasm from './wasm/cpu.js';

/** Four layers' weights for each texel, row by row. An `ImageData` is one. */
export interface Splatmap {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** Your own weights, with no snow: layers 0 to 3, and 4 to 7 if you have them. They may have any size. */
export type Authored = readonly [Splatmap, Splatmap?];

export interface SplatmapOptions {
  /** The shape of the climate's cells. Default `'square'`. */
  layout?: 'square' | 'hex';
  /** The climate's map, if its water is to get no snow. */
  bareWater?: HeightMap;
}

/** What the CPU's splatmaps and the GPU's share. */
export abstract class SnowySplatmaps {
  readonly width: number;
  readonly height: number;
  /** @internal */
  readonly inputs: Handle<wasm.Inputs>;
  /** @internal */
  readonly bareWater: HeightMap | undefined;

  /** @internal */
  protected constructor(build: Build, authored: Authored, size: Pair, snowLayer: number, options: SplatmapOptions) {
    if (size?.length !== 2) throw invalid('the size must be [width, height]');
    checkSize(...size);
    if (snowLayer >>> 0 !== snowLayer) throw invalid('the snow layer must be a whole number from 0 to 7');
    const { layout = 'square', bareWater } = override<SplatmapOptions>({ layout: undefined, bareWater: undefined }, options);
    if (bareWater !== undefined && !(bareWater instanceof HeightMap)) throw invalid("bareWater must be the climate's HeightMap");
    [this.width, this.height] = size;
    this.bareWater = bareWater;
    this.inputs = new Handle(new build.Inputs(isHex(layout)), 'splatmaps');
    this.setAuthored(authored);
  }

  /** Copies your weights again, after you have changed them. */
  setAuthored(authored: Authored): void {
    const empty = { width: 1, height: 1, data: new Uint8Array(4) };
    const halves = [authored?.[0], authored?.[1] ?? empty];
    for (const half of halves) {
      if (half?.data?.BYTES_PER_ELEMENT !== 1) throw invalid('an authored splatmap needs a width, a height, and data that is a Uint8Array');
      checkSize(half.width, half.height);
      if (half.data.length !== 4 * half.width * half.height || half.data.length === 0) {
        throw new FrostlineError('WrongLength', `a splatmap of ${half.width}x${half.height} has ${half.data.length} bytes, but needs 4 a texel`);
      }
    }
    halves.forEach(({ data, width, height }, at) => this.inputs.raw.set(at, asBytes(data as Uint8Array), width, height));
  }

  /** Frees its memory now, without waiting for the garbage collector. */
  dispose(): void {
    this.inputs.free();
  }
}

/** Your splatmaps under a {@link ClimateGrid}'s snow. The snow layer gains it, and your weights share what is left. */
export class Splatmaps extends SnowySplatmaps {
  /** Layers 0 to 3, and 4 to 7. They are the same two arrays for life, and a texel's eight weights sum to 255. */
  readonly maps: readonly [Uint8Array, Uint8Array];
  /** @internal */
  readonly handle: Handle<wasm.Splatmaps>;
  /**
   * Counts the updates that changed anything.
   * @internal
   */
  version = 0;

  constructor(authored: Authored, size: Pair, snowLayer: number, options: SplatmapOptions = {}) {
    super(cpu(), authored, size, snowLayer, options);
    this.handle = new Handle(inCamelCase(() => new (cpu().Splatmaps)(...size, snowLayer)), 'splatmaps');
    this.maps = [new Uint8Array(4 * size[0] * size[1]), new Uint8Array(4 * size[0] * size[1])];
  }

  /** Redoes the texels over cells whose snow has changed. It gives the first row and the end of each run to upload again. */
  update(climate: ClimateGrid): Pair[] {
    const [{ raw }, grid, row] = [this.handle, checkGrid(climate).handle.raw, 4 * this.width];
    const ends = this.bareWater ? raw.updateOnLand(grid, this.inputs.raw, this.bareWater.handle.raw) : raw.update(grid, this.inputs.raw);
    if (ends.length > 0) this.version++;
    return Array.from({ length: ends.length / 2 }, (_, at) => {
      const [start, end] = ends.subarray(2 * at);
      this.maps.forEach((map, half) => map.set(bytesAt(cpu(), raw.address(half) + start * row, (end - start) * row), start * row));
      return [start, end];
    });
  }

  override dispose(): void {
    this.handle.free();
    super.dispose();
  }
}
