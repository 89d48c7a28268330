// Clouds without WebGPU. Asking the engine for every cell's would be slow, so noise adds the detail to a coarse grid.

import type { Climate, SeasonCycle } from 'frostline';

import { clamp, fractal, mix, smoothstep } from '../maths';
import type { Scene } from '../scenes/scene';

const CELLS_PER_SAMPLE = 7;

export class Clouds {
  readonly #billows: Float32Array;

  constructor({ width, levels, simulation }: Scene) {
    const size = simulation.spansGlobe ? 14 : 70;
    const billow = (col: number, row: number): number => fractal(col / size, row / size, 4);
    // It drifts round and round, so its east edge fades into what lies before its west edge.
    this.#billows = levels.map((_, at) => {
      const [col, row] = [at % width, Math.floor(at / width)];
      const fade = smoothstep(0.9 * width, width, col);
      return fade > 0 ? mix(billow(col, row), billow(col - width, row), fade) : billow(col, row);
    });
  }

  paint(pixels: Uint8ClampedArray, climate: Climate, seasons: SeasonCycle): void {
    const { width, height } = climate;
    const [across, down] = [Math.ceil(width / CELLS_PER_SAMPLE), Math.ceil(height / CELLS_PER_SAMPLE)];
    const samples = new Float32Array(across * down).map((_, at) => {
      const [x, y] = [(at % across) + 0.5, Math.floor(at / across) + 0.5];
      return climate.conditions((x * width) / across, (y * height) / down)?.cloud ?? 0;
    });
    const [billows, line] = [this.#billows, new Float32Array(across + 1)];
    const drift = Math.floor((1 - seasons.phase) * width);
    for (let row = 0; row < height; row++) {
      const y = clamp(((row + 0.5) * down) / height - 0.5, 0, down - 1);
      const [above, below] = [Math.floor(y) * across, Math.ceil(y) * across];
      for (let at = 0; at < across; at++) line[at] = mix(samples[above + at], samples[below + at], y % 1);
      for (let col = 0; col < width; col++) {
        const x = Math.max(((col + 0.5) * across) / width - 0.5, 0);
        const left = x | 0;
        const cloud = mix(line[left], line[Math.min(left + 1, across - 1)], x - left);
        if (cloud < 0.3) continue;
        const cover = 0.55 * smoothstep(0.55, 1.5, cloud * (1 + 0.5 * billows[row * width + ((col + drift) % width)]));
        const byte = 4 * (row * width + col);
        for (let part = byte; part < byte + 3; part++) pixels[part] += (240 - pixels[part]) * cover;
      }
    }
  }
}
