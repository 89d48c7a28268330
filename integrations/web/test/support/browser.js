// Chromium, and a server for it to load pages from.

import { existsSync } from 'node:fs';
import path from 'node:path';

import { chromium } from 'playwright-core';
import { preview } from 'vite';

/** Without these, headless Chromium loses its WebGPU device as soon as a canvas is drawn to. */
const PRESENTING = ['--enable-features=Vulkan', '--use-vulkan=swiftshader', '--use-angle=swiftshader'];

function findChromium() {
  const folders = process.env.PATH.split(path.delimiter);
  const found = process.env.CHROMIUM ?? folders.map((folder) => path.join(folder, 'chromium')).find(existsSync);
  if (!found) throw new Error('These tests need Chromium: `apt-get install chromium`, or set CHROMIUM to its path.');
  return found;
}

/** WebGL, and WebGPU if it is asked for, run on SwiftShader, so that no graphics card is needed. */
export function launch({ webgpu = false } = {}) {
  const args = ['--enable-unsafe-swiftshader', '--disable-quic', '--disable-background-networking'];
  if (webgpu) args.push('--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader', ...PRESENTING);
  return chromium.launch({ executablePath: findChromium(), args });
}

/** Serves a folder's files as they are. */
export async function serve(folder) {
  const server = await preview({
    configFile: false,
    logLevel: 'silent',
    appType: 'mpa',
    root: folder,
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0 },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** `errors` gathers console errors, uncaught exceptions, and WebGPU's complaints, which Chromium logs as warnings. */
export async function open(browser, url, contextOptions = {}) {
  const page = await (await browser.newContext(contextOptions)).newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    const isFromWebGpu = /While (validating|calling|encoding)|\[Invalid /.test(message.text());
    if (message.type() === 'error' || isFromWebGpu) errors.push(message.text());
  });
  await page.goto(url);
  return { page, errors };
}
