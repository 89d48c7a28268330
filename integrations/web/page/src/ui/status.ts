// The parts of the page that show the world's state.

import { dateOf, dayAt } from '../calendar';
import type { World } from '../world';
import { byId, html, setText } from './dom';
import { MODELS } from './words';

/** What changes only when a visitor changes it. */
export function showSettings({ scene, model, seasons }: World): void {
  for (const id of ['earth', 'valley', 'own', 'simulated', 'classic']) {
    byId(id).ariaPressed = String(id === scene.kind || id === model);
  }
  if (scene.kind === 'own') byId('own').hidden = false;
  setText('about', `${scene.name}, in ${scene.width}×${scene.height} cells. ${MODELS[model]}`);
  setText('play', seasons.paused ? 'Play' : 'Pause');

  const assumed = byId('assumed');
  assumed.hidden = scene.assumptions.length === 0;
  assumed.querySelector('ul')!.replaceChildren(...scene.assumptions.map((assumption) => html('li', assumption)));
}

export function showDate({ scene, seasons, climate }: World, movesSlider: boolean): void {
  const day = Math.floor(dayAt(seasons.phase));
  const { label, season } = seasons.evaluateAt(climate, ...scene.focus)!;
  setText('date', dateOf(day));
  setText('season', scene.kind === 'earth' ? `Northern ${season}` : label);
  if (movesSlider) Object.assign(byId('day'), { value: day, ariaValueText: dateOf(day) });
}
