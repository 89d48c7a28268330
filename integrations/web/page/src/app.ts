import { Camera } from './camera';
import { Hand } from './hand';
import { mix } from './maths';
import { Player } from './player';
import { earth } from './scenes/earth';
import { heightmap } from './scenes/heightmap';
import type { Scene } from './scenes/scene';
import { valley } from './scenes/valley';
import { readSave, writeSave } from './storage';
import { byId, setText } from './ui/dom';
import { inspect } from './ui/inspector';
import { drawMarkers } from './ui/markers';
import { complain, say } from './ui/message';
import { showDate, showSettings } from './ui/status';
import { describeTool } from './ui/words';
import { type Model, type World, planNew, planSaved } from './world';

/** Mid-February, so that the first thing to happen is the thaw. */
const OPENING_PHASE = 0.08;
/** Figures that changed on every frame could not be read. */
const READING_MS = 250;

/** The page's jobs. */
export class App {
  readonly #map = byId('map');
  readonly #camera = new Camera();
  readonly #scenes: Partial<Record<Scene['kind'], Scene>> = {};
  #scrubbingTo: number | undefined;
  #frameMs: number | undefined;
  #lastRead = 0;

  readonly player = new Player(this.#camera, {
    drawn: ({ milliseconds, isStill }) => this.#drawn(milliseconds, isStill),
    fellBack: () => say('WebGPU stopped working, so the CPU engine has taken over.', 'problem'),
  });

  readonly hand = new Hand(this.#camera, {
    looked: () => this.#redraw(),
    pointed: (isByKey) => {
      const sentence = this.#showCursor();
      if (isByKey) setText('spoken', sentence);
    },
    marked: (mark) => this.#change('Could not put that there', (world) => world.add(mark)),
  });

  async start(): Promise<void> {
    const paused = matchMedia('(prefers-reduced-motion: reduce)').matches;
    await this.player.start(earth().then((scene) => planNew(scene, 'simulated', { phase: OPENING_PHASE, paused })));
    const resize = (): void => this.#camera.resize(this.#map.clientWidth || 1, this.#map.clientHeight || 1);
    resize();
    new ResizeObserver(() => {
      resize();
      this.#redraw();
    }).observe(this.#map);
    this.#showWorld();
    say(paused ? 'Paused, as you prefer less motion. Press Play to turn the year.' : describeTool('look', 'simulated'));
  }

  togglePlay(): void {
    this.#change('Could not pause', ({ seasons }) => void (seasons.paused = !seasons.paused));
  }

  /** Of the dates that a drag passes between two frames, only the last is worked out. */
  scrub(day: number): void {
    const isQueued = this.#scrubbingTo !== undefined;
    this.#scrubbingTo = day;
    if (isQueued) return;
    this.#change('Could not go to that date', (world) => {
      const latest = this.#scrubbingTo!;
      this.#scrubbingTo = undefined;
      world.scrubTo(latest);
    });
  }

  showScene(kind: Scene['kind']): void {
    this.#change('Could not open that scene', async ({ scene, model, seasons }) => {
      // The Earth is opened first, and a visitor's map has no button until it has been.
      if (kind !== scene.kind) await this.player.open(planNew(this.#scenes[kind] ?? valley(), model, seasons));
    });
  }

  useModel(model: Model): void {
    this.#change('Could not change the model', async (before) => {
      if (model === before.model) return;
      await this.player.open(planNew(before.scene, model, before.seasons));
      for (const mark of before.marks) this.player.world.add(mark);
      if (this.hand.tool !== 'look') say(describeTool(this.hand.tool, model));
    });
  }

  clear(): void {
    this.#change('Could not clear the map', (world) => {
      world.clear();
      say('Cleared. Snow and ice follow in their own time.');
    });
  }

  openFile(file: File): void {
    say(`Reading ${file.name}…`);
    this.#change(`Could not open ${file.name}`, async ({ model, seasons }) => {
      await this.player.open(planNew(await heightmap(file), model, seasons));
      say(`Opened ${file.name}.`);
    });
  }

  save(): void {
    this.#change('Could not save', async (world) => {
      await writeSave(await world.save());
      say('Saved in this browser. Load brings it back, on a later visit too.');
    });
  }

  load(): void {
    this.#change('Could not load the save', async () => {
      const saved = await readSave();
      if (saved) await this.player.open(planSaved(saved));
      say(saved ? `Loaded your save: ${saved.scene.name}.` : 'Nothing has been saved in this browser yet.');
    });
  }

  /** Runs a job between two frames. If it fails, the visitor is told and the page carries on. */
  #change(failure: string, job: (world: World) => void | Promise<void>): void {
    this.#redraw();
    this.player.queue(async () => {
      try {
        await job(this.player.world);
      } catch (error) {
        complain(failure, error);
      }
      this.#showWorld();
    });
  }

  #redraw(): void {
    this.player.redraw();
    this.#map.ariaBusy = 'true';
    setText('checksum', '');
  }

  #showWorld(): void {
    const { world } = this.player;
    this.#scenes[world.scene.kind] = world.scene;
    this.hand.enter(world.scene);
    showSettings(world);
    this.#lastRead = 0;
  }

  #showCursor(): string {
    drawMarkers(this.player.world.marks, this.hand.cursor, this.#camera);
    return inspect(this.player.world, this.hand.cursor);
  }

  #drawn(milliseconds: number, isStill: boolean): void {
    const { world, engine, isBusy } = this.player;
    if (!engine.canvas.isConnected) this.#map.querySelector('canvas')!.replaceWith(engine.canvas);
    showDate(world, this.#scrubbingTo === undefined && !byId('day').matches(':active'));
    if (!isStill) this.#frameMs = mix(this.#frameMs ?? milliseconds, milliseconds, Math.min(1, 0.1 + milliseconds / 500));

    if (world.seasons.paused || performance.now() - this.#lastRead > READING_MS) {
      this.#lastRead = performance.now();
      this.#showCursor();
      setText('engine', engine.name);
      setText('frame', `${this.#frameMs?.toFixed(1)} ms a frame`);
    } else {
      drawMarkers(world.marks, this.hand.cursor, this.#camera);
    }
    if (isBusy) return;
    this.#map.ariaBusy = 'false';
    if (isStill) setText('checksum', `checksum ${world.climate.checksum()}`);
  }
}
