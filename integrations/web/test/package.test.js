// The archive that `npm pack` makes, installed into an empty project.

import assert from 'node:assert/strict';
import { copyFileSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';

import ts from 'typescript';
import * as vite from 'vite';

import { ROOT } from '../scripts/rust.js';
import { launch, open, serve } from './support/browser.js';
import { downloadOf, install, pageOf, project, run, write } from './support/project.js';

/** A game that uses both entry points, and then asks for the code that is loaded late. */
const GAME = `
  import { ClimateGrid, HeightMap, SeasonCycle, openGpu, readTerrain } from 'frostline';
  import * as hexWorld from 'frostline/hex-world';
  const [grid, data] = [ClimateGrid.fromMap(new HeightMap(1, 2, [0, 0])), new hexWorld.ClimateData(1, 1)];
  new SeasonCycle().apply(grid);
  new hexWorld.SeasonCycle().apply(data);
  window.snow = [grid.snowDepth(0, 0), data.snowDepth(0, 0)];
  window.loadTheRest = async () => {
    const terrain = await readTerrain(new TextEncoder().encode('ncols 1 nrows 1 550'), '');
    return [terrain.map.level(0, 0), (await (await openGpu()).upload(grid)).checksum() === grid.checksum()];
  };`;

let browser;

before(async () => {
  install();
  write('game.js', GAME);
  write('index.html', pageOf('game.js'));
  browser = await launch({ webgpu: true });
});

after(() => browser?.close());

async function assertPlays(url, onStarted = () => {}) {
  const { page, errors } = await open(browser, url);
  assert.deepEqual(await (await page.waitForFunction('window.snow')).jsonValue(), [1, 1]);
  await onStarted(page);
  assert.deepEqual([await page.evaluate('loadTheRest()'), errors], [[1, true], []]);
  await page.close();
}

test('hex-world’s vectors pass through the drop-in', () => {
  copyFileSync(path.join(ROOT, 'test/support/vectors.js'), path.join(project, 'vectors.js'));
  const { cells, unequal } = JSON.parse(run(process.execPath, ['vectors.js', path.join(ROOT, '../../tests/data/vectors')]));
  assert.ok(cells > 300_000 && unequal <= 19, `${unequal} of ${cells}`);
});

test('with no bundler it runs, and fetches under 400 KB until more is asked for', async () => {
  write('plain.html', pageOf('game.js', true));
  const server = await serve(project);
  await assertPlays(`${server.url}plain.html`, async (page) => {
    const bytes = await downloadOf(page);
    console.log(`The CPU engine is ${bytes} bytes under gzip.`);
    assert.ok(bytes > 100_000 && bytes < 400_000);
  }).finally(server.close);
});

test('it runs under Vite, served and built', async () => {
  const config = { root: project, configFile: false, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } };
  const served = await (await vite.createServer(config)).listen();
  await assertPlays(served.resolvedUrls.local[0]).finally(() => served.close());
  await vite.build(config);
  const built = await serve(path.join(project, 'dist'));
  await assertPlays(built.url).finally(built.close);
});

/** Compiles files of the project, and gives the errors in them and in frostline's types. Checking three's is slow. */
function compile(names, more = {}) {
  const paths = {
    three: [path.join(ROOT, 'node_modules/@types/three/index.d.ts')],
    '@loyalj/hex-world': [path.join(ROOT, 'test/support/stand-in.d.ts')],
  };
  const json = { strict: true, target: 'es2022', module: 'nodenext', types: [], paths, ...more };
  const { options } = ts.convertCompilerOptionsFromJson(json, project);
  const program = ts.createProgram(names.map((name) => path.join(project, name)), options);
  const ours = program.getSourceFiles().filter(({ fileName }) => !path.resolve(fileName).startsWith(ROOT));
  assert.ok(ours.some(({ fileName }) => fileName.endsWith('frostline/dist/climate.d.ts')));
  const errors = ours.flatMap((file) => ts.getPreEmitDiagnostics(program, file));
  program.emit();
  return errors.map(({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`);
}

test('the manual’s examples pass the type checker, and those that need no browser run', () => {
  const manual = ['README.md', '../../docs/web.md', '../../docs/three.md', '../../docs/from-hex-world.md'].map((name) => readFileSync(path.join(ROOT, name), 'utf8')).join('');
  const examples = [...manual.matchAll(/```ts\n(.*?)```/gs)].map(([, code], at) => ({ code, name: `example${at}.ts` }));
  examples.forEach(({ code, name }) => write(name, code));
  assert.deepEqual(compile(examples.map(({ name }) => name)), []);
  // A server has none of the browser's types.
  write('server.ts', "export * from 'frostline';");
  assert.deepEqual(compile(['server.ts'], { lib: ['es2022'] }), []);
  const runnable = examples.filter(({ code }) => !code.includes('declare '));
  assert.ok(runnable.length >= 3);
  for (const { name } of runnable) assert.doesNotMatch(run(process.execPath, [name.replace('.ts', '.js')]), /undefined|NaN/);
});

test('our classes and hex-world’s mix in TypeScript, and asHexWorld refuses what does not fit', () => {
  write('mix.ts', `
    import * as theirs from '@loyalj/hex-world';
    import { ClimateData, SeasonCycle, accelerate, asHexWorld } from 'frostline/hex-world';
    export * from 'frostline';
    declare const world: theirs.HexWorld;
    accelerate(theirs.SeasonCycle);
    new SeasonCycle().apply(new theirs.ClimateData(1, 1));
    new theirs.SeasonCycle().apply(asHexWorld(new ClimateData(1, 1)));
    world.setSeasons(true, asHexWorld(ClimateData.fromMap(world.map)));
    export const both: [theirs.SeasonCycle, ClimateData] = [asHexWorld(new SeasonCycle()), new theirs.ClimateData(1, 1)];
    // @ts-expect-error A cycle is no climate.
    world.setSeasons(true, asHexWorld(new SeasonCycle()));`);
  assert.deepEqual(compile(['mix.ts']), []);
});
