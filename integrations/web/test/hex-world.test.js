// The drop-in: its copy of the cells, and what it has three.js upload.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import * as frostline from 'frostline';
import { ClimateData, SeasonCycle } from 'frostline/hex-world';
import { DataTexture, NearestFilter, RGBAFormat } from 'three';

const hills = (width, height) => ({ width, height, getElevation: (col, row) => (col * 7 + row * 3) % 11 });

/** Does what a renderer does with a texture's ranges, and gives the count of cells that it took. */
function upload({ texture, width }, onGpu = new Uint8Array(texture.image.data.length)) {
  let cells = 0;
  for (const { start, count } of texture.updateRanges.splice(0)) {
    assert.equal(Math.floor(start / 4 / width), Math.floor((start + count - 1) / 4 / width), 'a range lies in one row');
    onGpu.set(texture.image.data.subarray(start, start + count), start);
    cells += count / 4;
  }
  return cells;
}

function seeded(seed) {
  return (below) => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 8) % below;
}

test('the texture is a nearest RGBA DataTexture over rawData, and the options are kept', () => {
  const options = { jitterChannel: 2, hemisphere: undefined, ofTheGame: true };
  const { texture, rawData, temperatureOptions } = ClimateData.fromMap(hills(5, 4), options);
  assert.ok(texture instanceof DataTexture && texture.image.data === rawData && texture.version > 0);
  assert.deepEqual([texture.format, texture.minFilter, texture.magFilter], [RGBAFormat, NearestFilter, NearestFilter]);
  assert.deepEqual([temperatureOptions, new ClimateData(1, 1).temperatureOptions], [options, null]);
});

test('update uploads only the cells that changed, and nothing when none did', () => {
  const [climate, seasons] = [ClimateData.fromMap(hills(300, 200)), new SeasonCycle()];
  const frame = (change) => {
    change();
    const [needed, version] = [climate.needsUpdate, climate.texture.version];
    climate.update();
    assert.deepEqual([climate.needsUpdate, climate.texture.version > version], [false, needed]);
    return upload(climate);
  };
  assert.equal(frame(() => seasons.apply(climate)), 300 * 200);
  assert.equal(frame(() => seasons.apply(climate)), 0);
  assert.equal(frame(() => [3, 250].forEach((col) => climate.setSnowDepth(col, 100, 0.5))), 2);
  assert.equal(frame(() => climate.setSnowDepth(3, 100, 0.5)), 0);
  seasons.advance(1 / 60);
  const steady = frame(() => seasons.apply(climate, 1 / 60));
  assert.ok(steady > 0 && steady < 6000, `${steady}`);
});

test('asking three.js for an upload yourself sends the whole texture', () => {
  const climate = new ClimateData(40, 30);
  upload(climate);
  climate.setSnowDepth(1, 1, 1);
  climate.update();
  climate.texture.needsUpdate = true;
  assert.equal(upload(climate), 40 * 30);
});

test('whatever is done, the drop-in has the engine’s bytes and the GPU has the drop-in’s', () => {
  for (const [seed, width, height] of [[1, 1, 1], [2, 33, 20], [3, 257, 9], [4, 700, 500]]) {
    const [next, map, onGpu] = [seeded(seed), hills(width, height), new Uint8Array(4 * width * height)];
    const levels = Array.from({ length: width * height }, (_, at) => map.getElevation(at % width, Math.floor(at / width)));
    const climate = ClimateData.fromMap(map);
    const twin = frostline.ClimateGrid.fromMap(new frostline.HeightMap(width, height, levels));
    // These rates move whole bytes in a second. `dispose` forgets any part of a byte that eased snow carries.
    const cycles = [SeasonCycle, frostline.SeasonCycle].map((Cycle) => new Cycle({ accumulationRate: 0.2, meltRate: 0.4 }));
    const both = (call) => [climate, twin].forEach((one, side) => call(one, cycles[side]));
    for (let turn = 0; turn < 300; turn++) {
      const [col, row, byte, seconds] = [next(width), next(height), next(256), [1 / 60, 0.4, 30][next(3)]];
      const calls = [
        () => both((one, cycle) => cycle.advance(seconds)),
        () => both((one, cycle) => (cycle.advance(0.3), cycle.apply(one, 1))),
        () => both((one, cycle) => cycle.apply(one, byte < 40 ? undefined : 1)),
        () => both((one) => one.setSnowDepth(col, row, byte / 255)),
        () => both((one) => one.setEffectiveTemperature(col, row, byte / 255)),
        () => byte < 20 && both((one) => one.clearSeasonal()),
        () => byte < 20 && climate.dispose(),
        () => {
          climate.rawData[4 * (row * width + col) + 2] = byte;
          climate.markDirty();
          twin.setSnowDepth(col, row, byte / 255);
        },
        () => climate.update(),
        () => {
          climate.update();
          upload(climate, onGpu);
          assert.ok(Buffer.from(onGpu).equals(climate.rawData), `the GPU, at turn ${turn} of seed ${seed}`);
        },
      ];
      calls[next(calls.length)]();
      assert.ok(Buffer.from(twin.rawData()).equals(climate.rawData), `the engine, at turn ${turn} of seed ${seed}`);
    }
  }
});

