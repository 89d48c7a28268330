import { BufferAttribute, BufferGeometry } from 'three';

import type { HeightMap } from '../map.js';
import type { Pair } from '../types.js';

/**
 * A sheet with a vertex over the centre of each cell. One more ring of them carries the slope on past the edge, so that tiles leave no
 * gap. `scale` turns the map's levels into heights.
 */
export function terrainGeometry(map: HeightMap, centre: (col: number, row: number) => Pair, scale: number): BufferGeometry {
  const [{ width, height }, levels] = [map, map.levels()];
  const within = (at: number, side: number): number => Math.min(Math.max(at, 0), side - 1);
  const level = (col: number, row: number): number => levels[within(row, height) * width + within(col, width)];
  const [across, count] = [width + 2, (width + 2) * (height + 2)];
  const [positions, uvs, corners] = [new Float32Array(3 * count), new Float32Array(2 * count), new Uint32Array(6 * (width + 1) * (height + 1))];
  for (let at = 0, next = 0; at < count; at++) {
    const [col, row] = [(at % across) - 1, Math.floor(at / across) - 1];
    const [x, z] = centre(col, row);
    const inward = level(2 * within(col, width) - col, 2 * within(row, height) - row);
    positions.set([x, scale * (2 * level(col, row) - inward), z], 3 * at);
    uvs.set([(col + 0.5) / width, (row + 0.5) / height], 2 * at);
    if (col === width || row === height) continue;
    // The diagonal turns from row to row, as the rows of hexes need.
    const [right, below, both] = [at + 1, at + across, at + across + 1];
    corners.set(row % 2 === 0 ? [at, below, right, right, below, both] : [at, below, both, at, both, right], next);
    next += 6;
  }
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(corners, 1));
  geometry.setAttribute('position', new BufferAttribute(positions, 3)).setAttribute('uv', new BufferAttribute(uvs, 2));
  geometry.computeVertexNormals();
  return geometry;
}
