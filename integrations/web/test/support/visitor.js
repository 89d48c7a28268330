// The built page, used as a visitor would use it.

import { fileURLToPath } from 'node:url';

import { open, serve } from './browser.js';

/**
 * A phone. WebGPU in software is slow for each pixel, so it has few: just enough that a still picture is sharper than a
 * moving one.
 */
export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2 / 3, hasTouch: true };
export const [MID_JANUARY, MID_JULY] = [14, 196];
export const [EARTH, VALLEY] = [[900, 450], [640, 420]];

/** From the folder above the page, to show that it works under any path. */
export async function servePage() {
  const server = await serve(fileURLToPath(new URL('../../page', import.meta.url)));
  return { ...server, url: `${server.url}dist/` };
}

/** A 16-bit PGM file of one round hill. */
export function hill(width, height) {
  const samples = Buffer.alloc(2 * width * height);
  for (let at = 0; at < width * height; at++) {
    const away = Math.hypot((at % width) / width - 0.5, at / width / height - 0.5);
    samples.writeUInt16BE(Math.round(65535 * Math.exp(-12 * away ** 2)), 2 * at);
  }
  return Buffer.concat([Buffer.from(`P5 ${width} ${height} 65535\n`), samples]);
}

/** One visitor's tab, and what they can do in it. With `prepare`, it does not wait for the first world. */
export async function visit(browser, url, options, prepare) {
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
  await prepare?.(page);
  await page.goto(url);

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
    async red(x, y, reach, hidden = '#markers') {
      await tab.checksum();
      const [left, top] = await tab.at(x - reach, y - reach);
      const clip = { x: left, y: top, width: 2 * reach, height: 2 * reach };
      const picture = await page.screenshot({ clip, style: `${hidden} { display: none }` });
      return page.evaluate(async (bytes) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
        context.drawImage(image, 0, 0);
        const reds = context.getImageData(0, 0, image.width, image.height).data.filter((_, at) => at % 4 === 0);
        return reds.reduce((sum, red) => sum + red, 0) / reds.length;
      }, [...picture]);
    },
    markers: () => page.$$eval('#markers g', (all) => all.map((marker) => marker.classList[0])),
    /** Takes the files' contents by their names. */
    offer(files) {
      const all = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(bytes) }));
      return page.getByLabel('Open a heightmap').setInputFiles(all);
    },
    async pick(files) {
      await tab.offer(files);
      await settle();
    },
    async set(label, value) {
      const control = page.getByLabel(label);
      if (typeof value === 'number') await control.fill(String(value)).then(() => control.blur());
      else await control.selectOption({ label: value });
      await settle();
    },
    async datePasses() {
      await page.waitForFunction((old) => document.querySelector('#date').textContent !== old, await text('date'));
    },
    /** Where a cell of a map of some size is, while all of that shows. */
    async pointOf([col, row], [width, height]) {
      const box = await page.locator('#map').boundingBox();
      const scale = Math.min(box.width / width, box.height / height);
      return [box.width / 2 + (col + 0.5 - width / 2) * scale, box.height / 2 + (row + 0.5 - height / 2) * scale];
    },
  };
  if (!prepare) await settle();
  return tab;
}