test('base fields written to rawData count after markDirty', () => {
  const [climate, summer] = [ClimateData.fromMap(hills(8, 8)), new SeasonCycle({ phase: 0.5 })];
  [1, 2, 3].forEach(() => summer.apply(climate));
  assert.equal(climate.snowDepth(2, 4), 0);
  climate.rawData.set([0, 99], 4 * (4 * 8 + 2));
  climate.markDirty();
  assert.ok(climate.needsUpdate);
  summer.apply(climate);
  assert.deepEqual([climate.snowDepth(2, 4), climate.moisture(2, 4)], [1, 99 / 255]);
});

test('rawData stays the same live array when the engine’s memory grows', () => {
  const climate = ClimateData.fromMap(hills(16, 16));
  const { rawData } = climate;
  const large = new ClimateData(4096, 4096);
  new SeasonCycle({ phase: 0 }).apply(climate);
  assert.ok(climate.rawData === rawData && rawData.length === 1024 && rawData[2] === 255);
  large.dispose();
});

test('the clock’s fields can be assigned, and it winds back', () => {
  const seasons = new SeasonCycle({ phase: 0 });
  Object.assign(seasons, { daysPerYear: 4, dayLength: 10 });
  seasons.advance(-10);
  assert.deepEqual(seasons.evaluate(), { ...seasons.evaluate(), phase: 0.75, year: -1, name: 'autumn' });
  seasons.paused = true;
  [5, -5].forEach((seconds) => seasons.advance(seconds));
  assert.deepEqual([seasons.phase, seasons.daysPerYear, seasons.dayLength, seasons.paused], [0.75, 4, 10, true]);
});

test('a bad call throws an Error that names the cause, and changes nothing', () => {
  const [climate, seasons] = [ClimateData.fromMap(hills(4, 4)), new SeasonCycle({ phase: 0 })];
  seasons.apply(climate);
  const [before, blob] = [climate.rawData.slice(), climate.serialize()];
  for (const [call, message] of [
    [() => new ClimateData(0, 4), /0x4/],
    [() => new ClimateData(-1, 2.5), /whole numbers/],
    [() => new ClimateData(70_000, 70_000), /at most/],
    [() => ClimateData.fromMap(hills(70_000, 70_000)), /at most/],
    [() => ClimateData.fromMap({ ...hills(2, 2), getElevation: () => NaN }), /elevation/],
    [() => ClimateData.fromMap(hills(2, 2), { jitterChannel: 4 }), /jitterChannel is 4/],
    [() => climate.setTemperature(new Float32Array(9)), /9.*16/],
    [() => climate.load(blob.subarray(0, 15)), /cut short/],
    [() => climate.load(new ClimateData(8, 8).serialize()), /8x8/],
    [() => climate.loadBase64('?!'), /base64/],
    [() => new SeasonCycle({ band: '0.1' }), /band must be a number/],
    [() => new SeasonCycle({ scope: 'global' }), /global/],
    [() => (seasons.daysPerYear = -1), /daysPerYear is -1/],
    [() => seasons.setPhase(NaN), /phase is NaN/],
    [() => seasons.advance(undefined), /seconds is NaN/],
    [() => seasons.apply(climate, Infinity), /seconds is inf/],
  ]) {
    assert.throws(call, (error) => error instanceof frostline.FrostlineError && message.test(error.message), `${call}`);
  }
  seasons.apply(climate);
  assert.deepEqual([climate.rawData, seasons.phase, seasons.daysPerYear], [before, 0, 8]);
  assert.deepEqual([climate.snowDepth(-1, 0), climate.isFrozen(4, 0, 1), climate.isFrozen(0, 0)], [0, false, false]);
});
