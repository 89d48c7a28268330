// The Save and Load buttons, and the one slot behind them.

import { dateOf, dayAt } from './calendar';
import type { Mark } from './marks';
import { type Slot, readSave, writeSave } from './storage';
import { byId, setText } from './ui/dom';
import { ask, say } from './ui/message';
import type { World } from './world';

function describe({ scene, date, at }: Slot): string {
  const when = at && `saved ${new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}`;
  const facts = [date, when].filter(Boolean).join(', ');
  return facts ? `${scene.name} (${facts})` : scene.name;
}

export class Saving {
  /** The slot as this visit last wrote or loaded it. */
  #own: Slot | undefined;

  /** Shows whether there is a save, and gives its description. */
  async look(): Promise<string | undefined> {
    const slot = await readSave();
    this.#show(slot);
    return slot && describe(slot);
  }

  holds(marks: Mark[]): boolean {
    return marks.length === 0 || marks === this.#own?.marks;
  }

  /** It asks before it replaces a save that this world did not come from. `saveAnyway` is what a yes does. */
  async save(world: World, saveAnyway?: () => void): Promise<void> {
    const [old, own] = [await readSave(), this.#own];
    if (saveAnyway && old && !(own && own.at === old.at && own.scene.levels === world.scene.levels)) {
      return ask(`This browser has a save already: ${describe(old)}.`, 'Replace it', saveAnyway);
    }
    const slot = { ...(await world.save()), date: dateOf(dayAt(world.seasons.phase)), at: Date.now() };
    await writeSave(slot);
    this.took(slot);
    say('Saved in this browser. Load brings it back, on a later visit too.');
  }

  took(slot: Slot): void {
    this.#own = slot;
    this.#show(slot);
  }

  #show(slot: Slot | undefined): void {
    setText('saved', slot ? `Your save: ${describe(slot)}.` : 'Nothing is saved yet.');
    byId('load').classList.toggle('filled', slot !== undefined);
  }
}
