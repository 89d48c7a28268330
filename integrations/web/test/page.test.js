// What the page draws and reads, on each engine. `page-work.test.js` has what does not depend on the engine.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, afterEach, before, describe, it } from 'node:test';

import { launch } from './support/browser.js';
import { EARTH, MID_JANUARY, MID_JULY, PHONE, VALLEY, hill, servePage, visit } from './support/visitor.js';

let server;
before(async () => (server = await servePage()));
after(() => server.close());

/** Of the same moment, by engine. */
const checksums = new Map();

for (const [engine, webgpu] of [['WebGPU', true], ['CPU', false]]) {
  // One visit runs through them all, as opening the page is the slowest part.
  describe(`the page on the ${engine} engine`, () => {
    let browser, tab, page, RUSSIA, PACIFIC, MEADOW, PASTURE;
    before(async () => {
      browser = await launch({ webgpu });
      tab = await visit(browser, server.url, PHONE);
      page = tab.page;
      [RUSSIA, PACIFIC] = await Promise.all([[590, 80], [60, 225]].map((cell) => tab.pointOf(cell, EARTH)));
      [MEADOW, PASTURE] = await Promise.all([[150, 222], [480, 120]].map((cell) => tab.pointOf(cell, VALLEY)));
    });
    afterEach(() => assert.deepEqual(tab.errors.splice(0), []));
    after(() => browser.close());

    const datePasses = () => tab.datePasses();
    const winterValley = async () => {
      await tab.press('Valley');
      await tab.choose('Look');
      await tab.press('Clear');
      await tab.scrub(MID_JANUARY);
    };

    it('opens on the simulated Earth, already turning, and names its engine and frame time', async () => {
      assert.deepEqual(await page.locator('[aria-pressed=true]').allTextContents(), ['Earth', 'Simulated']);
      assert.match(await tab.text('engine'), webgpu ? /^WebGPU engine/ : /^CPU engine, as WebGPU is not available/);
      assert.ok(parseFloat(await tab.text('frame')) > 0);
      await datePasses();
      assert.deepEqual(tab.requests.filter((url) => /terrain|earth\.png/.test(url)), []);
    });

    it('plays faster at a higher speed, and stands still when paused', async () => {
      const pace = async (speed) => {
        await page.getByLabel('Speed').selectOption(speed);
        await datePasses();
        return page.evaluate(async () => {
          const [slider, started] = [document.querySelector('#day'), performance.now()];
          const first = slider.valueAsNumber;
          while (slider.valueAsNumber < first + 2) await new Promise(requestAnimationFrame);
          return (slider.valueAsNumber - first) / (performance.now() - started);
        });
      };
      const slow = await pace('0.25');
      assert.ok((await pace('4')) > 2 * slow);
      await page.getByLabel('Speed').selectOption('1');

      await tab.press('Pause');
      const stopped = [await tab.text('date'), await tab.checksum()];
      await tab.press('Fit the map');
      assert.deepEqual([await tab.text('date'), await tab.checksum()], stopped);
    });

    it('scrubs to a summer and back to a winter, and draws their snow', async () => {
      await tab.scrub(MID_JULY);
      assert.equal(await tab.text('date'), '16 July');
      assert.equal(await tab.read('Snow', RUSSIA), 0);
      const summer = await tab.red(...RUSSIA, 8);
      checksums.set(engine, await tab.checksum());

      await tab.scrub(MID_JANUARY);
      assert.ok((await tab.read('Snow', RUSSIA)) > 10);
      assert.ok((await tab.red(...RUSSIA, 8)) > Math.max(summer + 50, 200));
    });

    it('shows the conditions and the year of a cell that is pointed at or touched', async () => {
      await tab.cellAt(...RUSSIA);
      assert.ok((await tab.read('Air')) < 0);
      assert.match(await page.getAttribute('#chart', 'aria-label'), /Mean °C: -\d+\.\d to [12]\d\.\d/);
      assert.equal(await page.locator('#chart .column').count(), 12);

      await page.touchscreen.tap(...(await tab.at(...PACIFIC)));
      assert.equal(await tab.text('place'), 'Sea');
      assert.ok((await tab.read('Air')) > 15);
    });

    it('has a valley, whose lake freezes', async () => {
      await winterValley();
      assert.equal(await tab.text('place'), 'Lake');
      assert.ok((await tab.read('Ice')) > 5);
    });

    it('warms a cell with a fire, which melts its snow, until it is cleared', async () => {
      await winterValley();
      const [cold, snow] = [await tab.read('Air', MEADOW), await tab.read('Snow')];
      await tab.choose('Fire');
      await tab.click(...MEADOW);
      assert.deepEqual(await tab.markers(), ['fire']);
      assert.ok((await tab.read('Air')) > cold + 30);

      await tab.scrub(MID_JANUARY + 7);
      assert.ok(snow > 0);
      assert.equal(await tab.read('Snow'), 0);
      const warm = await tab.read('Air');
      await tab.press('Clear');
      assert.deepEqual(await tab.markers(), []);
      assert.ok((await tab.read('Air')) < warm - 30);
    });

    it('brings snow with a storm that shows against it, and keeps it off with a roof', async () => {
      await winterValley();
      const white = await tab.red(...MEADOW, 12, '.cursor');
      await tab.choose('Storm');
      await tab.click(...MEADOW);
      assert.ok((await tab.red(...MEADOW, 12, '.cursor')) < white - 50);
      assert.ok((await tab.read('Snowfall')) >= 50);
      await tab.choose('Roof');
      await tab.click(...MEADOW);
      assert.deepEqual(await tab.markers(), ['storm', 'roof']);

      const beside = [MEADOW[0] + 26, MEADOW[1]];
      const before = await tab.read('Snow', beside);
      await tab.scrub(MID_JANUARY + 10);
      assert.equal(await tab.read('Snow', MEADOW), 0);
      assert.ok((await tab.read('Snow', beside)) > before + 5);
    });

    it('draws a layer in the colours of its key', async () => {
      await winterValley();
      await tab.set('Layer', 'Ice');
      assert.match(await tab.text('colours'), /^Ice, cm/);
      assert.equal(Math.round(await tab.red(...MEADOW, 2)), 62);
      await tab.set('Layer', 'Air');
      const [cold, celsius] = [await tab.red(...MEADOW, 2), await tab.read('Air', MEADOW)];
      assert.ok(celsius < 5 && cold > 90);
      await tab.set('Layer', 'Landscape');
    });

    it('ploughs a road by dragging', async () => {
      await winterValley();
      const [x, y] = PASTURE;
      const white = await tab.red(x, y, 3);
      await tab.choose('Plough');
      await tab.drag([x - 25, y], [x + 25, y]);
      assert.equal(await tab.read('Snow', [x, y]), 0);
      assert.ok((await tab.read('Snow', [x, y - 20])) > 0);
      assert.ok((await tab.red(x, y, 3)) < white - 40);
    });

    it('switches to classic, which has its own chart and says what it ignores', async () => {
      await winterValley();
      await tab.press('Classic');
      const cold = await tab.read('Warmth', MEADOW);
      assert.ok((await tab.read('Snow')) > 50);
      assert.match(await page.getAttribute('#chart', 'aria-label'), /Snow, %: 0\.0 to 100\.0/);
      await tab.choose('Storm');
      assert.match(await tab.text('message'), /Classic ignores/);
      await tab.choose('Fire');
      await tab.click(...MEADOW);
      assert.ok((await tab.read('Warmth')) > cold + 0.5);

      await tab.press('Simulated');
      assert.deepEqual(await tab.markers(), ['fire']);
      assert.ok((await tab.read('Air')) > 15);
    });

    it('saves while it plays, and reopens a save after a reload with its map and markers', async () => {
      await tab.press('Load');
      assert.match(await tab.text('message'), /Nothing has been saved/);
      await tab.pick({ 'hill.pgm': hill(64, 48) });
      await tab.choose('Roof');
      await tab.click(100, 100);
      await tab.press('Play');
      await tab.press('Save');
      assert.match(await tab.text('message'), /^Saved/);
      await tab.press('Pause');
      await tab.press('Save');
      const state = async () => [await tab.checksum(), await tab.text('date'), await tab.text('about'), await tab.markers()];
      const saved = await state();

      await page.emulateMedia({ reducedMotion: 'reduce' });
      await page.reload();
      await tab.settle();
      assert.equal(await tab.text('play'), 'Play', 'it opens paused for a visitor who prefers less motion');
      await tab.press('Load');
      assert.deepEqual(await state(), saved);
      assert.deepEqual(saved[3], ['roof']);
    });

    it('loads the slot that release 0.2 saved', async () => {
      const text = readFileSync(new URL('data/slot-0.2.json', import.meta.url), 'utf8');
      const { slot, shown } = JSON.parse(text, (_, value) => (value?.bigint ? BigInt(value.bigint) : value));
      const scene = { ...slot.scene, levels: Float32Array.from(slot.scene.levels) };
      await page.evaluate(async (saved) => {
        const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const database = await answer(indexedDB.open('frostline'));
        await answer(database.transaction('saves', 'readwrite').objectStore('saves').put(saved, 'latest'));
        database.close();
      }, { ...slot, scene, bytes: new Uint8Array(Buffer.from(slot.bytes, 'base64')) });
      await tab.press('Load');
      assert.equal(await tab.text('date'), shown.date);
      assert.equal(await tab.text('where'), `${shown.where} · at noon`);
      assert.deepEqual(await tab.markers(), shown.markers);
      assert.equal(await tab.read('Snow'), parseFloat(shown.conditions.Snow));
    });

    if (webgpu) {
      it('carries on with the CPU engine when the GPU is lost', async () => {
        const before = await tab.checksum();
        await page.evaluate(() => globalThis.device.destroy());
        await page.waitForSelector('#engine:has-text("CPU engine, as the GPU was lost")');
        assert.equal(await tab.checksum(), before);
        assert.ok((await tab.red(180, 100, 20)) > 100);
        await tab.press('Play');
        await datePasses();
      });
    }

    it('asks no other host for anything', () => {
      assert.deepEqual(tab.requests.filter((url) => !url.startsWith(server.url)), []);
    });
  });
}

it('shows the same checksum on both engines', () => {
  assert.match(checksums.get('CPU'), /[0-9a-f]{16}/);
  assert.equal(checksums.get('WebGPU'), checksums.get('CPU'));
});
