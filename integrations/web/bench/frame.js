// Times a frame of the CPU engine, and of the drop-in, beside hex-world's method, a loop over every cell: `npm run bench [side]`.

import assert from 'node:assert/strict';

import * as frostline from 'frostline';
import { ClimateData, SeasonCycle, accelerate } from 'frostline/hex-world';

import * as theirs from '../test/support/stand-in.js';

const SIDE = Number(process.argv[2] ?? 4096);
const DT = 1 / 60;
const ROUNDS = 5;

/** Fractal noise, rough down to the cell and about a third water, like that of the Rust benchmark. */
function terrain(side) {
  const lattice = (x, y, octave) => {
    let hash = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b) ^ Math.imul(octave + 1, 0xc2b2ae35);
    hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
    return Math.imul(hash ^ (hash >>> 12), 0x297a2d39) / 2 ** 31;
  };
  const ease = (at, span) => smooth((at % span) / span);
  const getElevation = (col, row) => {
    let level = 1.5;
    for (let octave = 0, span = 512, height = 7; octave < 9; octave++, span /= 2, height *= 0.55) {
      const [x, y, across, down] = [(col / span) | 0, (row / span) | 0, ease(col, span), ease(row, span)];
      const above = mix(lattice(x, y, octave), lattice(x + 1, y, octave), across);
      level += height * mix(above, mix(lattice(x, y + 1, octave), lattice(x + 1, y + 1, octave), across), down);
    }
    return level;
  };
  return { width: side, height: side, getElevation };
}

function smooth(share) {
  return share * share * (3 - 2 * share);
}

function mix(from, to, share) {
  return from + (to - from) * share;
}

/** The mean time of a call, over at least half a second. */
function milliseconds(call) {
  const start = performance.now();
  let calls = 0;
  do {
    call();
    calls++;
  } while (performance.now() - start < 500);
  return (performance.now() - start) / calls;
}

const map = terrain(SIDE);
const levels = Float32Array.from({ length: SIDE * SIDE }, (_, at) => map.getElevation(at % SIDE, Math.floor(at / SIDE)));

const ours = () => ClimateData.fromMap({ ...map, getElevation: (col, row) => levels[row * SIDE + col] });
const start = frostline.ClimateGrid.fromMap(new frostline.HeightMap(SIDE, SIDE, levels));

function plain() {
  const climate = new theirs.ClimateData(SIDE, SIDE);
  start.rawData(climate.rawData);
  return climate;
}

class Accelerated extends theirs.SeasonCycle {}
accelerate(Accelerated);

/** Each gives a cycle and a climate. */
const MIXES = {
  ClimateGrid: () => [new frostline.SeasonCycle(), start.snapshot()],
  'drop-in': () => [new SeasonCycle(), ours()],
  'our cycle, their climate': () => [new SeasonCycle(), plain()],
  'their cycle, our climate': () => [new theirs.SeasonCycle(), ours()],
  '`accelerate`, their climate': () => [new Accelerated(), plain()],
  '`accelerate`, our climate': () => [new Accelerated(), ours()],
};

/** Gives a function that plays one frame. The upload itself is timed on neither side. */
function player([seasons, climate], seconds, isEased) {
  seasons.apply(climate);
  return () => {
    seasons.advance(seconds);
    seasons.apply(climate, isEased ? seconds : undefined);
    climate.update?.();
    climate.texture?.onUpdate?.();
    return climate.texture?.updateRanges.splice(0);
  };
}

function measure(name, make, seconds, isEased) {
  const sides = [make(), [new theirs.SeasonCycle(), plain()]];
  const [[seasons, climate], [theirSeasons, theirClimate]] = sides;
  const frames = sides.map((side) => player(side, seconds, isEased));
  // The machine may be busy, so the two take turns and each keeps its best.
  const best = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    frames.forEach((frame, side) => (best[side] = Math.min(best[side], milliseconds(frame))));
  }
  const ranges = frames[0]();

  // Both must give the same picture of the same moment, but for rounding.
  theirSeasons.phase = seasons.phase;
  theirSeasons.apply(theirClimate);
  const bytes = climate.texture?.image.data ?? climate.rawData();
  assert.ok(bytes.every((byte, at) => Math.abs(byte - theirClimate.rawData[at]) <= 1), `${name}: wrong bytes`);
  climate.dispose?.();
  const share = ranges?.reduce((sum, { count }) => sum + count / bytes.length, 0);
  const uploaded = share ? `${(100 * share).toFixed(0)}% in ${ranges.length} ranges` : ranges ? 'all' : '';
  return [name, best[0].toFixed(2), best[1].toFixed(1), `${(best[1] / best[0]).toFixed(1)}×`, uploaded];
}

const rows = Object.entries(MIXES).flatMap(([name, make]) => [
  measure(`${name}: steady frame`, make, DT, true),
  ...(name.includes('accelerate') ? [] : [measure(`${name}: a day at once`, make, 120, false)]),
]);
console.log(`${SIDE}² cells, Node ${process.version}, in milliseconds\n`);
for (const row of [['work', 'this', 'hex-world alone', 'faster', 'uploaded'], Array(5).fill('---'), ...rows]) {
  console.log(`| ${row.join(' | ')} |`);
}
