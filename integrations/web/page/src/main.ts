// Starts the page, and joins each control to its job. Every control works from the first, before there is a world.

import { App } from './app';
import { MONTHS } from './calendar';
import { type Tool, ZOOM_STEP } from './hand';
import { byId, html } from './ui/dom';
import { listenForFiles } from './ui/files';
import { listenToKeys } from './ui/keys';
import { showLayers } from './ui/layers';
import { complain, listenToNotice, say } from './ui/message';
import { listenToPointers } from './ui/pointer';
import { listenToSettings } from './ui/settings';
import { describeTool } from './ui/words';

function connectTime(app: App): void {
  const [day, speed] = [byId<HTMLInputElement>('day'), byId<HTMLSelectElement>('speed')];
  byId('months').append(...MONTHS.map((month) => html('span', month)));
  day.addEventListener('input', () => app.scrub(day.valueAsNumber));
  day.addEventListener('pointerdown', ({ button }) => (app.player.isHeld = button === 0));
  for (const end of ['pointerup', 'touchend', 'touchcancel', 'blur']) addEventListener(end, () => (app.player.isHeld = false));
  app.player.speed = Number(speed.value);
  speed.addEventListener('change', () => (app.player.speed = Number(speed.value)));
}

function connect(app: App): void {
  const { hand, player } = app;
  const buttons: Record<string, () => void> = {
    play: () => app.togglePlay(),
    earth: () => app.showScene('earth'),
    valley: () => app.showScene('valley'),
    own: () => app.showScene('own'),
    simulated: () => app.useModel('simulated'),
    classic: () => app.useModel('classic'),
    undo: () => app.undo(),
    clear: () => app.clear(),
    save: () => app.save(),
    load: () => app.load(),
    config: () => app.download(),
    fit: () => hand.fit(),
    'zoom-in': () => hand.zoom(ZOOM_STEP),
    'zoom-out': () => hand.zoom(1 / ZOOM_STEP),
  };
  for (const [id, job] of Object.entries(buttons)) byId(id).addEventListener('click', job);

  for (const radio of document.querySelectorAll<HTMLInputElement>('[name=tool]')) {
    // It may have been chosen while the page was loading.
    if (radio.checked) hand.tool = radio.value as Tool;
    radio.addEventListener('change', () => {
      hand.tool = radio.value as Tool;
      say(describeTool(hand.tool, player.world?.model ?? 'simulated'));
    });
  }
  byId('layer').addEventListener('change', () => {
    player.layer = showLayers(player.world?.model ?? 'simulated');
    app.screen.redraw();
  });
  addEventListener('beforeunload', (event) => app.hasUnsavedMarks && event.preventDefault());

  connectTime(app);
  listenToNotice();
  listenToPointers(byId('map'), hand);
  listenToKeys(byId('map'), hand, { togglePlay: buttons.play, undo: buttons.undo });
  listenForFiles((files) => app.openFiles(files));
  listenToSettings((settings) => app.adjust(settings));
}

async function main(): Promise<void> {
  const app = new App();
  app.start();
  connect(app);
  await app.player.play();
}

main().catch((error: unknown) => {
  complain('The page has stopped', error);
  console.error(error);
});
