import type { Pair } from 'frostline';

import type { Camera } from '../camera';
import { type Leg, type Mark, type Spot, type Storm, strengthOf } from '../marks';
import { wrap } from '../maths';
import { byId, svg } from './dom';

/** The end is found from the start, so that a leg which crosses the seam stays short. */
function leg({ from, to }: Leg, camera: Camera): string {
  return `M${camera.pointOf(from).join()}l${to.map((end, axis) => (end - from[axis]) / camera.cellsPerPixel).join()}`;
}

function marker(mark: Spot, camera: Camera): SVGElement {
  const [x, y] = camera.pointOf([mark.col, mark.row]);
  const reach = (mark.radius + 0.5) / camera.cellsPerPixel;
  return svg(
    'g',
    { class: mark.kind, transform: `translate(${x} ${y})` },
    svg('rect', {
      class: 'area', x: -reach, y: -reach, width: 2 * reach, height: 2 * reach, rx: mark.kind === 'roof' ? 0 : reach,
    }),
    // On the rim, to leave in sight what the mark does.
    svg('circle', { class: 'badge', cy: -reach, r: 11 }),
    svg('use', { href: `#icon-${mark.kind}`, x: -8, y: -reach - 8, width: 16, height: 16 }),
  );
}

/** Spreads any number of points evenly over a disc of radius 1. */
function spiral(count: number): Pair[] {
  const point = (at: number, away = Math.sqrt((at + 0.5) / count)): Pair => [away * Math.cos(2.4 * at), away * Math.sin(2.4 * at)];
  return Array.from({ length: count }, (_, at) => point(at));
}

const [PUFFS, FLAKES] = [spiral(9), spiral(70)];

/** A dark cloud, which shows on snow, with flakes falling from it. */
function storm(mark: Storm, camera: Camera): SVGElement {
  const [[x, y], reach] = [camera.pointOf([mark.col, mark.row]), (mark.radius + 0.5) / camera.cellsPerPixel];
  const puffs = PUFFS.map(([right, down]) => svg('circle', { class: 'puff', cx: 0.7 * reach * right, cy: 0.7 * reach * down, r: 0.6 * reach }));
  const flakes = FLAKES.map(([right, down], at) => {
    const fallen = wrap(9 * (mark.age ?? 0) + 0.618 * at, 1) - 0.5;
    return `M${reach * (0.8 * right - 0.12 * fallen)},${reach * (0.8 * down + 0.4 * fallen)}h0`;
  });
  const place = { class: 'storm', transform: `translate(${x} ${y})`, opacity: strengthOf(mark) };
  return svg('g', place, ...puffs, svg('path', { class: 'flakes', d: flakes.join('') }));
}

export function drawMarkers(marks: Mark[], cursor: Pair, camera: Camera): void {
  const [cx, cy] = camera.pointOf(cursor);
  const rings = ['halo', 'cursor'].map((name) => svg('circle', { class: name, cx, cy, r: 6 }));
  const roads = marks.filter((mark) => mark.kind === 'plough').map((mark) => leg(mark, camera));
  const spots = marks.filter((mark) => mark.kind !== 'plough').map((mark) => (mark.kind === 'storm' ? storm(mark, camera) : marker(mark, camera)));
  byId('markers').replaceChildren(svg('path', { class: 'plough', d: roads.join('') }), ...spots, ...rings);
}
