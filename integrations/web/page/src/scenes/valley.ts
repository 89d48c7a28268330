import { fractal, mix, noise, smoothstep } from '../maths';
import type { Scene } from './scene';

const [WIDTH, HEIGHT] = [640, 420];

/** Sharp crests, from 0 to about 1. Detail gathers on high ground, as it does where slopes are worn. */
function ridges(x: number, y: number): number {
  let [sum, size, weight] = [0, 0.55, 1];
  for (let octave = 0; octave < 6; octave++) {
    const crest = (1 - Math.abs(noise(x, y))) ** 2 * weight;
    sum += crest * size;
    weight = Math.min(1, 0.25 + 1.1 * crest);
    size *= 0.44;
    [x, y] = [1.6 * x + 1.2 * y + 3, 1.6 * y - 1.2 * x + 11];
  }
  return sum;
}

/** Where the valley's floor lies. Positions are in map heights. */
function floorAt(x: number): number {
  return 0.66 - 0.19 * x + 0.06 * Math.sin(5 * x + 0.5);
}

function riverAt(x: number): number {
  return floorAt(x) + 0.014 * Math.sin(55 * x + 4 * noise(9 * x, 0.5)) + 0.02 * fractal(13 * x, 4.5, 2);
}

function levelAt(x: number, y: number): number {
  const aside = Math.abs(y - floorAt(x) + 0.05 * fractal(5 * x, 5 * y, 2));
  const crests = ridges(
    4.4 * x + 1.7 * y + 20 + 0.03 * fractal(30 * x, 30 * y, 2),
    4.4 * y - 1.7 * x + 0.03 * fractal(30 * y, 30 * x + 9, 2),
  );
  const mountains = (1 - Math.exp(-9 * aside ** 1.6)) * (2 + 11 * crests);
  const meadows = 0.3 + 0.15 * fractal(22 * x, 22 * y, 4);

  // Near the river, dividing by its slant keeps it as wide in its bends as between them.
  const beside = Math.abs(y - riverAt(x));
  const slant = beside < 0.03 ? Math.hypot(1, (riverAt(x + 0.002) - riverAt(x - 0.002)) / 0.004) : 1;
  const toRiver = beside / mix(slant, 1, smoothstep(0.01, 0.03, beside)) - 0.0025 - 0.0015 * x;
  const toLake = 0.085 * (Math.hypot((x - 0.82) / 0.22, (y - floorAt(x)) / 0.075) - 1) + 0.022 * fractal(11 * x, 11 * y + 5, 4);
  const toWater = Math.min(toRiver, toLake);
  // The lake is about 20 m deep, so that it freezes by midwinter.
  return toWater < 0 ? toWater : 4 * Math.min(toWater, 0.01) + (mountains + meadows) * smoothstep(0, 0.06, toWater);
}

/** Two ranges, with a river that winds between them through a lake. */
export function valley(): Scene {
  return {
    kind: 'valley',
    name: 'A valley',
    width: WIDTH,
    height: HEIGHT,
    levels: new Float32Array(WIDTH * HEIGHT).map((_, at) => levelAt((at % WIDTH) / HEIGHT, Math.floor(at / WIDTH) / HEIGHT)),
    wraps: false,
    simulation: { levelMetres: 260, cellMetres: 60, warmerCelsius: -1 },
    focus: [345, 185],
    assumptions: [],
  };
}
