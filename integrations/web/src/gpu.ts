// The engine on WebGPU. Its WebAssembly is fetched by `openGpu`, and not before.

import { Climate } from './climate.js';
import { SeasonCycle } from './cycle.js';
import { type Build, Handle, decode, lend, once } from './engine.js';
import type { ClimateGrid } from './grid.js';
import { type HeightMap, isHex } from './map.js';
import { choice, inCamelCase } from './options.js';
import { restore, save } from './save.js';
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
  return { ...build, memory };
});

/** Loads the GPU code and opens a device. It rejects where there is no WebGPU; a {@link ClimateGrid} works there. */
export async function openGpu(): Promise<Gpu> {
  if (typeof navigator === 'undefined' || !navigator.gpu) throw new Error('there is no WebGPU here');
  const build = await load();
  return Gpu.of(build, await build.Gpu.open());
}

function standalone(grid: ClimateGrid): Uint8Array {
  return save(new SeasonCycle(), grid, { standalone: true });
}

/** Gives `copy` the watch of the climate that it carries on from. */
function watchLike<Copy extends Climate>({ watched }: Climate, copy: Copy): Copy {
  if (watched) copy.watch(watched);
  return copy;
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
  }

  /** @internal */
  static of(build: typeof wasm & Build, raw: wasm.Gpu): Gpu {
    return new Gpu(build, raw);
  }

  /** A copy of `grid` on this device, which carries on from it. */
  async upload(grid: ClimateGrid): Promise<ClimateData> {
    const most = this.device.limits.maxTextureDimension2D;
    if (Math.max(grid.width, grid.height) > most) {
      throw new Error(`the map is ${grid.width}x${grid.height} cells, but this GPU allows ${most} a side; cut it into tiles`);
    }
    return watchLike(grid, ClimateData.of(this, await this.raw.upload(standalone(grid))));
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

  /** The rest of each cell's state, for the same lookups. View it with `{ dimension: '2d-array' }`. */
  get groundTexture(): GPUTexture {
    return this.raw.groundTexture() as GPUTexture;
  }

  /** The 32 bytes of a `frostline_Season` uniform, for drawing this climate now. */
  seasonUniform(seasons: SeasonCycle): Uint8Array<ArrayBuffer> {
    return seasons.on(this, (cycle, raw) => cycle.shaderSeason(raw) as Uint8Array<ArrayBuffer>);
  }

  /**
   * Call it once a frame, after your edits and before you draw. It submits what is queued, takes finished readbacks into
   * the mirror, and never waits. It throws once the device is lost; {@link snapshot} still works then.
   */
  update(): void {
    this.gpu.raw.update(this.raw);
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

  /** Becomes `grid`, as a quick-load does, and keeps its textures. `grid` must have the same size and model. */
  replace(grid: ClimateGrid): void {
    this.raw.replace(standalone(grid));
  }

  /** A copy of the mirror, on the CPU. */
  snapshot(): ClimateGrid {
    return watchLike(this, restore(this.raw.saveMirror()).climate);
  }

  /** Frees its memory now, and destroys its textures. */
  override dispose(): void {
    if (this.handle.isLive) this.raw.destroyTextures();
    super.dispose();
  }
}

const LAYERS = ['landscape', 'temperature', 'moisture', 'snowDepth', 'effectiveTemperature'] as const;

/** A {@link Preview}'s camera. Its unit is a square's side, or a hex's radius. */
export interface View {
  /** The position at the picture's top left corner. */
  corner: Pair;
  /** The distance that one pixel spans. */
  unitsPerPixel: number;
  /** Default `'square'`. */
  layout?: 'square' | 'hex';
  /** The landscape, which is the default, or one value in false colour. */
  layer?: (typeof LAYERS)[number];
}

/** Draws a map with its climate. Its pictures are for the eye, and may differ between GPUs and releases. */
export class Preview {
  readonly #gpu: Gpu;
  readonly #handle: Handle<wasm.Preview>;

  private constructor(gpu: Gpu, raw: wasm.Preview) {
    this.#gpu = gpu;
    this.#handle = new Handle(raw, 'preview');
  }

  /** @internal */
  static of(gpu: Gpu, raw: wasm.Preview): Preview {
    return new Preview(gpu, raw);
  }

  /** Fills a canvas, and takes over its WebGPU context. Call it after the climate's `update`. */
  draw(canvas: HTMLCanvasElement | OffscreenCanvas, climate: ClimateData, seasons: SeasonCycle, view: View): void {
    const [{ device }, { raw }, { width, height }] = [this.#gpu, this.#handle, canvas];
    if (climate.gpu !== this.#gpu) throw new Error('the climate is on another device than the preview');
    const context = (canvas as OffscreenCanvas).getContext('webgpu') as GPUCanvasContext | null;
    if (!context) throw new Error('the canvas already has a context of another kind');
    if (width === 0 || height === 0) return;
    raw.resize(width, height);
    raw.aim(...view.corner, view.unitsPerPixel, isHex(view.layout ?? 'square'), choice('layer', view.layer ?? 'landscape', LAYERS));
    const draw = (cycle: unknown): GPUTexture => this.#gpu.raw.draw(raw, climate.raw, cycle as wasm.Cycle) as GPUTexture;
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
    this.#handle.free();
  }
}

/** Two of `GPUTextureUsage`'s flags, which TypeScript does not declare. */
const [COPY_DST, RENDER_ATTACHMENT] = [0x02, 0x10];

/** The device that each canvas has been set up for. */
const configured = new WeakMap<GPUCanvasContext, GPUDevice>();
