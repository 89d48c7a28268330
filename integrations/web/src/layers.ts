// The false colours of a preview.

import { cpu } from './engine.js';
import { choice } from './options.js';

export const LAYERS = [
  'landscape', 'temperature', 'moisture', 'snowDepth', 'effectiveTemperature',
  'celsius', 'precipitationMmPerDay', 'cloud', 'wind', 'snowCm', 'iceCm', 'wetness', 'shelter', 'sunlight', 'fog', 'snowPacking',
  'soilWater', 'leaves', 'growth', 'floodCm',
] as const;

/**
 * What a `Preview` draws: the landscape, or one value in false colour. Those from `'celsius'` on are fields of the
 * conditions, and classic has only `'shelter'` of them. A later release may add members, so give a `switch` a default.
 */
export type PreviewLayer = (typeof LAYERS)[number];

/** Rising values, each with the red, green and blue bytes that it is drawn in. The landscape has none. */
export function legend(layer: PreviewLayer): { value: number; colour: number[] }[] {
  const list = cpu().legend(choice('layer', layer, LAYERS));
  return Array.from({ length: list.length / 4 }, (_, at) => ({ value: list[4 * at], colour: [...list.subarray(4 * at + 1, 4 * at + 4)] }));
}
