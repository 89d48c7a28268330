// The engine on WebGPU. Its WebAssembly is fetched by `openGpu`, and not before.

import { Climate } from './climate.js';
import { SeasonCycle } from './cycle.js';
import { type Build, Handle, decode, lend, once } from './engine.js';
import { FrostlineError, invalid } from './error.js';
import { type ClimateGrid, checkGrid } from './grid.js';
import { LAYERS, type PreviewLayer } from './layers.js';
import { type HeightMap, isHex } from './map.js';
import { choice, inCamelCase } from './options.js';
import { restore, save } from './save.js';
import { type Authored, SnowySplatmaps, type SplatmapOptions } from './splatmaps.js';
import type { Pair } from './types.js';
import type * as shared from './wasm/cpu.js';
import type * as wasm from './wasm/gpu.js';

// So that the package's types also check where WebGPU's are not declared: before TypeScript 6, or on a server.
declare global {
  /* eslint-disable @typescript-eslint/no-empty-object-type */
  interface GPUDevice {}
  interface GPUTexture {}
  interface HTMLCanvasElement {}
  interface OffscreenCanvas {}
  /* eslint-enable @typescript-eslint/no-empty-object-type */
}

const load = once(async (): Promise<typeof wasm & Build> => {
  const [build, bytes] = await Promise.all([import('./wasm/gpu.js'), import('./wasm/gpu-bytes.js')]);
  const { memory } = await build.default({ module_or_path: decode(bytes.default) });
  return Object.freeze({ ...build, memory });
});

/** Loads the GPU code and opens a device. It rejects where there is no WebGPU; a {@link ClimateGrid} works there. */
export async function openGpu(): Promise<Gpu> {
  if (typeof navigator === 'undefined' || !navigator.gpu) throw new FrostlineError('NoAdapter', 'there is no WebGPU here');
  const build = await load();
  return Gpu.of(build, await build.Gpu.open());
}

function standalone(grid: ClimateGrid): Uint8Array {
  return save(new SeasonCycle(), checkGrid(grid), { standalone: true });
}

/** A WebGPU device with frostline's pipelines. Make your own pipelines on the same `device`. */
export class Gpu {
  /** @internal */
  readonly build: Build;
  /** @internal */
  readonly raw: wasm.Gpu;
  readonly device: GPUDevice;
  /** WGSL functions for snow, ice, foliage and weather, to put before your own shader. */
  readonly wgsl: string;

  private constructor(build: typeof wasm & Build, raw: wasm.Gpu) {
    this.build = build;
    this.raw = raw;
    this.device = raw.device() as GPUDevice;
    this.wgsl = build.wgsl();
    // As in `Handle`. WebGPU would not take a `Proxy` for its device either.
    Object.freeze(this);
  }

  /** @internal */
  static of(build: typeof wasm & Build, raw: wasm.Gpu): Gpu {
    return new Gpu(build, raw);
  }

  /** A copy of `grid` on this device, which carries on from it with the same watch. */
  async upload(grid: ClimateGrid): Promise<ClimateData> {
    const most = this.device.limits.maxTextureDimension2D;
    if (Math.max(grid.width, grid.height) > most) {
      const message = `the map is ${grid.width}x${grid.height} cells, but this GPU allows ${most} a side; cut it into tiles`;
      throw new FrostlineError('DeviceLimit', message);
    }
    return grid.passWatchTo(ClimateData.of(this, await this.raw.upload(standalone(grid))));
  }

  /** Two textures, `size` texels large, that hold your splatmaps under a climate's snow. `snowLayer` is from 0 to 7. */
  splatmaps(authored: Authored, size: Pair, snowLayer: number, options: SplatmapOptions = {}): SeasonalSplatmaps {
    return new SeasonalSplatmaps(this, authored, size, snowLayer, options);
  }

  /** A ready-made picture of a map from above, for a minimap or a tool. */
  preview(map: HeightMap): Preview {
    const raw = lend(this.build, 'HeightMap', map.handle.raw, (lent) => this.raw.preview(lent));
    return Preview.of(this, raw);
  }
}

/**
 * A climate on the GPU. Edits and steps are queued until {@link update}. Reads come from a mirror of the texture, which
 * trails by a frame or two; {@link sync} closes the gap.
 */
