// The drop-in: its copy of the cells, and what it has three.js upload.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { computed, reactive } from '@vue/reactivity';
import * as frostline from 'frostline';
import { ClimateData, SeasonCycle, accelerate } from 'frostline/hex-world';
import { DataTexture, NearestFilter, RGBAFormat } from 'three';

import * as theirs from './support/stand-in.js';

const hills = (width, height) => ({ width, height, getElevation: (col, row) => (col * 7 + row * 3) % 11 });

const versions = new WeakMap();

/** Does what a renderer does with a texture, and gives the count of cells that it took. */
function upload({ texture, width }, onGpu = new Uint8Array(texture.image.data.length)) {
  if (versions.get(texture) === texture.version) return 0;
  versions.set(texture, texture.version);
  const ranges = texture.updateRanges.splice(0);
  for (const { start, count } of ranges) {
    assert.equal(Math.floor(start / 4 / width), Math.floor((start + count - 1) / 4 / width), 'a range lies in one row');
    onGpu.set(texture.image.data.subarray(start, start + count), start);
  }
  if (ranges.length === 0) onGpu.set(texture.image.data);
  texture.onUpdate(texture);
  return (ranges.reduce((sum, { count }) => sum + count, 0) || onGpu.length) / 4;
}

/** The two steps may round a tie differently. */
function assertNear(bytes, others) {
  assert.ok(bytes.every((byte, at) => Math.abs(byte - others[at]) <= 1) && new Set(bytes).size > 100);
}

function theirsLike(ours) {
  const climate = new theirs.ClimateData(ours.width, ours.height);
  climate.rawData.set(ours.texture.image.data);
  return climate;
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

test('a write to rawData stays, counts and is uploaded, with no markDirty', () => {
  const [climate, summer] = [ClimateData.fromMap(hills(8, 8)), new SeasonCycle({ phase: 0.5 })];
  [1, 2, 3].forEach(() => summer.apply(climate));
  assert.equal(climate.snowDepth(2, 4), 0);
  const [{ rawData }, onGpu] = [climate, new Uint8Array(256)];
  for (const [row, moisture] of [[4, 99], [5, 7]]) {
    rawData.set([0, moisture], 4 * (row * 8 + 2));
    summer.apply(climate);
    assert.deepEqual([climate.snowDepth(2, row), climate.moisture(2, row)], [1, moisture / 255]);
    climate.update();
    upload(climate, onGpu);
    assert.deepEqual(onGpu, rawData);
  }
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
    [() => ClimateData.fromMap(hills(2, 2), { elevationMax: NaN }), /elevationMax is NaN/],
    [() => climate.setTemperature(new Float32Array(9)), /9.*4×4/],
    [() => climate.load(blob.subarray(0, 15)), /too short/],
    [() => climate.load(new Uint8Array(4)), /too short/],
    [() => climate.load(new Uint8Array(40)), /magic bytes/],
    [() => climate.loadBase64(new ClimateData(8, 8).toBase64()), /8×8 map/],
    [() => climate.load(new ClimateData(8, 8).serialize()), /8×8 map/],
    [() => climate.loadBase64('?!'), /base64/],
    [() => new SeasonCycle({ band: '0.1' }), /band must be a number/],
    [() => new SeasonCycle({ scope: 'global' }), /global/],
    [() => (seasons.daysPerYear = -1), /daysPerYear is -1/],
    [() => seasons.setPhase(NaN), /phase is NaN/],
    [() => seasons.advance(undefined), /seconds is NaN/],
    [() => seasons.apply({ width: 2, height: 2 }), /ClimateData/],
    [() => accelerate(class {}), /hex-world's SeasonCycle/],
  ]) {
    assert.throws(call, (error) => error instanceof frostline.FrostlineError && message.test(error.message), `${call}`);
  }
  seasons.apply(climate);
  assert.deepEqual([climate.rawData, seasons.phase, seasons.daysPerYear], [before, 0, 8]);
  assert.deepEqual([climate.snowDepth(-1, 0), climate.isFrozen(4, 0, 1), climate.isFrozen(0, 0)], [0, false, false]);
});

test('our cycle steps their climate, and follows what the game writes to it', () => {
  const ours = ClimateData.fromMap(hills(60, 50));
  const [climate, seasons] = [theirsLike(ours), new SeasonCycle()];
  for (let frame = 0; frame < 20; frame++) {
    seasons.advance(7);
    climate.rawData[4 * 97 * frame] = ours.rawData[4 * 97 * frame] = 3;
    [ours, climate].forEach((each) => seasons.apply(each, frame % 5 ? 0.1 : undefined));
    assert.deepEqual([climate.rawData, climate.dirty], [ours.rawData, true]);
    climate.update();
  }
});

