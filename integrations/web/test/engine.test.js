// The whole engine, in Node.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import * as frostline from 'frostline';
import { ClimateGrid, HeightMap, PLANET, SeasonCycle, latitudes, openGpu, readTerrain, restore, save } from 'frostline';

import { playNatively } from './support/native.js';
import { makeClimate, makeMap, play } from './support/script.js';

/** A lake in the first four columns, and land that rises from it, at midwinter unless the phase says otherwise. */
function shore(phase = 0) {
  const map = new HeightMap(16, 16, Array.from({ length: 256 }, (_, at) => ((at % 16) - 4) / 4), {
    surfaces: Array.from({ length: 256 }, (_, at) => (at % 16 < 4 ? 'lake' : 'land')),
  });
  const [climate, seasons] = [ClimateGrid.simulate(map, { hemisphere: latitudes(60) }), new SeasonCycle({ phase })];
  seasons.apply(climate);
  return { map, climate, seasons };
}

const disc = (col, row, radius) => ({ shape: 'disc', col, row, radius });

for (const model of ['classic', 'simulation']) {
  test(`${model}: Node and a native server agree, and carry on from each other’s saves`, async () => {
    const [map, seasons, first] = [makeMap(frostline), new SeasonCycle(), playNatively(model)];
    const climate = makeClimate(frostline, map, model);
    assert.equal(await play(seasons, climate), first.checksums);
    const theirs = restore(first.save, map);
    assert.equal(await play(theirs.seasons, theirs.climate), playNatively(save(seasons, climate)).checksums);
  });
}

test('a simulated cell has conditions and normals, and a classic one or one off the map has none', () => {
  const { map, climate } = shore();
  assert.ok(climate.conditions(10, 3).snowCm > 10 && climate.conditions(1, 3).iceCm > 10 && climate.isFrozen(1, 3));
  const { celsius, surface, koppen } = climate.normals(1, 3);
  assert.deepEqual([celsius.length, celsius[0] < 0 && celsius[6] > 10, surface, koppen], [12, true, 'lake', 'D']);
  assert.deepEqual(climate.conditions(10.9, 3.9), climate.conditions(10, 3));
  assert.equal(climate.clouds([16, 16])[3 * 16 + 10], climate.conditions(10, 3).cloud);
  for (const [col, row] of [[-0.5, 0], [16, 0], [NaN, 0], [2 ** 32, 0]]) {
    assert.deepEqual([climate.conditions(col, row), climate.snowDepth(col, row)], [undefined, 0]);
  }
  const classic = ClimateGrid.generate(map);
  assert.deepEqual([classic.conditions(0, 0), classic.simulationOptions, classic.moisture(0, 0)], [undefined, undefined, 1]);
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
  assert.deepEqual([climate.snowDepth(6, 3), climate.snowDepth(12, 8), climate.snowDepth(12, 3), climate.shelter(12, 8)], [0, 0, 1, 1]);
  assert.deepEqual([climate.summary(roof), climate.weather.cloud], [{ cells: 4, underSnow: 0, frozen: 1 }, 1]);
  assert.deepEqual(climate.influences().get(4), { region: disc(6, 12, 0), celsius: 0, precipitationMmPerDay: 3, softness: 0.5 });
  assert.deepEqual([climate.removeInfluence(4), climate.removeInfluence(4), [...climate.influences().keys()]], [true, false, [2n ** 60n]]);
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
  const { before, after } = climate.takeChanges().find(({ col, row }) => col === 1 && row === 3);
  assert.ok(before.effectiveTemperature > 0.12 && after.effectiveTemperature <= 0.12);
  assert.deepEqual(climate.takeChanges(), []);
});

test('the clock reports what it crossed, however far it goes, and knows the south', () => {
  const seasons = new SeasonCycle({ phase: 0, daysPerYear: 4 });
  assert.deepEqual(seasons.advanceDays(2.25), { years: 0, seasons: 2, entered: ['spring', 'summer'] });
  assert.deepEqual([seasons.dayOfYear, seasons.timeOfDay, seasons.evaluate().label], [2, 0.25, 'Late summer']);
  assert.deepEqual(seasons.advanceDays(4e9 + 1).entered, ['winter', 'spring', 'summer', 'autumn']);
  seasons.year = 3;
  const planet = ClimateGrid.simulate(makeMap(frostline), PLANET);
  assert.deepEqual([seasons.evaluateAt(planet, 0, 47).season, seasons.year], ['spring', 3]);
});

