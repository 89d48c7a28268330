// The built page, used as a visitor would use it, on each engine.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, afterEach, before, describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';

import { launch, open, serve } from './support/browser.js';

const PAGE = fileURLToPath(new URL('../page', import.meta.url));
/**
 * A phone. WebGPU in software is slow for each pixel, so it has few: just enough that a still picture is sharper than a
 * moving one.
 */
const PHONE = { viewport: { width: 360, height: 520 }, deviceScaleFactor: 2 / 3, hasTouch: true };
const [MID_JANUARY, MID_JULY] = [14, 196];
const MARKUP = '<img src=x onerror=console.error(1)>';

/** A 16-bit PGM file of one round hill. */
function hill(width, height) {
  const samples = Buffer.alloc(2 * width * height);
  for (let at = 0; at < width * height; at++) {
    const away = Math.hypot((at % width) / width - 0.5, at / width / height - 0.5);
    samples.writeUInt16BE(Math.round(65535 * Math.exp(-12 * away ** 2)), 2 * at);
  }
  return Buffer.concat([Buffer.from(`P5 ${width} ${height} 65535\n`), samples]);
}

let server;
// From the folder above the page, to show that it works under any path.
before(async () => (server = await serve(PAGE)));
after(() => server.close());

/** One visitor's tab, and what they can do in it. */
async function visit(browser, options) {
  const { page, errors } = await open(browser, 'about:blank', options);
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  page.setDefaultTimeout(90_000);
  await page.addInitScript(() => {
    const requestDevice = globalThis.GPUAdapter?.prototype.requestDevice;
    if (!requestDevice) return;
    globalThis.GPUAdapter.prototype.requestDevice = async function (descriptor) {
      return (globalThis.device = await requestDevice.call(this, descriptor));
    };
  });
  await page.goto(`${server.url}dist/`);

  const settle = () => page.waitForSelector('#map[aria-busy=false]');
  const text = (id) => page.textContent(`#${id}`);
  const tab = {
    page, errors, requests, settle, text,
    async press(name) {
      await page.getByRole('button', { name, exact: true }).click();
      await settle();
    },
    async scrub(day) {
      await page.getByRole('slider', { name: 'Date' }).fill(String(day));
      await settle();
    },
    choose: (tool) => page.getByRole('radio', { name: tool }).check(),
    /** A point of the map, as a point of the window. */
    async at(x, y) {
      await page.evaluate(() => scrollTo(0, 0));
      const box = await page.locator('#map').boundingBox();
      return [box.x + x, box.y + y];
    },
    async click(x, y) {
      await page.mouse.click(...(await tab.at(x, y)));
      await settle();
    },
    async drag(from, to) {
      await page.mouse.move(...(await tab.at(...from)));
      await page.mouse.down();
      await page.mouse.move(...(await tab.at(...to)), { steps: 3 });
      await page.mouse.up();
      await settle();
    },
    async keys(...keys) {
      for (const key of keys) await page.keyboard.press(key);
      await settle();
    },
    cell: async () => (await text('where')).match(/Cell (\d+), (\d+)/).slice(1).map(Number),
    async cellAt(x, y) {
      await page.mouse.move(...(await tab.at(x, y)));
      return tab.cell();
    },
    /** One of the conditions, as a number; at a point, or else at the cursor. */
    async read(name, point) {
      if (point) await tab.cellAt(...point);
      const has = page.locator('dt', { hasText: new RegExp(`^(${name})$`) });
      const shown = await page.locator('#conditions div', { has }).locator('dd').textContent();
      return parseFloat(shown.replace('−', '-'));
    },
    checksum: () => page.textContent('#checksum:not(:empty)'),
    /** The mean red on the screen around a point of the map: high for snow, and low for plants, water and a blank canvas. */
    async red(x, y, reach) {
      await tab.checksum();
      const [left, top] = await tab.at(x - reach, y - reach);
      const clip = { x: left, y: top, width: 2 * reach, height: 2 * reach };
      const picture = await page.screenshot({ clip, style: '#markers { display: none }' });
      return page.evaluate(async (bytes) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
        context.drawImage(image, 0, 0);
        const reds = context.getImageData(0, 0, image.width, image.height).data.filter((_, at) => at % 4 === 0);
        return reds.reduce((sum, red) => sum + red, 0) / reds.length;
      }, [...picture]);
    },
    markers: () => page.$$eval('#markers g', (all) => all.map((marker) => marker.classList[0])),
    async pick(name, buffer) {
      await page.getByLabel('Open a heightmap').setInputFiles({ name, mimeType: 'application/octet-stream', buffer });
      await settle();
    },
  };
  await settle();
  return tab;
}

