// Rivers without WebGPU, as lines from each cell to the next.

import type { Climate } from 'frostline';

import type { Scene } from '../scenes/scene';

/** Listing every river cell takes too long for each frame, and rivers change slowly. */
const STALE_MS = 400;
/** In cells: how wide the greatest river is drawn at its usual flow, if it is really narrower, and the step between widths. */
const [GREATEST, STEP] = [1.8, 0.15];
const [WATER, ICE] = ['rgb(44 108 160 / 0.9)', 'rgb(160 196 222 / 0.9)'];

export class Rivers {
  readonly #scene: Scene;
  /** By width in steps, which is negative under ice. */
  readonly #lines = new Map<number, Path2D>();
  #listed = { version: -1, at: -Infinity };

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** The screen's unit must be a cell. */
  draw(screen: CanvasRenderingContext2D, climate: Climate, isStill: boolean): void {
    if (climate.version !== this.#listed.version && (isStill || performance.now() - this.#listed.at > STALE_MS)) this.#list(climate);
    screen.lineCap = 'round';
    for (const [steps, line] of this.#lines) {
      Object.assign(screen, { lineWidth: STEP * Math.abs(steps), strokeStyle: steps < 0 ? ICE : WATER }).stroke(line);
    }
  }

  #list(climate: Climate): void {
    const { width, levels } = this.#scene;
    const rivers = (climate.rivers() ?? []).filter(({ col, row }) => levels[row * width + col] >= 0);
    const greatest = rivers.reduce((most, river) => Math.max(most, river.usualFlow), 1e-9);
    const cellMetres = climate.lighting(0, 0)?.cellMetres ?? 1;
    this.#lines.clear();
    for (const { col, row, downstream, flow, width: metres, iceCm } of rivers) {
      const steps = Math.round(Math.max(metres / cellMetres, GREATEST * Math.min(flow / greatest, 3) ** 0.35) / STEP) * (iceCm > 2 ? -1 : 1);
      // One that crosses the seam would be drawn right across the map.
      if (!downstream || Math.abs(steps) < 2 || Math.abs(downstream[0] - col) > 1) continue;
      const line = this.#lines.get(steps) ?? new Path2D();
      line.moveTo(col + 0.5, row + 0.5);
      line.lineTo(downstream[0] + 0.5, downstream[1] + 0.5);
      this.#lines.set(steps, line);
    }
    this.#listed = { version: climate.version, at: performance.now() };
  }
}