test('a clone keeps its cells, a tile matches its world, and a terraformed map is what a save needs', () => {
  const { map, climate, seasons } = shore();
  const [snapshot, old] = [climate.clone(), map.resample([16, 16])];
  assert.deepEqual(ClimateGrid.simulate(map.tile([8, 2], [4, 4]), JSON.parse(JSON.stringify(climate.simulationOptions))).normals(0, 0), climate.normals(8, 2));
  climate.terraform(map, [10, 3], new HeightMap(1, 1, [9]));
  assert.ok(map.level(10, 3) === 9 && climate.temperature(10, 3) < snapshot.temperature(10, 3));
  assert.equal(restore(save(seasons, climate), map).climate.checksum(), climate.checksum());
  assert.equal(restore(save(seasons, climate, { standalone: true }).buffer).climate.checksum(), climate.checksum());
  assert.throws(() => restore(save(seasons, climate), old), /map/);
});

test('a terrain file gives a map and its options', async () => {
  const file = (name) => readFileSync(new URL(`../../../tests/data/awkward/${name}`, import.meta.url));
  const { map, simulationOptions, temperatureOptions, cellMetres, assumptions } = await readTerrain(file('utm_equator.tif'), 'a.tif');
  assert.ok(map.width === 16 && cellMetres === 30 && assumptions.some((line) => line.includes('latitudes 0.45')));
  assert.ok(ClimateGrid.simulate(map, simulationOptions).normals(0, 0).celsius[0] > 20);
  assert.ok(ClimateGrid.fromMap(map, temperatureOptions).temperature(0, 0) > 0.8);
  assert.equal((await readTerrain(file('hill_half.exr'), '', { metresPerUnit: 1, seaLevel: 1000 })).map.level(0, 0) < 0, true);
  await assert.rejects(readTerrain(file('hill.jpg').subarray(0, 300), 'a.jpg'), /cut short/);
  await assert.rejects(readTerrain(file('lerc.tif'), ''), /gdal_translate -of GTiff/);
  await assert.rejects(readTerrain(file('level.png'), '', { byteOrder: 'big' }), /^Error: byteOrder does not apply/);
});

test('a bad call throws an Error that names the cause, and changes nothing', async () => {
  const { map, climate, seasons } = shore();
  const [checksum, gone] = [climate.checksum(), climate.clone()];
  gone.dispose();
  for (const [call, message] of [
    [() => new HeightMap(2, 2, [1, 2, 3]), /3.*4/],
    [() => new HeightMap(1, 1, [1], { surfaces: ['swamp'] }), /"land", "lake" or "sea"/],
    [() => ClimateGrid.simulate(map, { levelMeters: 1 }), /no option "levelMeters".*levelMetres/],
    [() => ClimateGrid.simulate(map, { fullSnowCm: 0 }), /fullSnowCm is 0/],
    [() => climate.setInfluence(-1, { region: disc(0, 0, 1) }), /^key: /],
    [() => climate.setInfluence(1, { region: disc(0, 0, 1), softness: 2 }), /softness is 2/],
    [() => climate.setSnowIn(disc(NaN, 0, 1), 1), /^region: .*NaN/],
    [() => climate.setInfluence(1, { celsius: 3 }), /needs a shape/],
    [() => climate.watch({ freezePoint: [0.12] }), /no option "freezePoint"/],
    [() => climate.watch({ freezePoints: 0.12 }), /must be a list/],
    [() => climate.watch('all'), /must be "everything"/],
    [() => climate.summary(disc(0, 0, 1), { snowdepth: 1 }), /no option "snowdepth"/],
    [() => new HeightMap(1, 1, [1], { wrap: true }), /no option "wrap"/],
    [() => map.resample([2, 2], 'hexes'), /"square" or "hex"/],
    [() => save(seasons, climate, { standAlone: true }), /no option "standAlone"/],
    [() => climate.setSnowIn({ shape: 'star' }, 1), /star/],
    [() => climate.setWeather({}), /celsius is NaN/],
    [() => climate.setMoisture(new Float32Array(256)), /simulation works that out/],
    [() => seasons.apply(climate, -1), /seconds is -1/],
    [() => seasons.apply(gone), /climate has been disposed/],
    [() => restore(save(seasons, climate)), /map/],
    [() => restore(save(seasons, climate).subarray(0, 50), map), /cut short/],
  ]) {
    assert.throws(call, (error) => error instanceof Error && message.test(error.message), `${call}`);
  }
  await assert.rejects(openGpu(), /no WebGPU/);
  seasons.apply(climate);
  assert.equal(climate.checksum(), checksum);
});
