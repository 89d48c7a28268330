// The whole engine, in Node.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import * as frostline from 'frostline';
import { ClimateGrid, FrostlineError, HeightMap, PLANET, SeasonCycle } from 'frostline';
import { latitudes, openGpu, readTerrain, restore, save } from 'frostline';

import { playNatively } from './support/native.js';
import { makeClimate, makeMap, play } from './support/script.js';

/** A lake in the first four columns, and land that rises from it, at midwinter unless the phase says otherwise. */
function shore(phase = 0) {
  const map = new HeightMap(16, 16, Array.from({ length: 256 }, (_, at) => ((at % 16) - 4) / 4), {
    surfaces: Array.from({ length: 256 }, (_, at) => (at % 16 < 4 ? 'lake' : 'land')),
  });
  const [climate, seasons] = [ClimateGrid.simulate(map, { hemisphere: latitudes(60), cellMetres: 3000 }), new SeasonCycle({ phase })];
  seasons.apply(climate);
  return { map, climate, seasons };
}

const disc = (col, row, radius) => ({ shape: 'disc', col, row, radius });

for (const model of ['classic', 'simulation']) {
  test(`${model}: Node and a native server agree, and carry on from each other’s saves`, async () => {
    const [map, seasons, first] = [makeMap(frostline), new SeasonCycle(), playNatively(model)];
    const climate = makeClimate(frostline, map, model);
    assert.equal(await play(frostline, seasons, climate), first.checksums);
    const theirs = restore(first.save, map);
    assert.equal(await play(frostline, theirs.seasons, theirs.climate), playNatively(save(seasons, climate)).checksums);
  });
}

test('a simulated cell has conditions and normals, and a classic one or one off the map has none', () => {
  const { map, climate } = shore();
  assert.ok(climate.conditions(10, 3).snowCm > 10 && climate.conditions(1, 3).iceCm > 10 && climate.isFrozen(1, 3));
  const { celsius, surface, koppen } = climate.normals(1, 3);
  assert.deepEqual([celsius.length, celsius[0] < 0 && celsius[6] > 10, surface, koppen], [12, true, 'lake', 'D']);
  assert.deepEqual(climate.conditions(10.9, 3.9), climate.conditions(10, 3));
  assert.deepEqual([climate.surface(1, 3), climate.surface(10.5, 3)], ['lake', 'land']);
  for (const [col, row] of [[-0.5, 0], [16, 0], [NaN, 0], [2 ** 32, 0]]) {
    const found = [climate.conditions(col, row), climate.surface(col, row), climate.snowDepth(col, row)];
    assert.deepEqual(found, [undefined, undefined, 0]);
  }
  const classic = ClimateGrid.generate(map);
  assert.deepEqual([classic.conditions(0, 0), classic.simulationOptions, classic.moisture(0, 0)], [undefined, undefined, 1]);
  assert.equal(classic.surface(0, 0), undefined);
});

test('each of the conditions is under its own name', () => {
  const { climate, seasons } = shore();
  climate.setWeather({ celsius: -20, precipitationMmPerDay: 8, cloud: 0.5, wind: 6, windFrom: 90, fog: 0.3, thunder: 0.4 });
  climate.setFieldIn('warmerCelsius', disc(4, 3, 0), -1);
  climate.setShelterIn(disc(4, 3, 0), 0.2);
  seasons.advanceDays(0.1);
  seasons.apply(climate);
  const { celsius, snowCm, snowWaterMm, groundCelsius, feltCelsius, kind, ...others } = climate.conditions(4, 3);
  const { sunHeight, sunBearing, dayHours, localTime, soilWater, ...rest } = others;
  assert.ok(soilWater > 0.5 && soilWater < 1);
  assert.ok(feltCelsius < celsius - 5 && kind === 'snow' && sunHeight < -30 && sunBearing > 30 && sunBearing < 90);
  assert.ok(dayHours > 6 && dayHours < 8 && Math.abs(localTime - 0.1) < 0.001);
  assert.ok(celsius < -10 && snowWaterMm > snowCm && snowCm > 10 && groundCelsius < 0 && groundCelsius > celsius);
  const expected = {
    precipitationMmPerDay: 6.4, snowShare: 1, cloud: 0.5, wind: 4.3, windFrom: 90, iceCm: 0, wetness: 0, shelter: 0.2,
    humidity: 0.92, fog: 0.24, thunder: 0.4, warmerCelsius: -1, precipitationScale: 1, sunlight: 0, snowPacking: 0,
    leaves: 0, autumnLeaves: 0, parched: 0, growth: 0, puddles: 0, floodCm: 0,
  };
  assert.deepEqual(Object.keys(rest), Object.keys(expected));
  for (const [name, value] of Object.entries(expected)) assert.ok(Math.abs(rest[name] - value) <= Math.abs(value) / 20, name);
});

