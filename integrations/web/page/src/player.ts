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
  drawn(frame: { milliseconds: number; isStill: boolean }): void;
  fellBack(): void;
}

/** Steps and draws the world, one frame at a time. Changes run between frames, so a save never meets a step. */
export class Player {
  engine!: Engine;
  world!: World;
  speed = 1;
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

  /** Opens the best engine that there is, with a first world. */
  async start(plan: Promise<Plan>): Promise<void> {
    const onLost = (): void => this.queue(() => this.#fallBack('the GPU was lost'));
    const [gpu, first] = await Promise.all([gpuEngine(onLost).catch(() => undefined), plan]);
    this.#gpu = gpu;
    this.engine = gpu ?? cpuEngine('WebGPU is not available');
    await this.open(first);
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

  async play(): Promise<never> {
    let [before, lastDrawn] = [performance.now(), 0];
    for (;;) {
      await new Promise(requestAnimationFrame);
      const wasPaused = this.world.seasons.paused;
      for (const job of this.#jobs.splice(0)) {
        await job();
        this.redraw();
      }
      const now = performance.now();
      const seconds = wasPaused ? 0 : Math.min((now - before) / 1000, LONGEST_STEP_SECONDS);
      before = now;
      const isStill = this.world.seasons.paused && this.#needs !== 'frame';
      if (isStill && (this.#needs === 'nothing' || now - lastDrawn < SETTLE_MS)) continue;

      this.#needs = isStill ? 'nothing' : 'still';
      try {
        await this.#frame(seconds, isStill);
        lastDrawn = performance.now();
        this.#listener.drawn({ milliseconds: lastDrawn - now, isStill });
      } catch (error) {
        if (this.engine !== this.#gpu) throw error;
        await this.#fallBack('the GPU was lost');
      }
    }
  }

  async #frame(seconds: number, isStill: boolean): Promise<void> {
    const { world, engine: { canvas, pixels } } = this;
    // Reads trail the GPU, and in a paused world no later frame would bring them up to date.
    if (world.seasons.paused) await world.climate.sync();
    else world.step(seconds * this.speed);

    const camera = this.#camera;
    const most = isStill ? pixels.still : pixels.moving;
    const scale = Math.min(devicePixelRatio, Math.sqrt(most / (camera.width * camera.height)));
    const [width, height] = [Math.ceil(camera.width * scale), Math.ceil(camera.height * scale)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    await world.running.draw(world.seasons, camera.view(width));
  }

  #leaveGpu(why: string): void {
    this.engine = cpuEngine(why);
    this.#listener.fellBack();
  }

  /** Carries on, on the CPU. */
  async #fallBack(why: string): Promise<void> {
    if (this.engine !== this.#gpu) return;
    const { scene, seasons, marks, running } = this.world;
    const grid = running.climate.snapshot();
    this.#leaveGpu(why);
    await this.open({ scene, grid, seasons, marks });
    this.redraw();
  }
}
