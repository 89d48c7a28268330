// Mouse, pen and touch on the map.

import type { Pair } from 'frostline';

import type { Hand } from '../hand';

/** A press that moves less is a tap. */
const TAP_PIXELS = 6;

export function listenToPointers(map: HTMLElement, hand: Hand): void {
  const down = new Map<number, Pair>();
  let gesture: 'tap' | 'drag' | 'pinch' = 'tap';
  let isPloughing = false;

  const pointOf = (event: MouseEvent): Pair => {
    const { left, top } = map.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const distance = (from: Pair, to: Pair): number => Math.hypot(to[0] - from[0], to[1] - from[1]);

  map.addEventListener('pointerdown', (event) => {
    if (event.button > 1) return;
    map.setPointerCapture(event.pointerId);
    down.set(event.pointerId, pointOf(event));
    // The middle button pans whatever the tool.
    gesture = down.size > 1 ? 'pinch' : event.button === 0 ? 'tap' : 'drag';
    isPloughing = gesture === 'tap' && hand.tool === 'plough';
    hand.startRoad();
  });

  map.addEventListener('pointermove', (event) => {
    const [from, to] = [down.get(event.pointerId), pointOf(event)];
    if (!from) return hand.hover(to);
    if (gesture !== 'pinch' && (gesture === 'tap' || isPloughing) && distance(from, to) < TAP_PIXELS) return;
    if (gesture === 'tap') gesture = 'drag';
    down.set(event.pointerId, to);

    if (isPloughing) return hand.plough(from, to);
    hand.pan([(to[0] - from[0]) / down.size, (to[1] - from[1]) / down.size]);
    const other = [...down.values()].find((point) => point !== to);
    if (!other) return;
    hand.zoom((distance(to, other) || 1) / (distance(from, other) || 1), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
  });

  map.addEventListener('pointerup', (event) => {
    if (down.delete(event.pointerId) && gesture === 'tap') hand.use(pointOf(event));
  });
  map.addEventListener('pointercancel', (event) => down.delete(event.pointerId));
  map.addEventListener('pointerleave', () => hand.hover(undefined));

  map.addEventListener('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A touchpad's pinch arrives as small turns of the wheel with Control held.
    hand.zoom(Math.exp(-pixels / (event.ctrlKey ? 120 : 500)), pointOf(event));
  }, { passive: false });
}