test('fields are read and written in real units, under the names of the conditions', () => {
  const { climate } = shore();
  for (const [field, value] of Object.entries(climate.conditions(10, 3)).slice(0, -1)) {
    assert.deepEqual([...climate.readField(field, [10, 3], [1, 1])], [value], field);
  }
  climate.writeField('snowCm', [14, 5], [3, 1], [10, 140, 600]);
  climate.setFieldIn('snowCm', disc(13, 5, 0), 427);
  climate.addFieldIn('snowCm', disc(14, 5, 1), -45.5);
  const into = new Float32Array(4).fill(9);
  assert.equal(climate.readField('snowCm', [13, 5], [4, 1], into), into);
  assert.deepEqual([...into], [381.5, 0, 94.5, 0]);
});

test('plants follow the soil, which a game can water', () => {
  const { climate, seasons } = shore(0.4);
  climate.setWeather({ celsius: 30, precipitationMmPerDay: 0 });
  seasons.advanceDays(2);
  seasons.apply(climate);
  climate.setFieldIn('soilWater', disc(6, 3, 0), 0.8);
  const plants = ({ leaves, parched, growth }) => [leaves, parched, growth].map(Math.round);
  assert.deepEqual([6, 7].map((col) => plants(climate.conditions(col, 3))), [[1, 0, 1], [0, 1, 0]]);
});

test('a river is read, listed, forecast, let in and watched', () => {
  const metres = Array.from({ length: 1024 }, (_, at) => 300 - 0.1 * (at >> 5) + 0.3 * Math.abs((at % 32) - 16));
  const [climate, seasons] = [ClimateGrid.simulate(HeightMap.fromMetres(32, 32, metres)), new SeasonCycle({ phase: 0.55 })];
  seasons.apply(climate);
  const ford = climate.river(16, 30);
  assert.deepEqual([ford.col, ford.row, ford.downstream, ford.iceCm, climate.river(0, 0)], [16, 30, [16, 31], 0, undefined]);
  assert.ok(ford.catchmentKm2 > 5 && ford.usualFlow > ford.flow && Math.abs((ford.width * ford.depth * ford.speed) / ford.flow - 1) < 0.3);
  assert.deepEqual(climate.rivers().find(({ col, row }) => col === 16 && row === 30), ford);
  assert.equal(climate.river(16, 31).downstream, undefined);

  climate.watch({ riverDepths: [1], floodCm: [0] });
  climate.setInflow(16, 0, 20, 1);
  assert.deepEqual(climate.inflows, [{ col: 16, row: 0, flow: 20, usualFlow: 1 }]);
  const promised = seasons.forecastRiver(climate, 16, 30, 0.2);
  seasons.advanceDays(0.2);
  seasons.apply(climate);
  assert.deepEqual(climate.river(16, 30), promised);
  assert.deepEqual(climate.takeChanges().find(({ col, row }) => col === 16 && row === 30).water, ['riverRose', 'flooded']);
  assert.throws(() => climate.setInflow(16, 0, -1, 1), { kind: 'OutOfRange' });

  const marked = HeightMap.fromMetres(32, 32, metres, { rivers: metres.map((_, at) => at % 32 === 3) });
  assert.equal(ClimateGrid.simulate(marked).surface(3, 9), 'lake');
  assert.equal(ClimateGrid.generate(marked).rivers(), undefined);
});

