import type { Scene } from './scenes/scene';
import type { Saved, World } from './world';

/** Each holds a save of a megabyte or two. */
const MOST_STEPS = 30;

type Left = Partial<Record<Scene['kind'], Saved>>;

/** What was there before each change, and each scene as the visitor left it. */
export class History {
  left: Left = {};
  readonly #steps: { name: string; gesture?: string; saved: Saved; left: Left }[] = [];

  /** What the next undo would take back, such as "the fire". */
  get latest(): string | undefined {
    return this.#steps.at(-1)?.name;
  }

  /** Makes a change that can be undone. Changes of one `gesture` in a row, such as the legs of a road, are undone together. */
  async record(world: World, name: string, change: () => void | Promise<void>, gesture?: string): Promise<void> {
    if (gesture && gesture === this.#steps.at(-1)?.gesture) return change();
    const step = { name, gesture, saved: await world.save(), left: this.left };
    await change();
    this.left = { ...this.left, [world.scene.kind]: step.saved };
    if (this.#steps.push(step) > MOST_STEPS) this.#steps.shift();
  }

  /** A step stays until `open` has succeeded. */
  async undo(open: (saved: Saved) => Promise<void>): Promise<void> {
    const step = this.#steps.at(-1);
    if (!step) return;
    await open(step.saved);
    this.left = step.left;
    this.#steps.pop();
  }
}
