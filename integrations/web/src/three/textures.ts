// Keeping a grid's textures in step, by uploading only what has changed.

import {
  DataArrayTexture, DataTexture, type IUniform, RGBAIntegerFormat, type Texture, UnsignedIntType, Vector3, type WebGLRenderer,
} from 'three';

import type { ClimateGrid } from '../grid.js';
import type { Pair } from '../types.js';

/** It is never uploaded itself, so three.js copies from its array. */
const source = new DataTexture();
const corner = new Vector3();

/** Textures that exist only on the GPU, and are written a rectangle at a time. */
export class Blanks {
  readonly #all: Texture[] = [];
  #renderer: WebGLRenderer | undefined;
  #isLost = false;

  add<Kind extends Texture>(texture: Kind): Kind {
    texture.source.dataReady = false;
    texture.needsUpdate = true;
    // A renderer calls this when it makes its own copy: at first, after a lost context, and after `dispose`.
    texture.onUpdate = () => (this.#isLost = true);
    this.#all.push(texture);
    return texture;
  }

  /** Whether this renderer needs every texel. */
  areBlank(renderer: WebGLRenderer): boolean {
    this.#all.forEach((texture) => renderer.initTexture(texture));
    const areBlank = this.#isLost || renderer !== this.#renderer;
    [this.#isLost, this.#renderer] = [false, renderer];
    return areBlank;
  }

  dispose(): void {
    this.#all.forEach((texture) => texture.dispose());
  }
}

export function write(renderer: WebGLRenderer, texture: Texture, [x, y]: Pair, layer: number, [width, height]: Pair, data: Uint8Array | Uint32Array): void {
  source.image = { data, width, height };
  renderer.copyTextureToTexture(source, texture, null, corner.set(x, y, layer));
  source.image.data = null;
}

/** A grid gives each change only once, so all that draw it share one of these. */
const ofGrids = new WeakMap<object, Textures>();

export class Textures {
  readonly uniforms: Record<'frostlineClimate' | 'frostlineGround' | 'frostlineSky', IUniform<Texture>>;
  readonly isSimulated: boolean;
  /** Under classic the ground is a stand-in until there is a roof or a fire. */
  hasGround: boolean;
  /** Counts the rectangles that have been written. */
  version = 0;
  readonly #grid: ClimateGrid;
  readonly #blanks = new Blanks();

  private constructor(grid: ClimateGrid) {
    const [width, height] = grid.textureSize('sky') ?? [1, 1];
    this.#grid = grid;
    this.isSimulated = this.hasGround = grid.textureSize('sky') !== undefined;
    this.uniforms = {
      frostlineClimate: { value: this.#blanks.add(new DataTexture(null, grid.width, grid.height)) },
      frostlineGround: { value: this.#blanks.add(new DataArrayTexture(null, ...(this.hasGround ? grid.textureSize('ground')! : [1, 1, 2]))) },
      frostlineSky: { value: this.#blanks.add(new DataTexture(null, width, height, RGBAIntegerFormat, UnsignedIntType)) },
    };
    // Vue leaves a sealed object without a `Proxy`, through which private fields cannot be reached.
    Object.seal(this);
  }

  static of(grid: ClimateGrid): Textures {
    const textures = ofGrids.get(grid.handle) ?? new Textures(grid);
    ofGrids.set(grid.handle, textures);
    return textures;
  }

  update(renderer: WebGLRenderer): void {
    const { frostlineClimate: climate, frostlineGround: ground, frostlineSky: sky } = this.uniforms;
    if (this.#blanks.areBlank(renderer)) this.#grid.restartUploads();
    for (const { texture, layer, origin, size, bytes } of this.#grid.uploads()) {
      if (texture === 'ground' && !this.hasGround) {
        if (isZero(bytes)) continue;
        ground.value = this.#blanks.add(new DataArrayTexture(null, ...this.#grid.textureSize('ground')!));
        this.hasGround = true;
        // A new texture is all 0, as the ground was until now.
        this.#blanks.areBlank(renderer);
      }
      const data = texture === 'sky' ? new Uint32Array(bytes.slice().buffer) : bytes;
      write(renderer, { climate, ground, sky }[texture].value, origin, layer, size, data);
      this.version++;
    }
  }

  dispose(): void {
    this.#blanks.dispose();
  }
}

function isZero(bytes: Uint8Array): boolean {
  let at = 0;
  while (at < bytes.length && bytes[at] === 0) at++;
  return at === bytes.length;
}
