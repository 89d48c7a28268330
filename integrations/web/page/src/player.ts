import type { PreviewLayer } from 'frostline';

import type { Camera } from './camera';
import { cpuEngine } from './engines/cpu';
import type { Engine } from './engines/engine';
import { gpuEngine } from './engines/gpu';
import { type Plan, World } from './world';

/** After a longer frame the year slows down, or each frame would have more to do than the last. */
const LONGEST_STEP_SECONDS = 0.25;
/** How long a picture stands before it is drawn again at full resolution. */
const SETTLE_MS = 250;

export interface Listener {
  /** A frame is finished. It is still if no other will follow until something changes. */
  drawn(world: World, frame: { milliseconds: number; isStill: boolean }): void;
  fellBack(): void;
}

/** Steps and draws the world, one frame at a time. Changes run between frames, so a save never meets a step. */
export class Player {
  engine!: Engine;
  /** There is none until the first has opened. */
  world: World | undefined;
  speed = 1;
  layer: PreviewLayer = 'landscape';
  /** Whether the visitor has hold of the date. */
  isHeld = false;
  readonly #camera: Camera;
  readonly #listener: Listener;
  readonly #jobs: (() => void | Promise<void>)[] = [];
  #gpu: Engine | undefined;
  #needs: 'frame' | 'still' | 'nothing' = 'frame';

  constructor(camera: Camera, listener: Listener) {
    this.#camera = camera;
    this.#listener = listener;
  }

  /** Whether a change has yet to be drawn. */
  get isBusy(): boolean {
    return this.#jobs.length > 0 || this.#needs === 'frame';
  }

  /** Takes the place of the world, unless it throws. Call it from a job. */
  async open(plan: Plan): Promise<void> {
    const running = await this.engine.run(plan.scene, plan.grid).catch((error: unknown) => {
      if (this.engine !== this.#gpu) throw error;
      this.#leaveGpu('WebGPU failed');
      return this.engine.run(plan.scene, plan.grid);
    });
    this.world?.running.dispose();
    this.world = new World(plan, running);
  }

  queue(job: () => void | Promise<void>): void {
    this.#jobs.push(job);
  }

  redraw(): void {
    this.#needs = 'frame';
  }

  /** Opens the best engine that there is, and then runs the jobs and the frames. */
  async play(): Promise<never> {
    this.#gpu = await gpuEngine(() => this.queue(() => this.#fallBack('the GPU was lost'))).catch(() => undefined);
    this.engine = this.#gpu ?? cpuEngine('WebGPU is not available');
    let [before, lastDrawn] = [performance.now(), 0];
    for (;;) {
      await new Promise(requestAnimationFrame);
      const wasStopped = this.#isStopped;
      for (const job of this.#jobs.splice(0)) {
        await job();
        this.redraw();
      }
      const now = performance.now();
      const seconds = wasStopped ? 0 : Math.min((now - before) / 1000, LONGEST_STEP_SECONDS);
      before = now;
      if (!this.world) continue;
      const isStill = this.#isStopped && this.#needs !== 'frame';
      if (isStill && (this.#needs === 'nothing' || now - lastDrawn < SETTLE_MS)) continue;

      this.#needs = isStill ? 'nothing' : 'still';
      try {
        await this.#frame(this.world, seconds, isStill);
        lastDrawn = performance.now();
        this.#listener.drawn(this.world, { milliseconds: lastDrawn - now, isStill });
      } catch (error) {
        if (this.engine !== this.#gpu) throw error;
        await this.#fallBack('the GPU was lost');
      }
    }
  }

  get #isStopped(): boolean {
    return this.isHeld || (this.world?.seasons.paused ?? true);
  }

  async #frame(world: World, seconds: number, isStill: boolean): Promise<void> {
    const { canvas, pixels } = this.engine;
    // Reads trail the GPU, and in a paused world no later frame would bring them up to date.
    if (this.#isStopped) await world.climate.sync();
    else world.step(seconds * this.speed);

    const camera = this.#camera;
    const most = isStill ? pixels.still : pixels.moving;
    const scale = Math.min(devicePixelRatio, Math.sqrt(most / (camera.width * camera.height)));
    const [width, height] = [Math.ceil(camera.width * scale), Math.ceil(camera.height * scale)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    await world.running.draw(world.seasons, { ...camera.view(width), layer: this.layer }, isStill);
  }

  #leaveGpu(why: string): void {
    this.engine = cpuEngine(why);
    this.#listener.fellBack();
  }

  /** Carries on, on the CPU. */
  async #fallBack(why: string): Promise<void> {
    if (this.engine !== this.#gpu) return;
    if (!this.world) return this.#leaveGpu(why);
    const { scene, seasons, marks, running } = this.world;
    const grid = running.climate.snapshot();
    this.#leaveGpu(why);
    await this.open({ scene, grid, seasons, marks });
    this.redraw();
  }
}
