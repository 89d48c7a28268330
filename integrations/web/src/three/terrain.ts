import { BufferAttribute, BufferGeometry } from 'three';

import type { HeightMap } from '../map.js';
import type { Pair } from '../types.js';

/** A sheet with a vertex over the centre of each cell. `scale` turns the map's levels into heights. */
export function terrainGeometry(map: HeightMap, centre: (col: number, row: number) => Pair, scale: number): BufferGeometry {
  const [{ width, height }, levels] = [map, map.levels()];
  const [positions, uvs] = [new Float32Array(3 * levels.length), new Float32Array(2 * levels.length)];
  const corners = new Uint32Array(6 * (width - 1) * (height - 1));
  for (let at = 0, next = 0; at < levels.length; at++) {
    const [col, row] = [at % width, Math.floor(at / width)];
    const [x, z] = centre(col, row);
    positions.set([x, scale * levels[at], z], 3 * at);
    uvs.set([(col + 0.5) / width, (row + 0.5) / height], 2 * at);
    if (col === width - 1 || row === height - 1) continue;
    // The diagonal turns from row to row, as the rows of hexes need.
    const [right, below, both] = [at + 1, at + width, at + width + 1];
    corners.set(row % 2 === 0 ? [at, below, right, right, below, both] : [at, below, both, at, both, right], next);
    next += 6;
  }
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(corners, 1));
  geometry.setAttribute('position', new BufferAttribute(positions, 3)).setAttribute('uv', new BufferAttribute(uvs, 2));
  geometry.computeVertexNormals();
  return geometry;
}
