import { type Pair, readTerrain } from 'frostline';

import type { Scene } from './scene';

/** The CPU engine keeps up with a map of this size. */
const [MOST_CELLS, LONGEST_SIDE] = [400_000, 2048];
const MOST_MEGABYTES = 256;
const DEFAULT_CELL_METRES = 100;

/** A visitor's own terrain file, made smaller if it is large. */
export async function heightmap(file: File): Promise<Scene> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`this page reads files of up to ${MOST_MEGABYTES} MB`);
  const terrain = await readTerrain(await file.arrayBuffer(), file.name);
  const { map: whole, simulationOptions, temperatureOptions, latitudes, assumptions } = terrain;

  const longest = Math.max(whole.width, whole.height);
  const shrink = Math.max(1, Math.sqrt((whole.width * whole.height) / MOST_CELLS), longest / LONGEST_SIDE);
  const [width, height]: Pair = [Math.ceil(whole.width / shrink), Math.ceil(whole.height / shrink)];
  const map = shrink > 1 ? whole.resample([width, height]) : whole;
  if (shrink > 1) {
    // A cell size that follows from the latitudes scales by itself.
    const before = simulationOptions.cellMetres ?? (latitudes ? undefined : DEFAULT_CELL_METRES);
    simulationOptions.cellMetres = before && before * shrink;
    const cell = before ? `, so that a cell is now ${Math.round(before * shrink)} m across` : '';
    assumptions.push(`resampled from ${whole.width}×${whole.height} to ${width}×${height}${cell}`);
  }
  const [levels, wraps] = [map.levels(), map.wraps];
  map.dispose();
  whole.dispose();
  return {
    kind: 'own',
    name: file.name,
    width,
    height,
    levels,
    wraps,
    simulation: simulationOptions,
    classic: { temperature: temperatureOptions },
    seasons: { oppositeHemispheres: true },
    focus: [width >> 1, height >> 1],
    // Their advice names options, which a visitor cannot set.
    assumptions: assumptions.map((assumption) => assumption.replace(/; (.* )?see .*/, '')),
  };
}
