import type { Climate, ClimateGrid, PreviewView, SeasonCycle } from 'frostline';

import type { Scene } from '../scenes/scene';

/** Where climates run and are drawn. */
export interface Engine {
  /** For the visitor. */
  readonly name: string;
  readonly canvas: HTMLCanvasElement;
  /** The most pixels that it should draw in a moving picture, and in a still one. */
  readonly pixels: { moving: number; still: number };
  /** Carries on from `grid`, which is then the engine's to dispose of. If it throws, `grid` is left as it was. */
  run(scene: Scene, grid: ClimateGrid): Promise<Running>;
}

/** One climate on an engine. */
export interface Running {
  readonly climate: Climate;
  /** Resolves when the picture is finished. */
  draw(seasons: SeasonCycle, view: PreviewView, isStill: boolean): Promise<void>;
  dispose(): void;
}
