// The parts of the page that show the world's state.

import { dateOf, dayAt } from '../calendar';
import type { History } from '../history';
import type { World } from '../world';
import { byId, setText } from './dom';
import { MODELS } from './words';

/** What changes only when a visitor changes it. */
export function showChoices({ scene, model, seasons }: World, { latest, left }: History): void {
  for (const id of ['earth', 'valley', 'own', 'simulated', 'classic']) {
    byId(id).ariaPressed = String(id === scene.kind || id === model);
  }
  byId('own').hidden = scene.kind !== 'own' && !left.own;
  Object.assign(byId('undo'), { disabled: !latest, title: latest ? `Undo ${latest}` : '' });
  setText('about', `${scene.name}, in ${scene.width}×${scene.height} cells. ${MODELS[model]}`);
  setText('play', seasons.paused ? 'Play' : 'Pause');
}

export function showDate({ scene, seasons, climate }: World, movesSlider: boolean): void {
  const day = Math.floor(dayAt(seasons.phase));
  const [top, bottom] = [0, scene.height - 1].map((row) => seasons.evaluateAt(climate, 0, row)!);
  setText('date', dateOf(day));
  setText('season', top.season === bottom.season ? top.label : `Northern ${seasons.evaluate().season}`);
  if (movesSlider) Object.assign(byId('day'), { value: day, ariaValueText: dateOf(day) });
}
