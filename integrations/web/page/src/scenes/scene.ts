import { type ClassicOptions, HeightMap, type Pair, type SeasonOptions, type SimulationOptions } from 'frostline';

/** A map and how each model should treat it. It is plain data, so that a save can hold it. */
export interface Scene {
  kind: 'earth' | 'valley' | 'own';
  name: string;
  width: number;
  height: number;
  levels: Float32Array;
  wraps: boolean;
  simulation: SimulationOptions;
  classic: ClassicOptions;
  seasons: SeasonOptions;
  /** The cell that is pointed at to begin with. */
  focus: Pair;
  assumptions: string[];
}

export function mapOf({ kind, width, height, levels, wraps }: Scene): HeightMap {
  // The valley's river reaches the map's edge, and would be taken for the sea.
  const surfaces = kind === 'valley' ? Array.from(levels, (level) => (level < 0 ? 'lake' : 'land')) : undefined;
  return new HeightMap(width, height, levels, { wraps, surfaces });
}
