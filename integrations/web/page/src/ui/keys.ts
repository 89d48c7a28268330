// The keyboard on the map.

import type { Pair } from 'frostline';

import { type Hand, ZOOM_STEP } from '../hand';
import { say } from './message';

const ARROWS: Record<string, Pair | undefined> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_PIXELS = 60;

export function listenToKeys(map: HTMLElement, hand: Hand, { togglePlay, undo }: Record<'togglePlay' | 'undo', () => void>): void {
  let isPloughDown = false;

  const lift = (): void => {
    if (isPloughDown) say('The plough is up.');
    isPloughDown = false;
  };
  const enter = (): void => {
    if (isPloughDown) return lift();
    hand.startRoad();
    hand.use(hand.cursorInSight());
    isPloughDown = hand.tool === 'plough';
    if (isPloughDown) say('The plough is down. The arrows drive it, and Enter lifts it.', 'lasting');
  };
  const zoomIn = (): void => hand.zoom(ZOOM_STEP, hand.cursorInSight());
  const actions: Record<string, (() => void) | undefined> = {
    Enter: enter,
    ' ': togglePlay,
    '+': zoomIn,
    '=': zoomIn,
    '-': () => hand.zoom(1 / ZOOM_STEP, hand.cursorInSight()),
    '0': () => hand.fit(),
  };

  map.addEventListener('keydown', (event) => {
    const [arrow, action] = [ARROWS[event.key], actions[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow ?? action)) return;
    event.preventDefault();
    if (event.repeat && ['Enter', ' '].includes(event.key)) return;
    if (!arrow) action?.();
    else if (event.shiftKey) hand.pan([-PAN_PIXELS * arrow[0], -PAN_PIXELS * arrow[1]]);
    else hand.nudge(arrow, isPloughDown);
  });
  for (const end of ['blur', 'pointerdown']) map.addEventListener(end, lift);

  addEventListener('keydown', (event) => {
    const isTyping = (event.target as HTMLInputElement).type === 'number';
    if (event.key !== 'z' || !(event.ctrlKey || event.metaKey) || event.shiftKey || isTyping) return;
    event.preventDefault();
    lift();
    undo();
  });
}