/** Points of the phone's map: on the Earth, and on the valley's floor. */
const [RUSSIA, PACIFIC] = [[262, 42], [15, 150]];
const [MEADOW, PASTURE] = [[80, 143], [280, 100]];

/** Of the same moment, by engine. */
const checksums = new Map();

for (const [engine, webgpu] of [['WebGPU', true], ['CPU', false]]) {
  // One visit runs through them all, as opening the page is the slowest part.
  describe(`the page on the ${engine} engine`, () => {
    let browser, tab, page;
    before(async () => {
      browser = await launch({ webgpu });
      tab = await visit(browser, PHONE);
      page = tab.page;
    });
    afterEach(() => assert.deepEqual(tab.errors.splice(0), []));
    after(() => browser.close());

    const datePasses = async () => {
      const date = await tab.text('date');
      await page.waitForFunction((old) => document.querySelector('#date').textContent !== old, date);
    };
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
      assert.equal(await page.locator('#chart .bar').count(), 12);

      await page.touchscreen.tap(...(await tab.at(...PACIFIC)));
      assert.equal(await tab.text('place'), 'Sea');
      assert.ok((await tab.read('Air')) > 15);
    });

    it('pans by dragging, and zooms by wheel, pinch and button', async () => {
      const span = async () => (await tab.cellAt(200, 100))[0] - (await tab.cellAt(100, 100))[0];
      const [whole, grabbed] = [await span(), await tab.cellAt(100, 100)];
      await tab.drag([100, 100], [160, 100]);
      assert.deepEqual(await tab.cellAt(160, 100), grabbed);

      await page.mouse.wheel(0, -350);
      // A turn of the wheel is delivered with the next frame.
      await page.evaluate(() => new Promise(requestAnimationFrame));
      await tab.settle();
      assert.deepEqual(await tab.cellAt(160, 100), grabbed);
      const wheeled = await span();
      assert.ok(wheeled < 0.6 * whole);

      const touch = await page.context().newCDPSession(page);
      const [x, y] = await tab.at(150, 100);
      for (const [type, apart] of [['touchStart', 30], ['touchMove', 60], ['touchEnd', 0]]) {
        const touchPoints = apart ? [{ x: x - apart, y }, { x: x + apart, y }] : [];
        await touch.send('Input.dispatchTouchEvent', { type, touchPoints });
      }
      const pinched = await span();
      assert.ok(Math.abs(pinched - wheeled / 2) <= 2, `${wheeled} cells became ${pinched}`);

      await tab.press('Zoom out');
      assert.ok((await span()) > 1.3 * pinched);
      await tab.press('Fit the map');
      assert.equal(await span(), whole);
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

    it('brings snow with a storm, and keeps it off with a roof', async () => {
      await winterValley();
      await tab.choose('Storm');
      await tab.click(...MEADOW);
      assert.ok((await tab.read('Snowfall')) >= 50);
      await tab.choose('Roof');
      await tab.click(...MEADOW);
      assert.deepEqual(await tab.markers(), ['storm', 'roof']);

      await tab.scrub(MID_JANUARY + 7);
      assert.equal(await tab.read('Snow', MEADOW), 0);
      assert.ok((await tab.read('Snow', [MEADOW[0] + 26, MEADOW[1]])) > 60);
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

    it('works by keyboard alone', async () => {
      await winterValley();
      await page.locator('#map').focus();
      const [col, row] = await tab.cell();
      await tab.keys('ArrowRight', 'ArrowUp');
      const moved = await tab.cell();
      assert.ok(moved[0] > col && moved[1] < row);
      assert.match(await tab.text('spoken'), new RegExp(`Cell ${moved.join(', ')}.*Air`));

      // The tools come next after the map, and the plough is the last of them.
      await tab.keys('Tab', 'ArrowLeft', 'Shift+Tab', 'Enter', 'ArrowRight');
      assert.equal(await tab.read('Snow'), 0);
      await tab.keys('Enter', 'ArrowRight', 'ArrowRight');
      assert.ok((await tab.read('Snow')) > 0);

      const cursor = async () => Number(await page.getAttribute('#markers .cursor', 'cx'));
      const before = await cursor();
      await tab.keys('+', '+', 'Shift+ArrowRight');
      assert.equal(Math.round(before - (await cursor())), 60);
      await tab.keys('0', 'Space');
      assert.equal(await cursor(), before);
      await datePasses();
      await tab.keys('Space');
      assert.equal(await tab.text('play'), 'Play');
    });

    it('makes a large heightmap smaller, and shows what it assumed', async () => {
      await tab.pick('large.pgm', hill(4096, 64));
      assert.match(await tab.text('about'), /^large\.pgm, in 2048×32 cells/);
      assert.match(await tab.text('assumed'), /latitude 47.*from 4096×64 to 2048×32, so that a cell is now 200 m across/);
    });

    it('opens a dropped heightmap, and keeps its name as text', async () => {
      const dataTransfer = await page.evaluateHandle(([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], name));
        return transfer;
      }, [`${MARKUP}.pgm`, [...hill(64, 48)]]);
      await page.dispatchEvent('#map', 'drop', { dataTransfer });
      await tab.settle();
      assert.ok((await tab.text('about')).startsWith(`${MARKUP}.pgm, in 64×48 cells`));
      assert.equal(await page.locator('img').count(), 0);
      assert.ok((await tab.read('Air', [180, 135])) < (await tab.read('Air', [10, 10])) - 5);
    });

    it('explains a bad file, and loses nothing', async () => {
      await tab.choose('Fire');
      await tab.click(100, 100);
      const state = async () => [await tab.checksum(), await tab.text('about'), await tab.markers()];
      const before = await state();
      await tab.pick(`${MARKUP}.png`, Buffer.from('not a picture'));
      assert.ok((await tab.text('message')).startsWith(`Could not open ${MARKUP}.png: `));
      assert.equal(await page.locator('img').count(), 0);
      assert.deepEqual(await state(), before);
    });

    it('fits a phone, with nothing to scroll sideways', async () => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
      const controls = 'button, select, label, #day';
      const rights = await page.$$eval(controls, (all) => all.map((control) => control.getBoundingClientRect().right));
      assert.ok(Math.max(...rights) <= PHONE.viewport.width);
    });

    it('saves while it plays, and reopens a save after a reload with its map and markers', async () => {
      await tab.press('Load');
      assert.match(await tab.text('message'), /Nothing has been saved/);
      await tab.pick('hill.pgm', hill(64, 48));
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
      assert.deepEqual([await tab.text('date'), await tab.text('where'), await tab.markers()], [shown.date, shown.where, shown.markers]);
      assert.equal(await tab.read('Snow'), parseFloat(shown.conditions.Snow));
    });

    if (webgpu) {
      it('carries on with the CPU engine when the GPU is lost', async () => {
        const before = await tab.checksum();
        await page.evaluate(() => globalThis.device.destroy());
        await page.waitForSelector('#engine:has-text("CPU engine, as the GPU was lost")');
        assert.equal(await tab.checksum(), before);
        assert.ok((await tab.red(180, 135, 20)) > 100);
        await tab.press('Play');
        await datePasses();
      });
    }

    it('asks no other host for anything', () => {
      assert.deepEqual(tab.requests.filter((url) => !url.startsWith(`${server.url}dist/`)), []);
    });
  });
}

it('shows the same checksum on both engines', () => {
  assert.match(checksums.get('CPU'), /[0-9a-f]{16}/);
  assert.equal(checksums.get('WebGPU'), checksums.get('CPU'));
});
