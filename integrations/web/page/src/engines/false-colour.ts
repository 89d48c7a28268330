// The layers without WebGPU, in the colours of frostline's own preview.

import { type Climate, type Field, type PreviewLayer, legend } from 'frostline';

import { clamp, mix } from '../maths';
import type { Scene } from '../scenes/scene';

const CHANNELS: PreviewLayer[] = ['temperature', 'moisture', 'snowDepth', 'effectiveTemperature'];
/** These are worked out from the sky for each cell, which is too slow for every cell of every frame. */
const SLOW: PreviewLayer[] = ['celsius', 'precipitationMmPerDay', 'cloud', 'wind', 'sunlight', 'fog', 'growth'];
const MOST_SAMPLES = { moving: 12_000, still: 110_000 };
const SHADES = 1024;

/** Row by row, with how many there are in a row. */
function valuesOf(climate: Climate, layer: PreviewLayer, isStill: boolean): [Float32Array, number] {
  const { width, height } = climate;
  if (CHANNELS.includes(layer)) {
    const [bytes, channel] = [climate.rawData(), CHANNELS.indexOf(layer)];
    return [new Float32Array(width * height).map((_, at) => bytes[4 * at + channel] / 255), width];
  }
  const step = SLOW.includes(layer) ? Math.ceil(Math.sqrt((width * height) / MOST_SAMPLES[isStill ? 'still' : 'moving'])) : 1;
  if (step === 1) return [climate.readField(layer as Field, [0, 0], [width, height]), width];
  const [across, down] = [Math.ceil(width / step), Math.ceil(height / step)];
  const sample = (_: number, at: number): number => {
    return climate.conditions((((at % across) + 0.5) * width) / across, ((Math.floor(at / across) + 0.5) * height) / down)![layer as Field];
  };
  return [new Float32Array(across * down).map(sample), across];
}

/** It may have fewer pixels than the map has cells. */
export function falseColour(climate: Climate, layer: PreviewLayer, isStill: boolean): ImageData {
  const stops = legend(layer);
  const [least, most] = [stops[0].value, stops.at(-1)!.value];
  const shades = new Uint8Array(4 * SHADES).map((_, byte) => {
    const value = mix(least, most, (byte >> 2) / (SHADES - 1));
    const next = Math.max(stops.findIndex((stop) => stop.value >= value), 1);
    const [low, high] = [stops[next - 1], stops[next]];
    // Colours blend as light does, and not as their bytes do.
    const [from, to] = [low, high].map(({ colour }) => (colour[byte % 4] ?? 255) ** 2.2);
    return Math.round(mix(from, to, (value - low.value) / (high.value - low.value)) ** (1 / 2.2));
  });
  const [[values, across], colours] = [valuesOf(climate, layer, isStill), new Uint32Array(shades.buffer)];
  const image = new ImageData(across, values.length / across);
  const pixels = new Uint32Array(image.data.buffer);
  values.forEach((value, at) => (pixels[at] = colours[Math.round((SHADES - 1) * clamp((value - least) / (most - least), 0, 1))]));
  return image;
}

/** A dark line along every shore, and clear elsewhere. */
export function coastOf({ width, height, levels }: Scene): ImageData {
  const image = new ImageData(width, height);
  levels.forEach((level, at) => {
    const beside = [(at + 1) % width > 0 ? levels[at + 1] : level, levels[at + width] ?? level];
    if (beside.some((other) => other < 0 !== level < 0)) image.data[4 * at + 3] = 140;
  });
  return image;
}
