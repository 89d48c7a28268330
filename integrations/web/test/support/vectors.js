// hex-world's recorded outputs, played through the drop-in. It is copied into a project that installed the package.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';

import { ClimateData, SeasonCycle, formatSeason, seasonWarming } from 'frostline/hex-world';

const file = (name) => new Uint8Array(readFileSync(path.join(process.argv[2], name)));
const text = (name) => new TextDecoder().decode(file(name));
const near = (found, expected) => assert.ok(Math.abs(found - expected) < 1e-6, `${found} is not ${expected}`);
const channel = (bytes, which) => bytes.filter((_, at) => at % 4 === which);

const CLOCK = {
  setPhase: (seasons, { phase }) => seasons.setPhase(phase),
  setPaused: (seasons, { paused }) => (seasons.paused = paused),
  advanceDays: (seasons, { days }) => seasons.advanceDays(days),
  advance: (seasons, { dt }) => seasons.advance(dt),
};

let [cells, unequal] = [0, 0];

function expect(make, climate, seasons, step) {
  const expected = file(step.rgba);
  near(seasons.year + seasons.phase, step.year + step.phase);
  if (step.hxcl) {
    const loaded = make();
    loaded.load(file(step.hxcl));
    assert.deepEqual([loaded.rawData, loaded.serialize()], [expected, file(step.hxcl)]);
  }
  if (step.skipTemperature) expected.forEach((_, at) => (expected[at | 3] = 255));
  for (let at = 0; at < expected.length; at += 4, cells++) {
    const errors = [0, 1, 2, 3].map((which) => Math.abs(climate.rawData[at + which] - expected[at + which]));
    // Base fields are exact, and the others may fall on either side of a tie.
    assert.ok(errors.every((error, which) => error <= which >> 1), `${step.rgba}, cell ${at / 4}`);
    unequal += errors.some(Boolean);
  }
}

for (const { width, height, elevation, temperature, season, steps } of JSON.parse(text('cases.json'))) {
  const levels = new Int8Array(file(elevation));
  const make = () => ClimateData.fromMap({ width, height, getElevation: (col, row) => levels[row * width + col] }, temperature);
  const [climate, seasons] = [make(), new SeasonCycle(season)];
  const calls = {
    ...CLOCK,
    snap: () => seasons.apply(climate),
    ease: (_, { dt }) => seasons.apply(climate, dt),
    clearSeasonal: () => climate.clearSeasonal(),
    setSnowDepth: (_, { col, row, value }) => climate.setSnowDepth(col, row, value),
    setEffectiveTemperature: (_, { col, row, value }) => climate.setEffectiveTemperature(col, row, value),
    expect: (_, step) => expect(make, climate, seasons, step),
  };
  for (const step of steps) calls[step.op](seasons, step);
}

for (const { season, latitudes, initial, steps } of JSON.parse(text('clock.json'))) {
  const seasons = new SeasonCycle(season);
  for (const step of [{ expect: initial }, ...steps]) {
    CLOCK[step.op]?.(seasons, step);
    const [now, then] = [seasons.evaluate(), step.expect];
    near(now.year + now.phase, then.year + then.phase);
    [now.warming, seasonWarming(now.phase)].forEach((warming) => near(warming, then.warming));
    near(now.winter, then.winter);
    latitudes.forEach((latitude, at) => near(seasons.temperatureOffsetAt(latitude), then.offsets[at]));
    const thirds = 12 * now.phase + 0.5;
    if (Math.abs(thirds - Math.round(thirds)) > 1e-6) {
      assert.deepEqual([now.name, formatSeason(now.phase)], [then.name, then.label]);
    }
  }
}

const ramp = new ClimateData(256, 1);
for (let byte = 0; byte < 256; byte++) ramp.setEffectiveTemperature(byte, 0, byte / 255);
for (const { freezePoint, maxFrozenByte } of JSON.parse(text('frozen.json'))) {
  for (let byte = 0; byte < 256; byte++) assert.equal(ramp.isFrozen(byte, 0, freezePoint), byte <= maxFrozenByte);
}

const stored = new ClimateData(48, 35);
stored.loadBase64(text('maps/p_climate.b64.txt'));
for (const which of [2, 3]) assert.deepEqual(channel(stored.rawData, which), channel(file('maps/p_climate.rgba'), which));
assert.equal(stored.toBase64(), text('maps/p_climate.b64.txt'));

console.log(JSON.stringify({ cells, unequal }));
