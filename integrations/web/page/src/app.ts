import type { Pair } from 'frostline';

import { Hand } from './hand';
import { History } from './history';
import type { Mark } from './marks';
import { Saving } from './saving';
import { earth } from './scenes/earth';
import { type Settings, adjusted, heightmap } from './scenes/heightmap';
import type { Scene } from './scenes/scene';
import { valley } from './scenes/valley';
import { Screen } from './screen';
import { readSave } from './storage';
import { complain, isComplaining, say } from './ui/message';
import { downloadConfig } from './ui/settings';
import { describeTool } from './ui/words';
import { type Model, type Plan, type World, planNew, planSaved } from './world';

/** Mid-February, so that the first thing to happen is the thaw. */
const OPENING_PHASE = 0.08;

/** What a new world takes from the one before it. */
type Before = Pick<World, 'model' | 'marks'> & { seasons: { phase: number; paused: boolean } };

/** A world that is ready to be made, and what to say and do once it is there. */
interface Opening {
  plan(before: Before): Plan;
  news?: string;
  opened?(): void;
}

/** The page's jobs. */
export class App {
  readonly screen: Screen = new Screen(() => this.hand.cursor, () => this.#wanted !== undefined);
  readonly player = this.screen.player;
  readonly hand: Hand = new Hand(this.screen.camera, {
    looked: () => this.screen.redraw(),
    pointed: (isByKey) => this.screen.showCursor(isByKey),
    marked: (mark) => this.#mark(mark),
    erased: (cell) => this.#erase(cell),
  });

  readonly #history = new History();
  readonly #saving = new Saving();
  readonly #beginning: Before = {
    model: 'simulated', marks: [], seasons: { phase: OPENING_PHASE, paused: matchMedia('(prefers-reduced-motion: reduce)').matches },
  };

  /** The latest world that was asked for, while it is on its way. */
  #wanted: Promise<unknown> | undefined;
  #adjusting: Promise<unknown> | undefined;
  /** Changes that wait for the first world, or for the settings that were typed before them. */
  readonly #waiting: (() => void)[] = [];
  #earth: Scene | undefined;
  #scrubbingTo: number | undefined;

  start(): void {
    const saved = this.#saving.look().catch(() => undefined);
    this.#open('the Earth', async () => {
      const [opening, slot] = await Promise.all([this.#scene('earth'), saved]);
      const hint = this.#beginning.seasons.paused ? 'Paused, as you prefer less motion. Press Play to turn the year.' : describeTool('look', 'simulated');
      return { ...opening, news: slot ? `You have a save: ${slot}. Load brings it back.` : hint };
    });
  }

  get hasUnsavedMarks(): boolean {
    const others = Object.values(this.#history.left).filter(({ scene }) => scene.kind !== this.player.world?.scene.kind);
    return [this.player.world, ...others].some((world) => world && !this.#saving.holds(world.marks));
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
      const scrub = (): void => world.scrubTo(latest);
      return world.marks.length > 0 ? this.#history.record(world, 'the change of date', scrub, 'scrub') : scrub();
    });
  }

