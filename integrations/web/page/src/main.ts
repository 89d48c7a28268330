// Starts the page, and joins each control to its job.

import { App } from './app';
import { MONTHS } from './calendar';
import { type Tool, ZOOM_STEP } from './hand';
import { byId, html } from './ui/dom';
import { listenForFiles } from './ui/files';
import { listenToKeys } from './ui/keys';
import { complain, say } from './ui/message';
import { listenToPointers } from './ui/pointer';
import { describeTool } from './ui/words';

function connect(app: App): void {
  const { hand, player } = app;
  const buttons: Record<string, () => void> = {
    play: () => app.togglePlay(),
    earth: () => app.showScene('earth'),
    valley: () => app.showScene('valley'),
    own: () => app.showScene('own'),
    simulated: () => app.useModel('simulated'),
    classic: () => app.useModel('classic'),
    clear: () => app.clear(),
    save: () => app.save(),
    load: () => app.load(),
    fit: () => hand.fit(),
    'zoom-in': () => hand.zoom(ZOOM_STEP),
    'zoom-out': () => hand.zoom(1 / ZOOM_STEP),
  };
  for (const [id, job] of Object.entries(buttons)) byId(id).addEventListener('click', job);

  const [day, speed] = [byId<HTMLInputElement>('day'), byId<HTMLSelectElement>('speed')];
  day.addEventListener('input', () => app.scrub(day.valueAsNumber));
  // These two may have been set while the page was loading.
  player.speed = Number(speed.value);
  speed.addEventListener('change', () => (player.speed = Number(speed.value)));
  for (const radio of document.querySelectorAll<HTMLInputElement>('[name=tool]')) {
    if (radio.checked) hand.tool = radio.value as Tool;
    radio.addEventListener('change', () => {
      hand.tool = radio.value as Tool;
      say(describeTool(hand.tool, player.world.model));
    });
  }

  listenToPointers(byId('map'), hand);
  listenToKeys(byId('map'), hand, buttons.play);
  listenForFiles((file) => app.openFile(file));
}

async function main(): Promise<void> {
  byId('months').append(...MONTHS.map((month) => html('span', month)));
  const app = new App();
  await app.start();
  connect(app);
  await app.player.play();
}

main().catch((error: unknown) => {
  complain('frostline could not run', error);
  console.error(error);
});