test('weather is asked for by name, fades in, and counts in the totals of the days that it had', () => {
  const { climate, seasons } = shore(0.5);
  for (const kind of ['clear', 'cloudy', 'overcast', 'fog', 'rain', 'sleet', 'snow', 'storm', 'blizzard']) {
    const before = climate.conditions(10, 3);
    climate.setWeather(kind);
    climate.setWeather(climate.weather);
    assert.deepEqual(climate.conditions(10, 3), before);
    seasons.advanceDays(0.25);
    seasons.apply(climate);
    assert.equal(climate.conditions(10, 3).kind, kind);
  }
  climate.setWeather({ kind: 'clear', fadeHours: 0 });
  const [blizzard, tomorrow] = [seasons.totals(climate, 10, 3, -0.15, 0), seasons.totals(climate, 10, 3, 0, 1)];
  assert.ok(blizzard.frostDays === 1 && blizzard.snowfallCm > 5 && tomorrow.precipitationMm === 0);
});

test('a designer names a climate, gives its months, or puts the map on the Earth', () => {
  const map = HeightMap.fromMetres(1, 1, [12]);
  const normals = (options) => ClimateGrid.simulate(map, options).normals(0, 0);
  assert.equal(normals({ normalYear: 'mediterranean', hemisphere: latitudes(-34) }).biome, 'mediterranean');
  const normalYear = { celsius: Array(12).fill(9), precipitationMm: Array(12).fill(200), metres: 12 };
  assert.deepEqual([Math.round(normals({ normalYear }).celsius[6]), Math.round(normals({ normalYear }).precipitationMm / 100)], [9, 24]);
  assert.ok(normals(frostline.onEarth(44.8, -0.7)).celsius[0] > 4);
  assert.equal(new Set(normals({ axialTilt: 0, turnsBackward: true }).celsius).size, 1);
  const climate = ClimateGrid.simulate(map, { normalYear: 'iceCap' });
  climate.setSimulationOptions(map, { seed: 2 });
  assert.equal(climate.normals(0, 0).biome, 'iceCap');
  climate.setSimulationOptions(map, { normalYear: undefined });
  assert.deepEqual(climate.normals(0, 0), normals({}));
});

test('a map in metres has the climate of the same heights in levels', () => {
  const [metres, levels] = [HeightMap.fromMetres(2, 1, [1100, -550], { wraps: true }), new HeightMap(2, 1, [2, -1], { wraps: true })];
  const stored = HeightMap.fromBytes(metres.toBytes());
  assert.deepEqual([stored.isInMetres, stored.wraps, stored.level(0, 0), levels.isInMetres], [true, true, 1100, false]);
  assert.deepEqual(ClimateGrid.simulate(stored).normals(0, 0), ClimateGrid.simulate(levels).normals(0, 0));
});

test('the ground outlasts new options and a clock that goes back, and only settle makes it typical', () => {
  const { map, climate, seasons } = shore();
  const [snow, { celsius }] = [() => climate.conditions(10, 3).snowCm, climate.conditions(10, 3)];
  climate.setFieldIn('snowCm', disc(10, 3, 1), 900);
  seasons.anomalyCelsius = -2;
  climate.setSimulationOptions(map, { warmerCelsius: -3 });
  seasons.apply(climate);
  assert.ok(Math.abs(climate.conditions(10, 3).celsius - (celsius - 5)) < 0.5);
  assert.deepEqual([climate.simulationOptions.hemisphere, seasons.anomalyCelsius], [latitudes(60), -2]);
  assert.equal(new SeasonCycle({ anomalyCelsius: -2 }).options.temperatureAnomaly, seasons.options.temperatureAnomaly);
  seasons.advanceDays(-1);
  assert.deepEqual([seasons.apply(climate), snow()], [{ isExact: true }, 900]);
  seasons.settle(climate);
  assert.ok(snow() < 300);
  seasons.advanceDays(800);
  assert.deepEqual(seasons.apply(climate, 0.016), { isExact: false });
});

