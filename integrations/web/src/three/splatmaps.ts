import { DataTexture, LinearFilter, RepeatWrapping, type WebGLRenderer } from 'three';

import type { ClimateGrid } from '../grid.js';
import type { Splatmaps } from '../splatmaps.js';
import { Blanks, write } from './textures.js';

/** Keeps two textures in step with some splatmaps. */
export class SplatTextures {
  readonly splatmaps: Splatmaps;
  readonly textures: [DataTexture, DataTexture];
  readonly #blanks = new Blanks();
  #version = 0;

  constructor(splatmaps: Splatmaps, wraps: boolean) {
    const create = (): DataTexture => {
      const texture = this.#blanks.add(new DataTexture(null, splatmaps.width, splatmaps.height));
      texture.magFilter = texture.minFilter = LinearFilter;
      if (wraps) texture.wrapS = RepeatWrapping;
      return texture;
    };
    this.splatmaps = splatmaps;
    this.textures = [create(), create()];
    // As in `Textures`.
    Object.seal(this);
  }

  update(renderer: WebGLRenderer, climate: ClimateGrid): void {
    const { width, height, maps, version } = this.splatmaps;
    // The game may have updated them itself, and so been told of some rows in our place.
    const [isBehind, changed] = [version !== this.#version, this.splatmaps.update(climate)];
    this.#version = this.splatmaps.version;
    for (const [start, end] of this.#blanks.areBlank(renderer) || isBehind ? [[0, height]] : changed) {
      maps.forEach((map, half) => write(renderer, this.textures[half], [0, start], 0, [width, end - start], map.subarray(4 * width * start)));
    }
  }

  dispose(): void {
    this.#blanks.dispose();
  }
}
