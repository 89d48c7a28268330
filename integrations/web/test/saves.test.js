// What earlier releases stored, and saves on a changed map.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { ClimateGrid, HeightMap, MODEL_VERSION, SeasonCycle, restore, restoreOnto, save } from 'frostline';

import { runNatively } from './support/native.js';

const bytesOf = (base64) => new Uint8Array(Buffer.from(base64, 'base64'));

test('the model’s version is Rust’s', () => {
  assert.equal(String(MODEL_VERSION), runNatively('version'));
});

test('maps and saves that 0.2 stored open with their values', () => {
  const stored = JSON.parse(readFileSync(new URL('data/maps-0.2.json', import.meta.url), 'utf8'));
  assert.equal(stored.length, 3);
  for (const { bytes, width, height, wraps, levels, surfaces, snowCm, ...rest } of stored) {
    const map = HeightMap.fromBytes(bytesOf(bytes));
    assert.deepEqual([map.width, map.height, map.wraps, [...map.levels()]], [width, height, wraps, levels]);
    const { climate } = restore(bytesOf(rest.save), map);
    const each = (read) => levels.map((_, at) => read(at % width, Math.floor(at / width)));
    assert.deepEqual(each((col, row) => climate.conditions(col, row).snowCm), snowCm);
    assert.deepEqual(each((col, row) => climate.surface(col, row)), surfaces);
    if (rest.name === 'plain') continue;
    // These two maps were given their surfaces.
    const fresh = ClimateGrid.simulate(map);
    assert.deepEqual(each((col, row) => fresh.surface(col, row)), surfaces);
  }
});

test('a save goes onto a changed map with its snow, where restore refuses', () => {
  const [old, patched] = [1, 3].map((level) => new HeightMap(4, 4, new Array(16).fill(level)));
  const climate = ClimateGrid.simulate(old);
  climate.setSnowDepth(1, 2, 0.4);
  const bytes = save(new SeasonCycle({ phase: 0.7 }), climate);
  assert.throws(() => restore(bytes, patched), { kind: 'WrongMap' });
  assert.throws(() => restoreOnto(bytes), { kind: 'InvalidArgument' });
  assert.throws(() => restoreOnto(bytes, new HeightMap(1, 1, [0])), { kind: 'SizeMismatch' });

  const moved = restoreOnto(bytes, patched);
  assert.deepEqual([moved.seasons.phase, moved.climate.conditions(1, 2).snowCm], [0.7, 10]);
  assert.deepEqual(moved.climate.normals(0, 0), ClimateGrid.simulate(patched).normals(0, 0));
});