test('with no watch, the first look reports the snow and ice that there are', () => {
  const { climate } = shore();
  assert.equal(climate.takeChanges().filter((change) => change.froze()).length, 256);
  const copy = climate.snapshot();
  [0.5, 0].forEach((depth, col) => copy.setSnowDepth(10 + col, 3, depth));
  assert.deepEqual(copy.takeChanges().map(({ col }) => col), [11]);
});

test('a fire melts, a roof shelters, and both are listed', () => {
  const { climate, seasons } = shore();
  climate.setInfluence(2n ** 60n, { region: disc(6, 3, 1), celsius: 60, softness: 0 });
  climate.setInfluence(4, { region: disc(6.5, 12.9, 0), precipitationMmPerDay: 3 });
  const roof = { shape: 'rect', col: 12, row: 8, width: 2, height: 2 };
  climate.setShelterIn(roof, 1);
  climate.setSnowIn(roof, 0);
  climate.setWeather({ celsius: -10, precipitationMmPerDay: 5 });
  seasons.advanceDays(0.5);
  seasons.apply(climate);
  assert.deepEqual([climate.snowDepth(6, 3), climate.snowDepth(12, 8), climate.snowDepth(12, 3)], [0, 0, 1]);
  assert.equal(climate.shelter(12, 8), 1);
  assert.deepEqual([climate.summary(roof), climate.weather.cloud], [{ cells: 4, underSnow: 0, frozen: 1 }, 1]);
  const [storm, all] = [{ region: disc(6, 12, 0), celsius: 0, precipitationMmPerDay: 3, blizzard: 0, softness: 0.5 }, climate.influences()];
  assert.deepEqual([all.get(4), all.get(4n), all.has(4n), all.has(2n ** 60n), all.has(5n)], [storm, storm, true, true, false]);
  assert.deepEqual([climate.removeInfluence(4), climate.removeInfluence(4)], [storm, undefined]);
  assert.deepEqual([...climate.influences().keys()], [2n ** 60n]);
});

test('a list of cells has the summary of the region that they make up', () => {
  const { climate } = shore(0.85);
  const cells = Array.from({ length: 18 * 18 }, (_, at) => [(at % 18) - 1, Math.floor(at / 18) - 1]);
  const whole = { shape: 'rect', col: -1, row: -1, width: 18, height: 18 };
  cells.forEach(([col, row], at) => (climate.setSnowDepth(col, row, (at % 6) / 5), climate.setEffectiveTemperature(col, row, 0)));
  climate.setEffectiveTemperature(8, 8, 1);
  for (const options of [undefined, { snowDepth: 0.2, freezePoint: 0.2 }, { snowDepth: 0.7, freezePoint: 0 }]) {
    assert.deepEqual(climate.summaryOf(cells, options), climate.summary(whole, options));
  }
  assert.deepEqual(climate.summaryOf(new Set([[-1, 0]])), { cells: 0, underSnow: 0, frozen: 0 });
});

test('froze and thawed agree with isFrozen at every freeze point, and so does a plain comparison', () => {
  const climate = ClimateGrid.fromMap(new HeightMap(1, 1, [0]));
  for (const point of [frostline.WATER_FREEZE_POINT, 0.2, 0.4, 0.6, 0.8, 1 / 3]) {
    climate.watch('everything');
    for (const byte of [...Array(256).keys(), 0]) {
      const was = climate.isFrozen(0, 0, point);
      climate.setEffectiveTemperature(0, 0, byte / 255);
      const is = climate.isFrozen(0, 0, point);
      assert.equal(climate.effectiveTemperature(0, 0) <= point, is);
      for (const change of climate.takeChanges()) {
        const found = [change.froze(point), change.thawed(point), change.after.effectiveTemperature];
        assert.deepEqual(found, [!was && is, was && !is, byte / 255]);
      }
    }
  }
});