export class ClimateData extends Climate {
  readonly gpu: Gpu;
  /** `rgba8unorm`, the same one for life: temperature, moisture, snow depth and effective temperature. */
  readonly texture: GPUTexture;
  /** The weather, as a `texture_2d<u32>` for the `frostline_conditions_…` lookups. Classic has none. */
  readonly skyTexture: GPUTexture | undefined;

  private constructor(gpu: Gpu, raw: wasm.Climate) {
    super(gpu.build, raw as unknown as shared.Climate);
    this.gpu = gpu;
    this.texture = raw.texture() as GPUTexture;
    this.skyTexture = raw.skyTexture() as GPUTexture | undefined;
  }

  /** @internal */
  static of(gpu: Gpu, raw: wasm.Climate): ClimateData {
    return new ClimateData(gpu, raw);
  }

  /** @internal */
  get raw(): wasm.Climate {
    return this.handle.raw as unknown as wasm.Climate;
  }

  /**
   * The rest of each cell's state, for the same lookups. View it with `{ dimension: '2d-array' }`. It is the same one for
   * life. Under classic the first call may allocate it, at 8 bytes a cell.
   */
  makeGroundTexture(): GPUTexture {
    return this.raw.makeGroundTexture() as GPUTexture;
  }

  /**
   * Call it once a frame, after your edits and before you draw. It submits what is queued, takes finished readbacks into
   * the mirror, and never waits. It throws once the device is lost; {@link snapshot} still works then.
   */
  update(): void {
    this.gpu.raw.update(this.raw);
  }

  /** How far updates have got through a long skip, from 0 to 1, for a progress bar. It is 1 when nothing is queued. */
  get progress(): number {
    return this.raw.progress();
  }

