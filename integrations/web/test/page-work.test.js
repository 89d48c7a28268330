// The page's controls, a visitor's own maps, and keeping their work. The engine makes no difference to these.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, afterEach, before, describe, it } from 'node:test';

import { ClimateGrid, readTerrain } from 'frostline';

import { launch } from './support/browser.js';
import { EARTH, MID_JANUARY, MID_JULY, PHONE, hill, servePage, visit } from './support/visitor.js';

const MARKUP = '<img src=x onerror=console.error(1)>';
const awkward = (name) => readFileSync(new URL(`../../../tests/data/awkward/${name}`, import.meta.url));

let server, browser;
before(async () => ([server, browser] = await Promise.all([servePage(), launch()])));
after(() => Promise.all([server.close(), browser.close()]));

describe('the page on a phone', () => {
  let tab, page;
  before(async () => ({ page } = tab = await visit(browser, server.url, { ...PHONE, reducedMotion: 'reduce' })));
  afterEach(() => assert.deepEqual(tab.errors.splice(0), []));
  after(() => page.close());

  const winterValley = async () => {
    await tab.press('Valley');
    await tab.choose('Look');
    await tab.press('Clear');
    await tab.scrub(MID_JANUARY);
  };
  const put = async (tool, ...point) => {
    await tab.choose(tool);
    await tab.click(...point);
  };

  it('shows the whole Earth, the readings and every answer, and has targets of 44 pixels', async () => {
    const [[west], [east]] = [await tab.cellAt(1, 100), await tab.cellAt(359, 100)];
    assert.ok(west < 5 && east > 895);
    await tab.press('Load');
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    const boxes = (selector) => page.$$eval(selector, (all) => all.filter((each) => each.checkVisibility()).map((each) => each.getBoundingClientRect().toJSON()));
    const [[notice], [map], [readings]] = await Promise.all(['#notice', '#map', '#conditions'].map(boxes));
    assert.ok(map.bottom < readings.top && readings.bottom <= notice.top && notice.bottom <= PHONE.viewport.height);
    for (const { width, height, right } of await boxes('button, select, label, summary, #day')) {
      assert.ok(Math.min(width, height) >= 44 && right <= PHONE.viewport.width, `${width}×${height}, out to ${right}`);
    }
  });

  it('gives London a July that is warm on every date, and a chart with a line at 0 °C', async () => {
    await tab.click(...(await tab.pointOf([449, 95], EARTH)));
    const airs = [];
    for (let day = MID_JULY - 21; day <= MID_JULY + 28; day += 7) airs.push(await tab.scrub(day).then(() => tab.read('Air')));
    assert.ok(Math.min(...airs) >= 15 && Math.max(...airs) - Math.min(...airs) <= 7, airs.join());
    const [line, label] = await page.evaluate(() => [
      document.querySelector('#chart .freezing').getAttribute('y1'),
      [...document.querySelectorAll('#chart [text-anchor=end]')].find((text) => text.textContent === '0').getAttribute('y') - 3,
    ]);
    assert.equal(Number(line), label);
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
    await tab.keys('Tab', 'Shift+Tab', 'ArrowRight', 'ArrowRight');
    assert.equal(await tab.text('message'), 'The plough is up.');
    assert.ok((await tab.read('Snow')) > 0);

    const cursor = async () => Number(await page.getAttribute('#markers .cursor', 'cx'));
    const before = await cursor();
    await tab.keys('+', '+', 'Shift+ArrowRight');
    assert.equal(Math.round(before - (await cursor())), 60);
    await tab.keys('0', 'Space');
    assert.equal(await cursor(), before);
    await tab.datePasses();
    await tab.keys('Space');
    assert.equal(await tab.text('play'), 'Play');
  });

  it('makes a large heightmap smaller, and shows what it assumed', async () => {
    await tab.pick({ 'large.pgm': hill(4096, 64) });
    assert.match(await tab.text('about'), /^large\.pgm, in 2048×32 cells/);
    assert.match(await tab.text('assumed'), /from 4096×64 to 2048×32, so that a cell is now 200 m across/);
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
    assert.ok((await tab.read('Air', [180, 100])) < (await tab.read('Air', [55, 8])) - 5);
  });

  it('explains a bad file, and loses nothing', async () => {
    await tab.choose('Fire');
    await tab.click(100, 100);
    const state = async () => [await tab.checksum(), await tab.text('about'), await tab.markers()];
    const before = await state();
    await tab.pick({ [`${MARKUP}.png`]: 'not a picture' });
    assert.equal(await tab.text('message'), `Could not open ${MARKUP}.png: it is not a heightmap that this page can read. Try a gray PNG or a GeoTIFF.`);
    await tab.press('Dismiss');
    assert.equal(await tab.text('message'), '');
    assert.equal(await page.locator('img').count(), 0);
    assert.deepEqual(await state(), before);
  });

  it('holds the date while the slider is held', async () => {
    await tab.press('Play');
    await page.locator('#day').hover();
    await page.mouse.down();
    const held = [await tab.checksum(), await tab.text('date')];
    await page.evaluate(async () => {
      for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
    });
    assert.deepEqual([await tab.checksum(), await tab.text('date')], held);
    await page.mouse.up();
    await tab.datePasses();
    await tab.press('Pause');
  });

  it('has a storm travel, lay a little snow and pass', async () => {
    await winterValley();
    const before = await tab.read('Snow', [150, 100]);
    await put('Storm', 150, 100);
    const place = () => page.getAttribute('#markers .storm', 'transform');
    const first = await place();
    await tab.scrub(MID_JANUARY + 20);
    assert.notEqual(await place(), first);
    for (const day of [40, 60]) await tab.scrub(MID_JANUARY + day);
    assert.deepEqual(await tab.markers(), []);
    assert.ok((await tab.read('Snow', [150, 100])) < before + 80);
  });

  it('stacks no fires, erases one mark, and undoes each change', async () => {
    await winterValley();
    const states = [];
    const note = async () => states.push([await tab.checksum(), await tab.markers(), await tab.text('about')]);
    await note();
    await tab.choose('Fire');
    await page.mouse.dblclick(...(await tab.at(100, 100)));
    await tab.settle();
    await note();
    for (const change of [() => put('Roof', 200, 100), () => put('Erase', 100, 100), () => tab.press('Clear'), () => tab.press('Classic'), () => tab.press('Earth')]) {
      await change().then(note);
    }
    assert.deepEqual(states.map(([, markers]) => markers.join()), ['', 'fire', 'fire,roof', 'roof', '', '', '']);
    for (const state of states.slice(0, -1).reverse()) {
      await tab.press('Undo');
      assert.deepEqual([await tab.checksum(), await tab.markers(), await tab.text('about')], state);
    }
  });

  it('keeps a marked scene while another is shown, and ploughs no old road under another model', async () => {
    await winterValley();
    await put('Fire', 100, 100);
    await tab.choose('Plough');
    await tab.drag([220, 70], [260, 70]);
    const left = await tab.checksum();
    await tab.press('Earth');
    await tab.press('Valley');
    assert.deepEqual([await tab.checksum(), await tab.markers(), await tab.read('Snow', [240, 70])], [left, ['fire'], 0]);
    await tab.press('Classic');
    await tab.press('Simulated');
    assert.ok((await tab.read('Snow', [240, 70])) > 0);
  });

  it('says that there is a save, asks before it replaces that, and loads it paused', async () => {
    await tab.press('Play');
    await tab.press('Save');
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await page.reload();
    await tab.settle();
    assert.match(await tab.text('message'), /^You have a save: A valley \(\d+ [A-Z]/);
    await tab.press('Save');
    assert.match(await tab.text('message'), /has a save already/);
    await tab.press('Load');
    assert.deepEqual([await tab.text('play'), await tab.markers()], ['Play', ['fire']]);

    await tab.press('Earth');
    await tab.press('Save');
    await tab.press('Replace it');
    assert.match(await tab.text('saved'), /The Earth/);
  });
});

describe("a designer's own map, on a laptop", () => {
  let tab, page;
  before(async () => ({ page } = tab = await visit(browser, server.url, { viewport: { width: 1280, height: 640 }, reducedMotion: 'reduce' })));
  afterEach(() => assert.deepEqual(tab.errors.splice(0), []));
  after(() => page.close());

  const hint = (label) => page.getByLabel(label).getAttribute('placeholder');
  const months = async () => (await page.getAttribute('#chart', 'aria-label')).match(/Mean °C: (\S+) to (\S+)\./).slice(1).map(Number);

  it('makes a planet with seas of a wide picture, and has the chart in sight beside its notes', async () => {
    await tab.pick({ 'planet.png': awkward('planet.png') });
    await tab.cellAt(...(await tab.pointOf([35, 9], [40, 20])));
    assert.deepEqual([await tab.text('place'), await tab.text('season')], ['Sea', 'Northern winter']);
    assert.match(await tab.text('assumed'), /0 is sea.*it is a planet/);
    const chart = await page.locator('#chart').boundingBox();
    assert.ok(chart.y + chart.height <= 640);
  });

  it('takes settings, and gives a file from which the same climate can be made', async () => {
    for (const setting of [['The map is', 'One place'], ['Sea level', 60], ['Summit', 900], ['Latitude', -38], ['Climate', 'Steppe']]) await tab.set(...setting);
    assert.equal(await tab.text('season'), 'Late summer');
    await tab.cellAt(...(await tab.pointOf([14, 9], [40, 20])));
    assert.match(await tab.text('where'), /900 m up/);
    const shown = await months();

    // What is typed counts, though the button is pressed before it has been read.
    await tab.set('Sea level', 50);
    await page.getByLabel('Sea level').fill('60');
    const [download] = await Promise.all([page.waitForEvent('download'), tab.press('Download these settings')]);
    const text = readFileSync(await download.path(), 'utf8');
    // The command's own tests read that copy.
    assert.equal(text, readFileSync(new URL('../../../tests/data/page-settings.json', import.meta.url), 'utf8'));
    const config = JSON.parse(text);
    const { map } = await readTerrain(awkward('planet.png'), 'planet.png', config.map);
    const { celsius } = ClimateGrid.simulate(map, { ...config.simulation, longitude: undefined }).normals(14, 9);
    assert.deepEqual([Math.min(...celsius), Math.max(...celsius)].map((month) => Number(month.toFixed(1))), shown);
  });

  it('makes a game level one place under classic, with its winter in January', async () => {
    await tab.pick({ 'level.png': awkward('level.png') });
    await tab.press('Classic');
    await tab.scrub(MID_JANUARY);
    assert.equal(await tab.text('season'), 'Mid winter');
    await tab.scrub(MID_JULY);
    assert.equal(await tab.read('Snow', await tab.pointOf([1, 0], [16, 16])), 0);
    await tab.press('Simulated');
  });

  it('reads feet from a .prj that comes with the map or after it, and names a file that is no part of it', async () => {
    const [grid, prj] = [{ 'a_ft.asc': awkward('a_ft.asc') }, { 'a_ft.prj': awkward('a_ft.prj') }];
    await tab.pick(grid);
    const inMetres = Number(await hint('Summit'));
    await tab.set('Latitude', 60);
    for (const files of [prj, { ...prj, ...grid, 'notes.txt': 'x' }]) {
      await tab.pick(files);
      assert.ok(Math.abs(Number(await hint('Summit')) - 0.3048 * inMetres) <= 1);
      assert.equal(await page.getByLabel('Latitude').inputValue(), files === prj ? '60' : '');
    }
    assert.match(await tab.text('assumed'), /notes\.txt is not part of this map/);
  });

  it("keeps an island's voids as sea under a new sea level, until they are called land", async () => {
    await tab.pick({ 'island.tif': awkward('island_void_sea.tif') });
    const corner = async () => tab.cellAt(...(await tab.pointOf([2, 2], [48, 64]))).then(() => tab.text('place'));
    await tab.set('Sea level', 0);
    assert.equal(await corner(), 'Sea');
    await tab.set('Cells with no data', 'Like the land around');
    assert.notEqual(await corner(), 'Sea');
  });

  it("finds a map tile's encoding", async () => {
    const pixels = Array.from({ length: 64 }, (_, at) => [129, 4 * at, 0]).flat();
    await tab.pick({ 'tile.ppm': Buffer.concat([Buffer.from('P6 8 8 255\n'), Buffer.from(pixels)]) });
    assert.match(await tab.text('assumed'), /Terrarium/);
    assert.equal(await hint('Summit'), '508');
  });
});

describe('the page on a slow line', () => {
  const stall = (page, pattern) => page.context().route(pattern, () => undefined);

  it('opens the valley or a file while the Earth is still on its way', async () => {
    const tab = await visit(browser, server.url, PHONE, (page) => stall(page, /earth\.bin/));
    await tab.pick({ 'hill.pgm': hill(16, 16) });
    assert.match(await tab.text('about'), /^hill\.pgm/);
    await tab.page.reload();
    await tab.press('Valley');
    assert.match(await tab.text('about'), /^A valley/);
    await tab.page.reload();
    await tab.page.context().unroute(/earth\.bin/);
    await tab.pick({ 'empty.png': '' });
    assert.match(`${await tab.text('about')} ${await tab.text('message')}`, /^The Earth.*Could not open empty\.png/);
    await tab.page.close();
  });

  it('plays on while the file readers are on their way', async () => {
    const tab = await visit(browser, server.url, PHONE, (page) => stall(page, /reader|terrain/));
    await tab.settle();
    await tab.offer({ 'hill.pgm': hill(16, 16) });
    await tab.datePasses();
    await tab.press('Valley');
    assert.match(await tab.text('about'), /^A valley/);
    await tab.page.close();
  });
});
