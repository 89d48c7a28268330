// What any renderer needs of the package, and terrain files that come with others.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { ClimateGrid, HeightMap, SeasonCycle, Splatmaps, readTerrain } from 'frostline';

const file = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });

test('uploads keep a copy of the texture in step', () => {
  const [climate, seasons] = [ClimateGrid.simulate(HeightMap.fromMetres(40, 300, Array(12_000).fill(1500))), new SeasonCycle()];
  const copy = new Uint8Array(48_000);
  const taken = [0, 0.1, 0].map((seconds) => {
    seasons.advance(seconds);
    seasons.apply(climate);
    let rows = 0;
    for (const { texture, origin, size, bytes } of climate.uploads()) {
      if (texture !== 'climate') continue;
      copy.set(bytes, 160 * origin[1]);
      rows += size[1];
    }
    assert.deepEqual(copy, climate.rawData());
    return rows;
  });
  assert.deepEqual([taken, climate.textureSize('climate')], [[300, 12, 0], [40, 300, 1]]);
  climate.restartUploads();
  assert.deepEqual(new Set([...climate.uploads()].map(({ texture }) => texture)), new Set(['climate', 'ground', 'sky']));
});

test('splatmaps follow the snow and your weights, and say which rows changed', () => {
  const map = new HeightMap(2, 4, [9, -1, 9, 9, 9, 9, 9, 9]);
  const [climate, grass] = [ClimateGrid.fromMap(map), { width: 1, height: 1, data: Uint8Array.of(255, 0, 0, 0) }];
  const splatmaps = new Splatmaps([grass], [2, 4], 7, { bareWater: map });
  assert.deepEqual([splatmaps.update(climate), splatmaps.update(climate)], [[[0, 4]], []]);
  climate.setSnowIn({ shape: 'rect', col: 0, row: 0, width: 2, height: 1 }, 0.2);
  assert.deepEqual(splatmaps.update(climate), [[0, 1]]);
  assert.deepEqual(splatmaps.maps.map((half) => [...half.subarray(0, 8)]), [[204, 0, 0, 0, 255, 0, 0, 0], [0, 0, 0, 51, 0, 0, 0, 0]]);

  assert.throws(() => splatmaps.setAuthored([{ ...grass, width: 3 }]), { kind: 'WrongLength' });
  assert.throws(() => new Splatmaps([grass], [2, 4], 8), /snowLayer is 8/);
  splatmaps.setAuthored([{ ...grass, data: Uint8Array.of(0, 9, 0, 0) }]);
  assert.deepEqual([splatmaps.update(climate), [...splatmaps.maps[0].subarray(0, 4)]], [[[0, 4]], [0, 204, 0, 0]]);
});

test('a terrain file takes its units from a .prj, its place from a world file, and its water from a mask', async () => {
  const { bytes } = file('', 'ncols 2 nrows 1 xllcorner 500000 yllcorner 4400000 cellsize 30 1000 2000');
  const companions = [file('maps/Hill.PRJ', 'Projection UTM\nZone 13\nZunits FEET\nUnits METERS'), file('other.prj', '')];
  const terrain = await readTerrain(bytes, 'hill.asc', { companions, waterMask: file('mask.asc', 'ncols 2 nrows 1 0 1') });
  assert.equal(terrain.metresPerUnit, 0.3048);
  assert.equal(terrain.assumptions.filter((note) => /other\.prj|hill\.prj/i.test(note)).length, 1);
  const climate = ClimateGrid.simulate(terrain.map, terrain.simulationOptions);
  assert.deepEqual([climate.surface(0, 0), climate.surface(1, 0), terrain.classicMap.level(1, 0) < 0], ['land', 'lake', true]);
  await assert.rejects(readTerrain(bytes, 'hill.asc', { waterMask: file('mask.asc', 'ncols 1 nrows 1 0') }), /mask is 1x1/);

  const picture = file('', 'P2 2 2 255 0 90 120 250').bytes;
  const beside = [file('hill.pmw', '1\n0\n0\n-1\n10.5\n60.5\n'), file('hill.prj', 'Projection GEOGRAPHIC\nUnits DD')];
  assert.deepEqual((await readTerrain(picture, 'hill.pgm', { companions: beside })).latitudes, [61, 59]);
});