test('an undo brings back a snapshot and a cloned cycle, and the watch reports what that changed', () => {
  const { climate, seasons } = shore(0.6);
  climate.watch({ freezePoints: [frostline.WATER_FREEZE_POINT] });
  seasons.advance(12.345);
  const [kept, then, checksums] = [climate.snapshot(), seasons.clone(), [climate.checksum(), seasons.checksum()]];
  seasons.advanceDays(3);
  seasons.apply(climate);
  assert.equal(climate.takeChanges().filter((change) => change.froze()).length, 256);
  climate.replace(kept);
  climate.replace(climate);
  assert.equal(climate.takeChanges().filter((change) => change.thawed()).length, 256);
  assert.deepEqual([climate.checksum(), then.checksum()], checksums);
  // The snapshot is still its own, and has the watch too.
  seasons.apply(kept);
  assert.deepEqual([kept.takeChanges().length, climate.checksum()], [256, checksums[0]]);
});

test('a map’s bytes keep its levels, surfaces, wrap and tile', () => {
  const { map } = shore();
  const placed = new HeightMap(16, 16, map.levels(), { tileOrigin: [16, 32], worldSize: [64, 64] });
  assert.notDeepEqual(placed.toBytes(), new HeightMap(16, 16, map.levels()).toBytes());
  for (const one of [map, map.withWrap(true), map.withWrap(true).tile([2, 2], [8, 8]), placed]) {
    const [copy, seasons] = [HeightMap.fromBytes(one.toBytes().buffer), new SeasonCycle()];
    const [climate, twin] = [one, copy].map((each) => ClimateGrid.simulate(each, PLANET));
    [climate, twin].forEach((each) => seasons.apply(each));
    assert.deepEqual([copy.levels(), copy.wraps, twin.checksum()], [one.levels(), one.wraps, climate.checksum()]);
    assert.equal(restore(save(seasons, climate), copy).climate.checksum(), climate.checksum());
  }
});

test('the bytes of a stored map still open', () => {
  const plain = HeightMap.fromBytes(Uint8Array.of(0, 2, 1, 0, 0, 2, 1, 2, 0, 0, 128, 63, 0, 0, 0, 192));
  assert.deepEqual([plain.width, ...plain.levels()], [2, 1, -2]);
  const lake = HeightMap.fromBytes(Uint8Array.of(1, 1, 1, 0, 0, 1, 1, 1, 0, 0, 128, 63, 1, 1, 1, 1, 0, 0, 0));
  assert.deepEqual([lake.wraps, lake.level(0, 0), ClimateGrid.simulate(lake).surface(0, 0)], [true, 1, 'lake']);
});

test('a cycle’s options leave out the time, and can be set again', () => {
  const seasons = new SeasonCycle({ phase: 0.5 });
  seasons.setOptions({ ...seasons.options, daysPerYear: 9 });
  assert.deepEqual([seasons.phase, seasons.options.daysPerYear, 'phase' in seasons.options], [0.5, 9, false]);
});

test('forecasts come true, and the freeze that they name arrives as a change', () => {
  const { climate, seasons } = shore(0.6);
  const days = seasons.daysUntilFrozen(climate, 1, 3);
  assert.ok(days > 0 && seasons.daysUntilIce(climate, 1, 3, 20) > days && seasons.daysUntilThawed(climate, 1, 3) === 0);
  const [forecast, conditions] = [seasons.forecast(climate, 9, 3, days), seasons.forecastConditions(climate, 9, 3, days)];
  climate.watch({ freezePoints: [frostline.WATER_FREEZE_POINT] });
  seasons.advanceDays(days);
  seasons.apply(climate);
  assert.deepEqual([forecast.snowDepth, conditions], [climate.snowDepth(9, 3), climate.conditions(9, 3)]);
  const change = climate.takeChanges().find(({ col, row }) => col === 1 && row === 3);
  assert.ok(change.froze() && change.before.effectiveTemperature > 0.12 && change.after.effectiveTemperature <= 0.12);
  assert.deepEqual(climate.takeChanges(), []);
});

