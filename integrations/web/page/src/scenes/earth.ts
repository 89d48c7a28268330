import { PLANET } from 'frostline';

import type { Scene } from './scene';

const LEVEL_METRES = 550;

/** Fetches the file that `earth-plugin.js` makes. */
export async function earth(): Promise<Scene> {
  const { ok, body, status } = await fetch('earth.bin');
  if (!ok || !body) throw new Error(`failed to fetch it: the server answered ${status}`);
  const packed = new Int16Array(await new Response(body.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer());
  const [width, height] = packed;
  let metres = 0;
  return {
    kind: 'earth',
    name: 'The Earth',
    width,
    height,
    levels: Float32Array.from(packed.subarray(2), (rise) => (metres += rise) / LEVEL_METRES),
    wraps: true,
    simulation: { ...PLANET, levelMetres: LEVEL_METRES },
    // Sweden.
    focus: [Math.floor(0.541 * width), Math.floor(0.165 * height)],
    assumptions: [],
  };
}