  override async sync(): Promise<void> {
    const wanted = this.version;
    this.raw.requestReadback();
    for (this.update(); this.raw.versions()[1] < wanted; this.update()) {
      await this.gpu.device.queue.onSubmittedWorkDone();
      // A readback is answered in a task of its own.
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  /** With `'onRequest'`, cells are read back only by {@link sync}. That suits a game which only draws them. */
  setReadback(when: 'everyUpdate' | 'onRequest'): void {
    this.raw.setReadback(choice('readback', when, ['everyUpdate', 'onRequest']) === 1);
  }

  override snapshot(): ClimateGrid {
    // The watch starts at the mirror, so that it reports what the calls since then have changed.
    const copy = this.passWatchTo(restore(this.raw.saveCopy(false)).climate);
    if (!this.isCurrent) {
      const latest = restore(this.raw.saveCopy(true)).climate;
      copy.replace(latest);
      latest.dispose();
    }
    return copy;
  }

  override replace(grid: ClimateGrid): void {
    inCamelCase(() => this.raw.replace(standalone(grid)));
  }

  /** Frees its memory now, and destroys its textures. */
  override dispose(): void {
    if (this.handle.isLive) this.raw.destroyTextures();
    super.dispose();
  }
}

/** The same bytes as the CPU's `Splatmaps`, kept on the GPU. Make one with {@link Gpu.splatmaps}. */
export class SeasonalSplatmaps extends SnowySplatmaps {
  /** Layers 0 to 3, and 4 to 7: `rgba8unorm`, and the same two for life. */
  readonly textures: readonly [GPUTexture, GPUTexture];
  /** @internal */
  readonly gpu: Gpu;
  /** @internal */
  readonly handle: Handle<wasm.Splatmaps>;

  /** @internal */
  constructor(gpu: Gpu, authored: Authored, size: Pair, snowLayer: number, options: SplatmapOptions) {
    super(gpu.build, authored, size, snowLayer, options);
    const given = [...size, snowLayer, this.inputs.raw] as const;
    const onLand = ({ handle }: HeightMap): wasm.Splatmaps => lend(gpu.build, 'HeightMap', handle.raw, (lent) => gpu.raw.splatmapsOnLand(...given, lent));
    const raw = inCamelCase(() => (this.bareWater ? onLand(this.bareWater) : gpu.raw.splatmaps(...given)));
    this.gpu = gpu;
    this.handle = new Handle(raw, 'splatmaps');
    this.textures = [raw.texture(0) as GPUTexture, raw.texture(1) as GPUTexture];
  }

  /** Call it after each of the climate's updates. It redoes only the texels that changed. */
  update(climate: ClimateData): void {
    if (climate?.gpu !== this.gpu) throw invalid('the climate must be on the same device as the splatmaps');
    this.gpu.raw.laySnow(this.handle.raw, climate.raw, this.inputs.raw);
  }

  /** With `bareWater`, follows a change to `size` cells from `origin`. `map` is the whole map now. */
  setTerrainIn(map: HeightMap, origin: Pair, size: Pair): void {
    setTerrainIn(this, map, origin, size);
  }

  /** Frees its memory now, and destroys its textures. */
  override dispose(): void {
    this.textures.forEach((texture) => texture.destroy());
    this.handle.free();
    super.dispose();
  }
}

function setTerrainIn({ gpu, handle }: SeasonalSplatmaps | Preview, map: HeightMap, origin: Pair, size: Pair): void {
  // Like `terraform`, it takes a position to mean the cell that it lies in.
  const cell = Array.isArray(origin) ? origin.map(Math.floor) : origin;
  lend(gpu.build, 'HeightMap', map.handle.raw, (lent) => handle.raw.setTerrainIn(lent, cell, size));
}

/** A {@link Preview}'s camera. Its unit is a square's side, or a hex's radius. */
export interface PreviewView {
  /** The position at the picture's top left corner. */
  corner: Pair;
  /** The distance that one pixel spans. */
  unitsPerPixel: number;
  /** Default `'square'`. */
  layout?: 'square' | 'hex';
  /** Default `'landscape'`. */
  layer?: PreviewLayer;
}

/** Draws a map with its climate. Its pictures are for the eye, and may differ between GPUs and releases. */
export class Preview {
  /** @internal */
  readonly gpu: Gpu;
  /** @internal */
  readonly handle: Handle<wasm.Preview>;

  private constructor(gpu: Gpu, raw: wasm.Preview) {
    this.gpu = gpu;
    this.handle = new Handle(raw, 'preview');
  }

  /** @internal */
  static of(gpu: Gpu, raw: wasm.Preview): Preview {
    return new Preview(gpu, raw);
  }

  /** Follows a change to `size` cells from `origin`, as after `terraform`. `map` is the whole map now, and is copied. */
  setTerrainIn(map: HeightMap, origin: Pair, size: Pair): void {
    setTerrainIn(this, map, origin, size);
  }

  /** Fills a canvas, and takes over its WebGPU context. Call it after the climate's `update`. */
  draw(canvas: HTMLCanvasElement | OffscreenCanvas, climate: ClimateData, seasons: SeasonCycle, view: PreviewView): void {
    const [{ device }, { raw }, { width, height }] = [this.gpu, this.handle, canvas];
    if (climate.gpu !== this.gpu) throw invalid('the climate is on another device than the preview');
    const context = (canvas as OffscreenCanvas).getContext('webgpu') as GPUCanvasContext | null;
    if (!context) throw invalid('the canvas already has a context of another kind');
    if (width === 0 || height === 0) return;
    raw.resize(width, height);
    const layer = choice('layer', view.layer ?? 'landscape', LAYERS);
    raw.aim(...view.corner, view.unitsPerPixel, isHex(view.layout ?? 'square'), layer);
    const draw = (cycle: unknown): GPUTexture => this.gpu.raw.draw(raw, climate.raw, cycle as wasm.Cycle) as GPUTexture;
    const texture = inCamelCase(() => seasons.on(climate, draw));

    if (configured.get(context) !== device) {
      context.configure({ device, format: texture.format, usage: COPY_DST | RENDER_ATTACHMENT });
      configured.set(context, device);
    }
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToTexture({ texture }, { texture: context.getCurrentTexture() }, [width, height]);
    device.queue.submit([encoder.finish()]);
  }

  /** Frees its memory now, without waiting for the garbage collector. */
  dispose(): void {
    this.handle.free();
  }
}

/** Two of `GPUTextureUsage`'s flags, which TypeScript does not declare. */
const [COPY_DST, RENDER_ATTACHMENT] = [0x02, 0x10];

/** The device that each canvas has been set up for. */
const configured = new WeakMap<GPUCanvasContext, GPUDevice>();
