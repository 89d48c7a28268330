import type { Pair } from 'frostline';

import { Camera } from './camera';
import type { History } from './history';
import { mix } from './maths';
import { Player } from './player';
import { byId, setText } from './ui/dom';
import { inspect } from './ui/inspector';
import { showLayers } from './ui/layers';
import { drawMarkers } from './ui/markers';
import { say } from './ui/message';
import { showSettings } from './ui/settings';
import { showChoices, showDate } from './ui/status';
import type { World } from './world';

/** Figures that changed on every frame could not be read. */
const READING_MS = 250;

/** Keeps all that the page shows in step with the world. */
export class Screen {
  readonly camera = new Camera();
  readonly player = new Player(this.camera, {
    drawn: (world, { milliseconds, isStill }) => this.#drawn(world, milliseconds, isStill),
    fellBack: () => say('The graphics card stopped answering, so the page carries on without it.', 'problem'),
  });

  readonly #map = byId('map');
  readonly #cursor: () => Pair;
  readonly #isWaiting: () => boolean;
  #frameMs: number | undefined;
  #lastRead = 0;

  /** `isWaiting` says whether another world is on its way. */
  constructor(cursor: () => Pair, isWaiting: () => boolean) {
    [this.#cursor, this.#isWaiting] = [cursor, isWaiting];
    const resize = (): void => {
      this.camera.resize(this.#map.clientWidth || 1, this.#map.clientHeight || 1);
      this.redraw();
    };
    resize();
    new ResizeObserver(resize).observe(this.#map);
  }

  redraw(): void {
    this.player.redraw();
    this.#map.ariaBusy = 'true';
    setText('checksum', '');
  }

  showWorld(world: World, history: History): void {
    showChoices(world, history);
    this.player.layer = showLayers(world.model);
    if (!this.#isWaiting()) showSettings(world);
    this.#lastRead = 0;
  }

  showCursor(isSpoken = false): void {
    const { world } = this.player;
    if (!world) return;
    drawMarkers(world.marks, this.#cursor(), this.camera);
    const sentence = inspect(world, this.#cursor());
    if (isSpoken) setText('spoken', sentence);
  }

  #drawn(world: World, milliseconds: number, isStill: boolean): void {
    const { engine, isBusy, isHeld } = this.player;
    if (!engine.canvas.isConnected) this.#map.querySelector('canvas')!.replaceWith(engine.canvas);
    showDate(world, !isHeld && !isBusy);
    if (!isStill) this.#frameMs = mix(this.#frameMs ?? milliseconds, milliseconds, Math.min(1, 0.1 + milliseconds / 500));

    if (world.seasons.paused || isHeld || performance.now() - this.#lastRead > READING_MS) {
      this.#lastRead = performance.now();
      this.showCursor();
      setText('engine', engine.name);
      setText('frame', `${this.#frameMs?.toFixed(1)} ms a frame`);
    } else {
      drawMarkers(world.marks, this.#cursor(), this.camera);
    }
    if (isBusy || this.#isWaiting()) return;
    this.#map.ariaBusy = 'false';
    if (isStill) setText('checksum', `checksum ${world.climate.checksum()}`);
  }
}
