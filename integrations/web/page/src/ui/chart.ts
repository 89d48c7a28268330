import { DAYS, MONTHS } from '../calendar';
import { byId, svg } from './dom';

/** A cell's year, as values spread evenly from January to December. */
export interface Year {
  line: { name: string; values: number[]; ticks: number[]; freezing: number };
  bars: { name: string; values: number[]; high: number };
}

const [LEFT, RIGHT, TOP, BOTTOM] = [26, 262, 8, 122];

function across(share: number): number {
  return LEFT + (RIGHT - LEFT) * share;
}

function up(share: number): number {
  return BOTTOM - (BOTTOM - TOP) * share;
}

function label(x: number, y: number, anchor: string, text: string | number): SVGElement {
  const shown = typeof text === 'number' ? String(Number(text.toFixed(1))).replace('-', '−') : text;
  return svg('text', { x, y: y + 3, 'text-anchor': anchor }, shown);
}

export function drawChart({ line, bars }: Year, today: number): void {
  const heightOf = (value: number): number => up((value - line.ticks[0]) / (line.ticks.at(-1)! - line.ticks[0]));
  const rule = (name: string, y: number): SVGElement => svg('line', { class: name, x1: LEFT, x2: RIGHT, y1: y, y2: y });
  const axes = [
    ...line.ticks.flatMap((value) => [rule('rule', heightOf(value)), label(LEFT - 5, heightOf(value), 'end', value)]),
    ...[0, 0.5, 1].map((share) => label(RIGHT + 5, up(share), 'start', share * bars.high)),
  ];
  const months = MONTHS.map((month, at) => label(across((at + 0.5) / 12), BOTTOM + 11, 'middle', month[0]));
  const slot = (RIGHT - LEFT) / bars.values.length;
  const columns = bars.values.map((value, at) => {
    const y = up(value / bars.high);
    return svg('rect', { class: 'column', x: LEFT + (at + 0.15) * slot, y, width: 0.7 * slot, height: BOTTOM - y });
  });
  const points = line.values.map((value, at) => `${across((at + 0.5) / line.values.length)},${heightOf(value)}`);
  const now = across(today / DAYS);

  const chart = byId<SVGElement>('chart');
  chart.replaceChildren(
    ...axes,
    ...months,
    ...columns,
    rule('freezing', heightOf(line.freezing)),
    svg('polyline', { class: 'line', points: points.join(' ') }),
    svg('line', { class: 'now', x1: now, x2: now, y1: TOP, y2: BOTTOM }),
  );
  const range = ({ name, values }: Year['bars' | 'line']): string =>
    `${name}: ${Math.min(...values).toFixed(1)} to ${Math.max(...values).toFixed(1)}`;
  chart.setAttribute('aria-label', `This cell's year. ${range(line)}. ${range(bars)}.`);
  const [first, second] = byId('legend').children;
  [first.textContent, second.textContent] = [line.name, bars.name];
}
