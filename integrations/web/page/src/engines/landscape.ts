// The ground without WebGPU, in the colours of frostline's own preview.

import { type Climate, type SeasonCycle, WATER_FREEZE_POINT } from 'frostline';

import { clamp, mix, smoothstep } from '../maths';
import type { Scene } from '../scenes/scene';

type Colour = readonly [number, number, number];

const COLOURS = {
  desert: [189, 148, 101], sand: [196, 174, 128], grass: [118, 128, 70], meadow: [85, 120, 56], forest: [48, 94, 48],
  spring: [96, 132, 52], autumn: [168, 120, 44], bare: [112, 98, 82], straw: [176, 156, 96], rock: [123, 114, 108], snow: [236, 238, 242],
  shallows: [54, 124, 150], deep: [21, 45, 83], ice: [190, 214, 231],
} satisfies Record<string, Colour>;

function blend(from: Colour, to: Colour, share: number): Colour {
  return [mix(from[0], to[0], share), mix(from[1], to[1], share), mix(from[2], to[2], share)];
}

function greenAt(wet: number): Colour {
  return blend(blend(COLOURS.grass, COLOURS.meadow, smoothstep(0.3, 0.55, wet)), COLOURS.forest, smoothstep(0.5, 0.95, wet));
}

/** Plants thin out into bare ground as the climate gets drier. */
function over(plants: Colour, wet: number): Colour {
  return blend(blend(COLOURS.desert, COLOURS.sand, smoothstep(0.02, 0.22, wet)), plants, smoothstep(0.2, 0.4, wet));
}

/** The simulation's land: by how lush its climate is in 32 steps, and in 8 each by its green leaves, its gold ones and its drought. */
const SIMULATED = Uint8Array.from(Array.from({ length: 32 * 512 }, (_, at) => {
  const [wet, green, gold, parched] = [(at >> 9) / 31, ((at >> 6) & 7) / 7, ((at >> 3) & 7) / 7, (at & 7) / 7];
  const rest = blend(blend(COLOURS.bare, COLOURS.straw, parched), COLOURS.autumn, Math.min(gold / Math.max(1 - green, 0.01), 1));
  return over(blend(rest, greenAt(wet), green), wet);
}).flat());

/** From 0 to 31, as `frostline_lushness` has it. The normal year is slow to read, so on a large map neighbours share one. */
function lushness(climate: Climate): Uint8Array {
  const { width, height } = climate;
  const all = new Uint8Array(width * height);
  const step = width * height > 3e5 ? 4 : 1;
  for (let row = 0; row < height; row += step) {
    for (let col = 0; col < width; col += step) {
      const { celsius, precipitationMm } = climate.normals(col, row)!;
      const dried = 380 + 22 * Math.max(celsius.reduce((sum, month) => sum + month) / 12, 0);
      const lush = 31.5 / (1 + (dried / precipitationMm) ** 2);
      for (let down = row; down < row + step; down++) all.fill(lush, down * width + col, down * width + Math.min(col + step, width));
    }
  }
  return all;
}

/** Classic's land, by the top six bits of its moisture and of its temperature. `trend` is 1 in spring and -1 in autumn. */
function palette(trend: number): Uint8Array {
  const colours = new Uint8Array(3 * 64 * 64);
  for (let at = 0; at < 64 * 64; at++) {
    const [wet, warmth] = [(at >> 6) / 63, (at & 63) / 63];
    const turned = smoothstep(0.02, 0.3, Math.abs(trend)) * (1 - smoothstep(0.38, 0.5, warmth));
    const leaves = blend(greenAt(wet), trend > 0 ? COLOURS.spring : COLOURS.autumn, turned);
    const plants = blend(COLOURS.bare, leaves, smoothstep(0.25, 0.34, warmth));
    colours.set(over(plants, wet), 3 * at);
  }
  return colours;
}