test('the clock reports what it crossed, however far it goes, and knows the south', () => {
  const seasons = new SeasonCycle({ phase: 0, daysPerYear: 4 });
  assert.deepEqual(seasons.advanceDays(2.25), { years: 0, seasons: 2, entered: ['spring', 'summer'] });
  assert.deepEqual([seasons.dayOfYear, seasons.timeOfDay, seasons.evaluate().label], [2, 0.25, 'Late summer']);
  assert.deepEqual(seasons.advanceDays(4e9 + 1).entered, ['winter', 'spring', 'summer', 'autumn']);
  const three = new SeasonCycle({ phase: 0, daysPerYear: 3, seasonLengths: [1, 0, 1, 1] });
  assert.deepEqual(three.advanceDays(3e9 + 1).entered, ['summer', 'autumn', 'winter', 'summer']);
  seasons.year = 3;
  const planet = ClimateGrid.simulate(makeMap(frostline), PLANET);
  assert.deepEqual([seasons.evaluateAt(planet, 0, 47).season, seasons.year], ['spring', 3]);
});

test('a snapshot keeps its cells, a tile matches its world, and a terraformed map is what a save needs', () => {
  const { map, climate, seasons } = shore();
  const [snapshot, old] = [climate.snapshot(), map.resample([16, 16])];
  const options = JSON.parse(JSON.stringify(climate.simulationOptions));
  assert.deepEqual(ClimateGrid.simulate(map.tile([8, 2], [4, 4]), options).normals(0, 0), climate.normals(8, 2));
  climate.terraform(map, [10, 3], new HeightMap(1, 1, [9]));
  assert.ok(map.level(10, 3) === 9 && climate.temperature(10, 3) < snapshot.temperature(10, 3));
  assert.equal(restore(save(seasons, climate), map).climate.checksum(), climate.checksum());
  assert.equal(restore(save(seasons, climate, { standalone: true }).buffer).climate.checksum(), climate.checksum());
  assert.throws(() => restore(save(seasons, climate), old), /map/);
});

test('a wall casts its shade and its rain shadow after a new survey, and feet pack the snow', () => {
  const flat = (width, metres) => HeightMap.fromMetres(width, 40, new Float32Array(width * 40).fill(metres));
  const [map, seasons] = [flat(60, 10), new SeasonCycle({ phase: 0 })];
  const options = { hemisphere: latitudes(55), cellMetres: 300, windFrom: 90 };
  const climate = ClimateGrid.simulate(map, options);
  climate.setWeather({ celsius: -5, precipitationMmPerDay: 0, fadeHours: 0 });
  seasons.apply(climate);
  seasons.advanceDays(0.4);
  seasons.apply(climate);
  climate.terraform(map, [28, 0], flat(4, 2500));
  climate.resurvey(map);
  const [west, east] = [16, 43].map((col) => ({ ...climate.conditions(col, 5), ...climate.normals(col, 5) }));
  assert.ok(west.sunlight === 0 && east.sunlight > 0.05 && west.precipitationMm < east.precipitationMm / 1.5);
  assert.deepEqual(climate.normals(16, 5), ClimateGrid.simulate(map, options).normals(16, 5));

  climate.setFieldIn('snowCm', disc(50, 5, 0), 60);
  const before = climate.conditions(50, 5);
  climate.setFieldIn('snowPacking', disc(50, 5, 0), 1);
  const after = climate.conditions(50, 5);
  assert.ok(after.snowPacking > 0.9 && after.snowCm < 0.8 * before.snowCm && after.snowWaterMm === before.snowWaterMm);
});

test('a terrain file gives a map and its options', async () => {
  const file = (name) => readFileSync(new URL(`../../../tests/data/awkward/${name}`, import.meta.url));
  const terrain = await readTerrain(file('utm_equator.tif'), 'a.tif');
  const { map, simulationOptions, temperatureOptions, cellMetres, assumptions } = terrain;
  assert.ok(map.width === 16 && cellMetres === 30 && assumptions.some((line) => line.includes('latitudes 0.45')));
  assert.ok(ClimateGrid.simulate(map, simulationOptions).normals(0, 0).celsius[0] > 20);
  assert.ok(ClimateGrid.fromMap(map, temperatureOptions).temperature(0, 0) > 0.8);
  assert.equal((await readTerrain(file('hill_half.exr'), '', { metresPerUnit: 1, seaLevel: 1000 })).map.level(0, 0) < 0, true);
  await assert.rejects(readTerrain(file('hill.jpg').subarray(0, 300), 'a.jpg'), { kind: 'BadTerrain', message: /cut short/ });
  await assert.rejects(readTerrain(file('lerc.tif'), ''), /gdal_translate -of GTiff/);
  await assert.rejects(readTerrain(file('level.png'), '', { byteOrder: 'big' }), /^Error: byteOrder does not apply/);
});

