import type { Pair } from 'frostline';

import type { Camera } from './camera';
import type { Mark } from './marks';
import { clamp } from './maths';
import type { Scene } from './scenes/scene';

export type Tool = 'look' | 'erase' | Mark['kind'];

export const ZOOM_STEP = 1.5;

/** In pixels, so that a tool suits any map at any zoom. */
const SIZES = { fire: 26, roof: 18, storm: 60, plough: 12, nudge: 10, margin: 24 };

export interface Listener {
  looked(): void;
  pointed(isByKey: boolean): void;
  marked(mark: Mark): void;
  erased(cell: Pair): void;
}

/** What a visitor can do on the map, by pointer or by key. Points are in pixels. */
export class Hand {
  tool: Tool = 'look';
  readonly #camera: Camera;
  readonly #listener: Listener;
  #scene: Scene | undefined;
  #road = Date.now();
  #pinned: Pair = [0, 0];
  #hovered: Pair | undefined;

  constructor(camera: Camera, listener: Listener) {
    this.#camera = camera;
    this.#listener = listener;
  }

  /** The cell under the mouse, or else the one last chosen. */
  get cursor(): Pair {
    return this.#hovered ?? this.#pinned;
  }

  /** Starts afresh if the scene is of another map. */
  enter(scene: Scene): void {
    const isSame = (['name', 'width', 'height', 'wraps'] as const).every((key) => scene[key] === this.#scene?.[key]);
    this.#scene = scene;
    if (isSame) return;
    [this.#pinned, this.#hovered] = [scene.focus, undefined];
    this.fit();
  }

  /** What is ploughed from now on is another road. */
  startRoad(): void {
    this.#road++;
  }

  fit(): void {
    if (this.#scene) this.#camera.fit(this.#scene);
    this.#listener.looked();
  }

  pan(by: Pair): void {
    this.#camera.pan(by);
    this.#listener.looked();
  }

  zoom(factor: number, point?: Pair): void {
    this.#camera.zoom(factor, point);
    this.#listener.looked();
  }

  hover(point: Pair | undefined): void {
    this.#hovered = point && this.#camera.cellAt(point);
    this.#listener.pointed(false);
  }

  /** Chooses a cell, and uses the tool there. */
  use(point: Pair): void {
    const [cell, kind] = [this.#camera.cellAt(point), this.tool];
    if (!cell || !this.#scene) return;
    this.#pin(cell, false);
    if (kind === 'plough') this.#plough(cell, cell);
    else if (kind === 'erase') this.#listener.erased(cell);
    else if (kind !== 'look') this.#listener.marked({ kind, col: cell[0], row: cell[1], radius: this.#cells(SIZES[kind]) });
  }

  plough(start: Pair, end: Pair): void {
    const [from, to] = [this.#camera.cellAt(start), this.#camera.cellAt(end)];
    if (!from || !to || !this.#scene) return;
    this.#pin(to, false);
    this.#plough(from, to);
  }

  /** Where the cursor is, once it has been fetched to the middle if the map was moved away from it. */
  cursorInSight(): Pair {
    const { width, height } = this.#camera;
    const [x, y] = this.#camera.pointOf(this.cursor);
    if (x < 0 || x > width || y < 0 || y > height) this.#pin(this.#camera.cellAt([width / 2, height / 2])!, true);
    return this.#camera.pointOf(this.cursor);
  }

  /** Moves the cursor a step, and the map with it near an edge. */
  nudge([right, down]: Pair, isPloughing: boolean): void {
    if (!this.#scene) return;
    this.cursorInSight();
    const [from, step, { width, height, wraps }] = [this.cursor, this.#cells(SIZES.nudge), this.#scene];
    const col = from[0] + right * step;
    const to: Pair = [wraps ? col : clamp(col, 0, width - 1), clamp(from[1] + down * step, 0, height - 1)];
    const [x, y] = this.#camera.pointOf(to);
    const inside = (at: number, size: number): number => clamp(at, SIZES.margin, size - SIZES.margin) - at;
    const by: Pair = [inside(x, this.#camera.width), inside(y, this.#camera.height)];
    if (by[0] || by[1]) this.pan(by);
    this.#pin(to, true);
    if (isPloughing) this.#plough(from, to);
  }

  #cells(pixels: number): number {
    return Math.max(1, Math.round(pixels * this.#camera.cellsPerPixel));
  }

  #pin(cell: Pair, isByKey: boolean): void {
    [this.#pinned, this.#hovered] = [cell, undefined];
    this.#listener.pointed(isByKey);
  }

  #plough(from: Pair, to: Pair): void {
    this.#listener.marked({ kind: 'plough', from, to, width: this.#cells(SIZES.plough), road: this.#road });
  }
}
