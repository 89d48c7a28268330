import { Climate } from './climate.js';
import { bytesAt, cpu } from './engine.js';
import { invalid } from './error.js';
import type { HeightMap } from './map.js';
import type { MoistureOptions, SimulationOptions, TemperatureOptions } from './options.js';
import { choice, defaults, inCamelCase, override } from './options.js';
import type { TextureKind, Upload } from './types.js';
import type * as wasm from './wasm/cpu.js';

// Every climate has these two. They are declared here, where the type that they name is.
declare module './climate.js' {
  interface Climate {
    /**
     * A copy on the CPU as of the latest call, with the same watch. A grid's shares its cells until one side changes. On
     * the GPU it makes the calls that the mirror has not reached on the CPU, so it works after the device is lost.
     */
    snapshot(): ClimateGrid;

    /**
     * Becomes a copy of `grid`, as a quick-load or an undo does. It keeps its watch, which reports the cells that differ,
     * and its textures. `grid` must have the same size and model.
     */
    replace(grid: ClimateGrid): void;
  }
}

export interface ClassicOptions {
  /** Varies the moisture, and chooses the temperature's `jitterChannel`. Default 0. */
  seed?: number | bigint;
  temperature?: TemperatureOptions;
  moisture?: MoistureOptions;
}

const TEXTURES = ['climate', 'ground', 'sky'] as const;

/** A climate on the CPU. It works everywhere, and its reads see each edit and step at once. */
export class ClimateGrid extends Climate {
  private constructor(raw: wasm.Climate) {
    super(cpu(), raw);
  }

  /** @internal */
  static of(raw: wasm.Climate): ClimateGrid {
    return new ClimateGrid(raw);
  }

  /** A climate with real degrees, weather, and snow and ice that remember. Its first step makes it typical of the date. */
  static simulate(map: HeightMap, options: SimulationOptions = {}): ClimateGrid {
    const all = override(defaults('simulation'), options);
    return new ClimateGrid(inCamelCase(() => cpu().Climate.simulate(map.handle.raw, all)));
  }

  /** A classic climate, from latitude, height and season, with temperature and moisture. */
  static generate(map: HeightMap, options: ClassicOptions = {}): ClimateGrid {
    const { seed } = override({ seed: 0n, temperature: undefined, moisture: undefined }, options);
    const temperature = override(defaults('temperature'), options.temperature);
    const moisture = override(defaults('moisture'), options.moisture);
    return new ClimateGrid(inCamelCase(() => cpu().Climate.generate(map.handle.raw, seed, temperature, moisture)));
  }

  /** A classic climate with no moisture, as hex-world makes it. */
  static fromMap(map: HeightMap, options: TemperatureOptions = {}): ClimateGrid {
    const all = override(defaults('temperature'), options);
    return new ClimateGrid(inCamelCase(() => cpu().Climate.fromMap(map.handle.raw, all)));
  }

  /** A texture's width, height and layers, which never change. Classic has no sky. */
  textureSize(texture: TextureKind): [number, number, number] | undefined {
    const size = this.handle.raw.textureSize(choice('texture', texture, TEXTURES));
    return size && [size[0], size[1], size[2]];
  }

  /** Keeps any renderer's textures in step: it gives each rectangle that has changed. At first that is everything. */
  *uploads(): Generator<Upload, void> {
    for (let next; (next = this.handle.raw.nextUpload()); ) {
      const [kind, layer, x, y, width, height, address, count] = next;
      yield { texture: TEXTURES[kind], layer, origin: [x, y], size: [width, height], bytes: bytesAt(this.build, address, count) };
    }
  }

  /** Has {@link uploads} give everything again, for when the textures have been lost. */
  restartUploads(): void {
    this.handle.raw.restartUploads();
  }

  override snapshot(): ClimateGrid {
    return this.passWatchTo(new ClimateGrid(this.handle.raw.snapshot()));
  }

  override replace(grid: ClimateGrid): void {
    const copy = checkGrid(grid).handle.raw.snapshot();
    inCamelCase(() => this.handle.raw.replace(copy));
  }

  override sync(): Promise<void> {
    return Promise.resolve();
  }
}

/** @internal */
export function checkGrid(grid: ClimateGrid): ClimateGrid {
  if (grid instanceof ClimateGrid) return grid;
  throw invalid("a ClimateGrid is needed, such as a climate's snapshot(), or the climate that restore gives");
}