  showScene(kind: Scene['kind']): void {
    this.#open({ earth: 'the Earth', valley: 'the valley', own: 'your map' }[kind], async () => {
      return kind === this.player.world?.scene.kind ? undefined : await this.#scene(kind);
    });
  }

  useModel(model: Model): void {
    this.#change('Could not change the model', async (world) => {
      if (model === world.model) return;
      await this.#history.record(world, 'the change of model', () => this.player.open(planNew(world.scene, model, world.seasons, world.marks)));
      if (this.hand.tool !== 'look') say(describeTool(this.hand.tool, model));
    });
  }

  openFiles(files: File[]): void {
    const name = files.length > 1 ? `${files.length} files` : files[0].name;
    say(`Reading ${name}…`, 'lasting');
    this.#open(name, async () => {
      const present = this.player.world?.scene;
      const scene = await heightmap(files, present);
      const isSameMap = scene.source?.files[0] === present?.source?.files[0];
      return { plan: ({ model, seasons, marks }) => planNew(scene, model, seasons, isSameMap ? marks : []), news: `Opened ${scene.name}.` };
    });
  }

  adjust(settings: Settings): void {
    const scene = this.player.world!.scene;
    this.#open('your map with those settings', async () => {
      const changed = await adjusted(scene, settings);
      return { plan: ({ model, seasons, marks }) => planNew(changed, model, seasons, marks) };
    });
    this.#adjusting = this.#wanted;
  }

  clear(): void {
    this.#change('Could not clear the map', async (world) => {
      if (world.marks.length === 0) return say('There is nothing to clear.');
      await this.#history.record(world, 'clearing the map', () => world.keep(() => false));
      say('Cleared. Undo brings it all back.');
    });
  }

  undo(): void {
    this.#change('Could not undo', async ({ seasons }) => {
      const { latest } = this.#history;
      await this.#history.undo((saved) => this.player.open(planSaved(saved, seasons.paused)));
      say(latest ? `Undid ${latest}.` : 'There is nothing to undo.');
    });
  }

  save(isSure = false): void {
    this.#change('Could not save', (world) => this.#saving.save(world, isSure ? undefined : () => this.save(true)));
  }

  download(): void {
    this.#change('Could not download the settings', downloadConfig);
  }

  load(): void {
    // It is read first, because with no save, whatever is on its way must still arrive.
    this.#queue('Could not open your save', async () => {
      const slot = await readSave();
      if (!slot) return say('Nothing has been saved in this browser yet.');
      const undo = this.hasUnsavedMarks ? ' Undo brings back what you had not saved.' : '';
      const news = `Loaded your save: ${slot.scene.name}. Press Play to carry on.${undo}`;
      this.#open('your save', () => Promise.resolve({ plan: () => planSaved(slot, true), news, opened: () => this.#saving.took(slot) }));
    });
  }

  /** A scene that has marks is as it was left. Any other takes on the date and the model. */
  async #scene(kind: Scene['kind']): Promise<Opening> {
    const left = this.#history.left[kind];
    if (left?.marks.length) return { plan: ({ seasons }) => planSaved(left, seasons.paused) };
    // A visitor's map has no button until it has been opened.
    const scene = left?.scene ?? (kind === 'earth' ? (this.#earth ??= await earth()) : valley());
    return { plan: ({ model, seasons }) => planNew(scene, model, seasons) };
  }

  #mark(mark: Mark): void {
    this.#change('Could not put that there', (world) => {
      if (mark.kind === 'plough') return this.#history.record(world, 'the road', () => world.add(mark), `road ${mark.road}`);
      const isThere = world.marks.some((other) => other.kind === mark.kind && world.distance(other, [mark.col, mark.row]) < 0.5);
      if (isThere) return say(`There is a ${mark.kind} there already.`);
      return this.#history.record(world, `the ${mark.kind}`, () => world.add(mark));
    });
  }

  #erase(cell: Pair): void {
    this.#change('Could not erase that', (world) => {
      const [nearest] = [...world.marks].sort((one, other) => world.distance(one, cell) - world.distance(other, cell));
      if (!nearest || world.distance(nearest, cell) > 1.3) return say('There is nothing to erase there.');
      const isPart = (mark: Mark): boolean => mark === nearest || (mark.kind === 'plough' && nearest.kind === 'plough' && mark.road === nearest.road);
      return this.#history.record(world, 'the erasing', () => world.keep((mark) => !isPart(mark)));
    });
  }

  /** The page plays on while `prepare` downloads or reads. If another world is asked for meanwhile, this one is dropped. */
  #open(what: string, prepare: () => Promise<Opening | undefined>): void {
    const wanted = (this.#wanted = prepare());
    this.screen.redraw();
    const finish = (): void => this.#queue(`Could not open ${what}`, async () => {
      if (wanted !== this.#wanted) return;
      this.#wanted = undefined;
      try {
        await this.#take(what, await wanted);
      } finally {
        // A failure must not leave the page with no map.
        if (!this.player.world && what !== 'the Earth') this.showScene('earth');
        this.#waiting.splice(0).forEach((change) => change());
      }
    });
    wanted.then(finish, finish);
  }

  async #take(what: string, opening: Opening | undefined): Promise<void> {
    const { world } = this.player;
    if (opening) {
      const open = (): Promise<void> => this.player.open(opening.plan(world ?? this.#beginning));
      await (world ? this.#history.record(world, `opening ${what}`, open) : open());
      opening.opened?.();
    }
    // The first world may be here because another could not be opened, and that message must stay.
    if (world || opening?.news || !isComplaining()) say(opening?.news ?? '');
  }

  #change(failure: string, job: (world: World) => void | Promise<void>): void {
    const waits = !this.player.world || (this.#wanted !== undefined && this.#wanted === this.#adjusting);
    if (waits) this.#waiting.push(() => this.#change(failure, job));
    else this.#queue(failure, () => job(this.player.world!));
  }

  /** Runs a job between two frames. If it fails, the visitor is told and the page carries on. */
  #queue(failure: string, job: () => void | Promise<void>): void {
    this.screen.redraw();
    this.player.queue(async () => {
      try {
        await job();
      } catch (error) {
        complain(failure, error);
      }
      const { world } = this.player;
      if (!world) return;
      this.hand.enter(world.scene);
      this.screen.showWorld(world, this.#history);
    });
  }
}
