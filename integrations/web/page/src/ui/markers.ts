import type { Pair } from 'frostline';

import type { Camera } from '../camera';
import type { Leg, Mark, Spot } from '../marks';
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

export function drawMarkers(marks: Mark[], cursor: Pair, camera: Camera): void {
  const [cx, cy] = camera.pointOf(cursor);
  const rings = ['halo', 'cursor'].map((name) => svg('circle', { class: name, cx, cy, r: 6 }));
  const roads = marks.filter((mark) => mark.kind === 'plough').map((mark) => leg(mark, camera));
  const spots = marks.filter((mark) => mark.kind !== 'plough').map((mark) => marker(mark, camera));
  byId('markers').replaceChildren(svg('path', { class: 'plough', d: roads.join('') }), ...spots, ...rings);
}