test('a bad call throws an error with a kind that names the cause, and changes nothing', async () => {
  const { map, climate, seasons } = shore();
  const [checksum, gone] = [climate.checksum(), climate.snapshot()];
  gone.dispose();
  for (const [call, message, kind = 'InvalidArgument'] of [
    [() => new HeightMap(2, 2, [1, 2, 3]), /3.*4/, 'WrongLength'],
    [() => new HeightMap(1, 1, [1], { surfaces: ['swamp'] }), /"land", "lake" or "sea"/],
    [() => ClimateGrid.simulate(map, { levelMeters: 1 }), /no option "levelMeters".*levelMetres/],
    [() => ClimateGrid.simulate(map, { fullSnowCm: 0 }), /fullSnowCm is 0/, 'OutOfRange'],
    [() => climate.setInfluence(-1, { region: disc(0, 0, 1) }), /^key is -1, but must be a whole number, 0 or more/],
    [() => climate.removeInfluence('fire_1'), /^key is "fire_1", but must be a whole number/],
    [() => climate.removeInfluence(-1n), /^key is -1, but must be a whole number/],
    [() => climate.summary({ shape: 'rect', col: 0, row: 0, width: 2.5, height: 1 }), /^width is 2.5, but must be a whole/],
    [() => climate.summary({ shape: 'disc', col: 0, row: 0 }), /^region needs radius$/],
    [() => climate.summaryOf([3, 4]), /must be \[col, row\]/],
    [() => ClimateGrid.simulate(map, { hemisphere: 55 }), /^hemisphere is 55, but must be .*latitudes/],
    [() => new SeasonCycle({ scope: 'global' }), /^scope is "global", but must be one of "continental" or "local"$/],
    [() => map.tile([0], [1, 1]), /^origin .* a list of 2$/],
    [() => (seasons.year = 1.5), /^year is 1.5, but must be a whole number/],
    [() => seasons.setOptions({ phase: 0.5 }), /set its phase property/],
    [() => climate.setSnowIn(disc(0, 0, 1)), /^depth is undefined, but must be a number$/],
    [() => climate.addSnowIn(disc(0, 0, 1), NaN), /^depth is NaN/, 'OutOfRange'],
    [() => climate.setShelterIn(disc(0, 0, 1)), /^share is undefined/],
    [() => climate.setSnowDepth(0, 0), /^depth is undefined/],
    [() => seasons.daysUntilIce(climate, 0, 0), /^cm is undefined/],
    [() => climate.replace(ClimateGrid.simulate(new HeightMap(1, 1, [0]))), /1x1/, 'SizeMismatch'],
    [() => climate.replace(ClimateGrid.fromMap(map)), /replace/, 'WrongModel'],
    [() => climate.replace({ climate }), /ClimateGrid is needed/],
    [() => climate.rawData(new Uint8Array(4)), /4 bytes.*1024/, 'WrongLength'],
    [() => new HeightMap(1, 1, [1], { tileOrigin: [0, 0] }), /both tileOrigin and worldSize/],
    [() => HeightMap.fromBytes(map.toBytes().subarray(0, 50)), /cut short/, 'CutShort'],
    [() => HeightMap.fromBytes(Uint8Array.of(...map.toBytes(), 0)), /too long/, 'TooLong'],
    [() => HeightMap.fromBytes(save(seasons, climate)), /not from toBytes/, 'Damaged'],
    [() => JSON.stringify({ map }), /toBytes/],
    [() => JSON.stringify(seasons), /save\(/],
    [() => JSON.stringify(climate), /save\(/],
    [() => save(climate, seasons), /SeasonCycle first/],
    [() => seasons.apply(map), /must be a ClimateGrid/],
    [() => restore('RlJTVg=='), /Uint8Array/],
    [() => climate.setInfluence(1, { region: disc(0, 0, 1), softness: 2 }), /softness is 2/, 'OutOfRange'],
    [() => climate.setSnowIn(disc(NaN, 0, 1), 1), /^col is NaN/],
    [() => climate.setInfluence(1, { celsius: 3 }), /needs a shape/],
    [() => climate.watch({ freezePoint: [0.12] }), /no option "freezePoint"/],
    [() => climate.watch({ freezePoints: 0.12 }), /must be a list/],
    [() => climate.watch('all'), /must be "everything"/],
    [() => climate.summary(disc(0, 0, 1), { snowdepth: 1 }), /no option "snowdepth"/],
    [() => new HeightMap(1, 1, [1], { wrap: true }), /no option "wrap"/],
    [() => map.resample([2, 2], 'hexes'), /"square" or "hex"/],
    [() => save(seasons, climate, { standAlone: true }), /no option "standAlone"/],
    [() => climate.setSnowIn({ shape: 'star' }, 1), /star/],
    [() => ClimateGrid.simulate(new HeightMap(1, 1, [800])), /HeightMap.fromMetres/, 'Misread'],
    [() => ClimateGrid.simulate(map, { hemisphere: 'south' }), /as in latitudes\(-35/, 'Misread'],
    [() => climate.setSimulationOptions(map, { storminess: 9 }), /storminess is 9/, 'OutOfRange'],
    [() => climate.readField('snow', [0, 0], [1, 1]), /^field is "snow", but must be one of .*"snowCm"/],
    [() => climate.readField('snowCm', 0, 0), /origin must be \[col, row\]/],
    [() => climate.readField('snowCm', [0, 0], [1e9, 1e9]), /1000000000/, 'InvalidSize'],
    [() => climate.readField('snowCm', [0, 0], [1, 1], [0]), /Float32Array/],
    [() => climate.writeField('snowCm', [0, 0], [2, 2], [1, 2, 3]), /3.*4/, 'WrongLength'],
    [() => climate.writeField('snowCm', [0, 0], [1, 1]), /list of numbers/],
    [() => climate.setFieldIn('snowCm', disc(9, 3, 1), -1), /snowCm is -1/, 'OutOfRange'],
    [() => climate.addFieldIn('celsius', disc(9, 3, 1), 1), /setInfluence/, 'ReadOnly'],
    [() => seasons.setOptions({ anomalyCelsius: 500 }), /anomalyCelsius it is 500/, 'OutOfRange'],
    [() => climate.setWeather('hail'), /^kind is "hail", but must be one of .*"blizzard"/],
    [() => ClimateGrid.simulate(map, { normalYear: 'soggy' }), /^normalYear is "soggy", but must be one of "oceanic"/],
    [() => ClimateGrid.simulate(map, { axialTilt: 91 }), /axialTilt is 91/, 'OutOfRange'],
    [() => seasons.totals(climate, 0, 0, 1, 0), /span in days is -1/, 'OutOfRange'],
    [() => climate.setWeather({}), /celsius is NaN/, 'OutOfRange'],
    [() => climate.setMoisture(new Float32Array(256)), /simulation works that out/, 'WrongModel'],
    [() => seasons.apply(climate, -1), /seconds is -1/, 'OutOfRange'],
    [() => seasons.apply(gone), /climate has been disposed/, 'Disposed'],
    [() => restore(save(seasons, climate)), /map/, 'MapNeeded'],
    [() => restore(save(seasons, climate).subarray(0, 50), map), /cut short/, 'CutShort'],
  ]) {
    assert.throws(call, FrostlineError, `${call}`);
    assert.throws(call, { kind, message });
  }
  await assert.rejects(openGpu(), { kind: 'NoAdapter', message: /no WebGPU/ });
  seasons.apply(climate);
  assert.equal(climate.checksum(), checksum);
});

test('ErrorKind has every kind that Rust has', () => {
  const read = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');
  const kinds = [...read('../../../src/base/error.rs').matchAll(/Self::\w+.* => "(\w+)",/g)].map(([, kind]) => kind);
  assert.ok(kinds.length > 20);
  assert.deepEqual(kinds.filter((kind) => !read('../dist/error.d.ts').includes(`'${kind}'`)), []);
});
