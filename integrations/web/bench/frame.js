// Times a frame of the CPU engine, and of the drop-in, beside hex-world's method, a loop over every cell: `npm run bench [side]`.

import assert from 'node:assert/strict';

import * as frostline from 'frostline';
import { ClimateData, SeasonCycle } from 'frostline/hex-world';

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

/** The classic model on every cell in floats, at the default options. Snow moves by at most `up` or `down`. */
function everyCell(bytes, seasons, up, down) {
  for (let row = 0, at = 0; row < SIDE; row++) {
    const cooling = seasons.temperatureOffsetAt(1 - Math.abs(1 - (2 * row) / SIDE));
    for (let col = 0; col < SIDE; col++, at += 4) {
      const effective = bytes[at] / 255 - cooling;
      const goal = smooth(Math.min(Math.max((0.22 - effective) / 0.1, 0), 1));
      const snow = bytes[at + 2] / 255;
      bytes[at + 2] = Math.round(255 * Math.min(Math.max(goal, snow - down), snow + up));
      bytes[at + 3] = Math.round(255 * Math.min(Math.max(effective, 0), 1));
    }
  }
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

/** Each gives a climate and its cycle, what to do after a step, and a way to get the bytes. */
const ENGINES = {
  ClimateGrid() {
    const climate = frostline.ClimateGrid.fromMap(new frostline.HeightMap(SIDE, SIDE, levels));
    return { climate, seasons: new frostline.SeasonCycle(), finish() {}, bytes: () => climate.rawData() };
  },
  'drop-in'() {
    const climate = ClimateData.fromMap({ ...map, getElevation: (col, row) => levels[row * SIDE + col] });
    const finish = () => {
      climate.update();
      // A renderer takes the ranges. The upload itself is timed on neither side.
      return climate.texture.updateRanges.splice(0);
    };
    return { climate, seasons: new SeasonCycle(), finish, bytes: () => climate.rawData };
  },
};

function measure(name, make, seconds, isEased) {
  const [{ climate, seasons, finish, bytes }, theirs] = [make(), new SeasonCycle()];
  seasons.apply(climate);
  const theirBytes = bytes().slice();
  let ranges;
  const ourFrame = () => {
    seasons.advance(seconds);
    seasons.apply(climate, isEased ? seconds : undefined);
    ranges = finish();
  };
  const theirFrame = () => {
    theirs.advance(seconds);
    everyCell(theirBytes, theirs, isEased ? 0.35 * seconds : 1, isEased ? 0.5 * seconds : 1);
  };
  // The machine may be busy, so the two take turns and each keeps its best.
  const best = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    [ourFrame, theirFrame].forEach((frame, side) => (best[side] = Math.min(best[side], milliseconds(frame))));
  }

  // Both must give the same picture of the same moment, but for rounding.
  theirs.setPhase(seasons.phase);
  everyCell(theirBytes, theirs, 1, 1);
  assert.ok(bytes().every((byte, at) => Math.abs(byte - theirBytes[at]) <= 1), `${name}: wrong bytes`);
  climate.dispose();
  const share = ranges?.reduce((sum, { count }) => sum + count / theirBytes.length, 0);
  const uploaded = ranges ? `${(100 * share).toFixed(0)}% in ${ranges.length} ranges` : '';
  return [name, best[0].toFixed(2), best[1].toFixed(1), `${(best[1] / best[0]).toFixed(1)}×`, uploaded];
}

const rows = Object.entries(ENGINES).flatMap(([name, make]) => [
  measure(`${name}, steady frame`, make, DT, true),
  measure(`${name}, a day at once`, make, 120, false),
]);
console.log(`${SIDE}² cells, Node ${process.version}, in milliseconds\n`);
for (const row of [['work', 'frostline', 'every cell', 'faster', 'uploaded'], Array(5).fill('---'), ...rows]) {
  console.log(`| ${row.join(' | ')} |`);
}
