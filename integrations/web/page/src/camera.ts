import type { Pair, PreviewView } from 'frostline';

import { clamp, wrap } from './maths';
import type { Scene } from './scenes/scene';

const CLOSEST = 1 / 24;

/** Which part of the map shows. Points are in CSS pixels from the top left of the picture. */
export class Camera {
  width = 1;
  height = 1;
  cellsPerPixel = 1;
  #middle: Pair = [0, 0];
  #map = { width: 1, height: 1, wraps: false };

  /** Shows the whole scene. */
  fit(scene: Scene): void {
    this.#map = scene;
    this.#aim([scene.width / 2, scene.height / 2], this.#furthest);
  }

  /** Keeps the same share of the map in sight. */
  resize(width: number, height: number): void {
    const share = this.cellsPerPixel / this.#furthest;
    [this.width, this.height] = [width, height];
    this.#aim(this.#middle, share * this.#furthest);
  }

  /** Drags the map by so many pixels. */
  pan([right, down]: Pair): void {
    this.#aim(this.positionAt([this.width / 2 - right, this.height / 2 - down]), this.cellsPerPixel);
  }

  /** Magnifies the map, and keeps what is under `point` there. */
  zoom(factor: number, point: Pair = [this.width / 2, this.height / 2]): void {
    const [x, y] = this.positionAt(point);
    const scale = this.#allowed(this.cellsPerPixel / factor);
    this.#aim([x - (point[0] - this.width / 2) * scale, y - (point[1] - this.height / 2) * scale], scale);
  }

  positionAt([x, y]: Pair): Pair {
    const [col, row] = this.#middle;
    return [col + (x - this.width / 2) * this.cellsPerPixel, row + (y - this.height / 2) * this.cellsPerPixel];
  }

  /** Its column may be past the edge of a map that wraps. There is none off the map. */
  cellAt(point: Pair): Pair | undefined {
    const [col, row] = this.positionAt(point).map(Math.floor);
    const { width, height, wraps } = this.#map;
    return row >= 0 && row < height && (wraps || (col >= 0 && col < width)) ? [col, row] : undefined;
  }

  /** The middle of a cell; on a map that wraps, of the nearest of its repeats. */
  pointOf([col, row]: Pair): Pair {
    const { width, wraps } = this.#map;
    const right = col + 0.5 - this.#middle[0];
    const nearest = wraps ? wrap(right + width / 2, width) - width / 2 : right;
    return [this.width / 2 + nearest / this.cellsPerPixel, this.height / 2 + (row + 0.5 - this.#middle[1]) / this.cellsPerPixel];
  }

  /** For a canvas that is so many of its own pixels wide. */
  view(pixels: number): PreviewView {
    return { corner: this.positionAt([0, 0]), unitsPerPixel: (this.cellsPerPixel * this.width) / pixels };
  }

  get #furthest(): number {
    return Math.max(this.#map.width / this.width, this.#map.height / this.height);
  }

  #allowed(cellsPerPixel: number): number {
    return clamp(cellsPerPixel, Math.min(CLOSEST, this.#furthest), this.#furthest);
  }

  #aim([x, y]: Pair, cellsPerPixel: number): void {
    const { width, height, wraps } = this.#map;
    this.cellsPerPixel = this.#allowed(cellsPerPixel);
    const within = (at: number, cells: number, pixels: number): number => {
      const margin = Math.min(cells, pixels * this.cellsPerPixel) / 2;
      return clamp(at, margin, cells - margin);
    };
    this.#middle = [wraps ? wrap(x, width) : within(x, width, this.width), within(y, height, this.height)];
  }
}
