// Makes `earth.bin`, so that the page opens without the full picture or the code that reads terrain files.

import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';

import { readTerrain } from 'frostline';

const SOURCE = new URL('../../../assets/earth.png', import.meta.url);
const SIZE = [900, 450];

/** Gzipped 16-bit integers: the width, the height, and then each cell's metres less those of the cell before. */
async function pack() {
  const terrain = await readTerrain(await readFile(SOURCE), 'earth.png', { seaLevel: 11000, metresPerUnit: 1 });
  const metres = terrain.map.withWrap(true).resample(SIZE).levels().map((level) => {
    // Depths only tint the sea, so they can be coarser. Rounding down keeps every coast.
    const step = level < 0 ? 200 : 8;
    return step * Math.floor((level * terrain.simulationOptions.levelMetres) / step);
  });
  return gzipSync(Int16Array.from([...SIZE, ...metres.map((here, at) => here - (metres[at - 1] ?? 0))]), { level: 9 });
}

export function earth() {
  let packed;
  return {
    name: 'earth',
    configureServer(server) {
      server.middlewares.use('/earth.bin', (_request, response, next) => {
        (packed ??= pack()).then((bytes) => response.end(bytes), next);
      });
    },
    async generateBundle() {
      this.emitFile({ type: 'asset', fileName: 'earth.bin', source: await pack() });
    },
  };
}