test('their cycle steps our climate with no work for the engine, and ours can carry on from there', () => {
  const climate = ClimateData.fromMap(hills(60, 50));
  const [plain, seasons, onGpu] = [theirsLike(climate), new theirs.SeasonCycle(), new Uint8Array(12_000)];
  climate.dispose();
  for (let frame = 0; frame < 5; frame++) {
    seasons.advance(20);
    [climate, plain].forEach((each) => (seasons.apply(each, 0.5), each.update()));
    assert.deepEqual([climate.texture.updateRanges, upload(climate, onGpu), onGpu], [[], 3000, plain.rawData]);
  }
  assert.equal(climate.twin.engine, undefined);
  new SeasonCycle({ phase: 0.1 }).apply(climate);
  new theirs.SeasonCycle({ phase: 0.1 }).apply(plain);
  climate.update();
  upload(climate, onGpu);
  assertNear(onGpu, plain.rawData);
});

test('accelerate gives the engine to cycles that the game never sees, as in a HexWorld', () => {
  const options = { phase: 0.1, snowThreshold: 0.4, polarAmplitude: 0.3 };
  const ours = ClimateData.fromMap(hills(300, 200));
  const [slow, fast, seasons] = [theirsLike(ours), theirsLike(ours), new theirs.SeasonCycle(options)];
  const undo = accelerate(theirs.SeasonCycle);
  [ours, fast].forEach((climate) => seasons.apply(climate));
  ours.update();
  upload(ours);
  seasons.advance(0.02);
  [ours, fast].forEach((climate) => seasons.apply(climate, 0.02));
  ours.update();
  assert.ok(upload(ours) < 6000);
  // A setting past frostline's limits keeps their own step.
  const frozen = theirsLike(ours);
  new theirs.SeasonCycle({ snowThreshold: 50 }).apply(frozen);
  assert.ok(frozen.rawData.every((byte, at) => at % 4 !== 2 || byte === 255));

  undo();
  seasons.apply(slow);
  [ours, fast].forEach((climate) => assertNear(climate.rawData, slow.rawData));
});

test('it takes the odd values that hex-world takes', () => {
  const bytesOf = (jitterChannel) => ClimateData.fromMap(hills(9, 9), { jitterChannel }).rawData;
  assert.deepEqual([5, 2.7, -1, NaN].map(bytesOf), [1, 2, 3, 0].map(bytesOf));
  const snowAfter = (options, seconds) => {
    const climate = new ClimateData(1, 1);
    new SeasonCycle({ phase: 0, ...options }).apply(climate, seconds);
    return climate.snowDepth(0, 0);
  };
  const cases = [[{ accumulationRate: Infinity, meltRate: Infinity }, 0.001], [{ band: -1 }], [{}, NaN], [{}, Infinity], [{}, null]];
  assert.deepEqual(cases.map((given) => snowAfter(...given)), [1, 1, 1, 1, 1]);
});

for (const [kind, wrap] of [['a plain Proxy', (object) => new Proxy(object, {})], ['Vue', reactive]]) {
  test(`everything works behind ${kind}`, () => {
    const [climate, seasons] = [wrap(ClimateData.fromMap(hills(8, 8))), wrap(new SeasonCycle({ phase: 0 }))];
    seasons.advance(1);
    seasons.apply(climate);
    climate.setSnowDepth(4, 4, 0.2);
    climate.loadBase64(climate.toBase64());
    climate.markDirty();
    climate.update();
    climate.texture.addEventListener('dispose', () => {});
    climate.dispose();
    assert.deepEqual([climate.snowDepth(0, 0), climate.snowDepth(4, 4), seasons.evaluate().name], [1, 0.2, 'winter']);

    const map = wrap(frostline.HeightMap.fromMetres(4, 4, Array(16).fill(2000)));
    const [grid, cycle] = [wrap(frostline.ClimateGrid.simulate(map)), wrap(new frostline.SeasonCycle({ phase: 0 }))];
    grid.watch({ snowDepths: [0] });
    cycle.apply(grid);
    grid.terraform(map, [0, 0], frostline.HeightMap.fromMetres(1, 1, [2001]));
    assert.deepEqual([grid.takeChanges().length, wrap(grid.snapshot()).checksum()], [16, grid.checksum()]);
    [grid, map].forEach((each) => each.dispose());
  });
}

test('a Vue view of the season is told when the clock moves', () => {
  const seasons = reactive(new SeasonCycle({ phase: 0 }));
  const name = computed(() => seasons.evaluate().name);
  assert.equal(name.value, 'winter');
  seasons.advanceDays(4);
  assert.equal(name.value, 'summer');
});