/** Sunlight from the north-west, where flat ground has 1. It is scaled so that plains and alps both show their shape. */
function hillShade({ width, height, levels }: Scene): Float32Array {
  const surface = (col: number, row: number): number =>
    Math.max(levels[clamp(row, 0, height - 1) * width + clamp(col, 0, width - 1)], 0);
  const rise = (at: number, right: number, down: number): number => {
    const [col, row] = [at % width, Math.floor(at / width)];
    return (surface(col + right, row + down) - surface(col - right, row - down)) / 2;
  };
  const slopes = levels.map((_, at) => Math.abs(rise(at, 0, 1))).filter((slope) => slope > 0);
  const relief = (0.3 * slopes.length) / Math.max(slopes.reduce((sum, slope) => sum + slope, 0), 1e-9);
  return levels.map((_, at) => {
    const [east, south] = [relief * rise(at, 1, 0), relief * rise(at, 0, 1)];
    return (0.3 + 0.7 * Math.max((0.8 * (east + south) + 1) / Math.sqrt(east * east + south * south + 1), 0)) ** (1 / 2.2);
  });
}

const TRENDS = 8;
const palettes: Uint8Array[] = [];

export class Landscape {
  readonly #scene: Scene;
  readonly #cells: Uint8Array;
  readonly #light: Float32Array;
  /** On land, how near the summits; on water, how near the deepest. */
  readonly #extreme: Float32Array;
  readonly #floods: Float32Array;
  #simulated?: { lush: Uint8Array; fields: Float32Array[] };

  constructor(scene: Scene) {
    const { levels } = scene;
    const deepest = levels.reduce((low, level) => Math.min(low, level), -0.001);
    const highest = levels.reduce((high, level) => Math.max(high, level), 4);
    this.#scene = scene;
    this.#cells = new Uint8Array(4 * levels.length);
    this.#floods = new Float32Array(levels.length);
    this.#light = hillShade(scene);
    this.#extreme = levels.map((level) => (level < 0 ? (level / deepest) ** 0.7 : 0.8 * smoothstep(0.45, 1, level / highest)));
  }

  paint(pixels: Uint8ClampedArray, climate: Climate, seasons: SeasonCycle): void {
    const { width, height, levels } = this.#scene;
    const [cells, lights, extreme] = [climate.rawData(this.#cells), this.#light, this.#extreme];
    const { shallows, deep, ice, rock, snow } = COLOURS;
    const plants = this.#plants(climate);
    const floods = plants && climate.readField('floodCm', [0, 0], [width, height], this.#floods);
    for (let row = 0; row < height; row++) {
      const trend = Math.round(TRENDS * (2 * seasons.evaluateAt(climate, 0, row)!.warming - 1));
      const colours = plants ? SIMULATED : (palettes[trend + TRENDS] ??= palette(trend / TRENDS));
      for (let at = row * width; at < (row + 1) * width; at++) {
        const byte = 4 * at;
        const warmth = cells[byte + 3];
        // A cell is one pixel, so thin snow is a veil: patches would look like noise.
        const cover = Math.min(Math.sqrt(cells[byte + 2] / 150), 1);
        if (levels[at] >= 0) {
          const flooded = floods ? Math.min(floods[at] / 40, 0.85) : 0;
          const entry = 3 * (plants?.(at) ?? ((cells[byte + 1] >> 2) << 6) | (warmth >> 2));
          const barren = extreme[at] * clamp((115 - cells[byte]) / 50, 0, 1);
          for (let part = 0; part < 3; part++) {
            // The sky lights the shadows, and so they are bluer.
            const light = part === 2 ? 0.15 + 0.85 * lights[at] : lights[at];
            pixels[byte + part] = mix(light * mix(mix(colours[entry + part], rock[part], barren), snow[part], cover), shallows[part], flooded);
          }
        } else if (warmth <= 255 * WATER_FREEZE_POINT) {
          for (let part = 0; part < 3; part++) pixels[byte + part] = mix(ice[part], snow[part], 0.35 * cover);
        } else {
          for (let part = 0; part < 3; part++) pixels[byte + part] = mix(shallows[part], deep[part], extreme[at]);
        }
        pixels[byte + 3] = 255;
      }
    }
  }

  /** Gives a cell's place in {@link SIMULATED}, unless the climate is classic. */
  #plants(climate: Climate): ((at: number) => number) | undefined {
    if (!climate.simulationOptions) return undefined;
    const { lush, fields } = (this.#simulated ??= { lush: lushness(climate), fields: [] });
    const [green, gold, parched] = (['leaves', 'autumnLeaves', 'parched'] as const).map(
      (field, at) => (fields[at] = climate.readField(field, [0, 0], [climate.width, climate.height], fields[at])),
    );
    return (at) => (lush[at] << 9) | ((7.5 * green[at]) << 6) | ((7.5 * gold[at]) << 3) | (7.5 * parched[at]);
  }
}
