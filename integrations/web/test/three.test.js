// `frostline/three` in Chromium, by its pixels, from the archive that `npm pack` makes.

import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { after, afterEach, before, test } from 'node:test';

import { ROOT } from '../scripts/rust.js';
import { launch, open, serve } from './support/browser.js';
import { downloadOf, install, pageOf, project, write } from './support/project.js';

let browser, server, page, errors;

before(async () => {
  install();
  copyFileSync(path.join(ROOT, 'test/support/studio.js'), path.join(project, 'studio.js'));
  write('index.html', pageOf('studio.js', true));
  [browser, server] = await Promise.all([launch(), serve(project)]);
  ({ page, errors } = await open(browser, server.url));
  page.on('console', (message) => /GL_INVALID|WebGL: INVALID/.test(message.text()) && errors.push(message.text()));
  await page.waitForFunction('window.studio');
});

afterEach(() => assert.deepEqual(errors.splice(0), []));
after(() => Promise.all([browser?.close(), server?.close()]));

/** Runs a function in the page, on what studio.js gives. */
const inPage = (work) => page.evaluate(`(${work})(window.studio)`);

test('a three.js game fetches under 400 KB of frostline', async () => {
  const bytes = await downloadOf(page);
  console.log(`With frostline/three it is ${bytes} bytes under gzip.`);
  assert.ok(bytes > 300_000 && bytes < 400_000);
});

test('materials show cloud, mud, autumn, snow, ice and bare trees, also after a lost context', async () => {
  const { dry, dull, wet, names } = await inPage(async ({ lakeside }) => {
    const studio = lakeside(0.4);
    studio.plant();
    const [dry, summer] = [studio.spell(0.8, 24).look(), studio.names()];
    const [dull, wet] = [studio.spell(0, 24, 0, { cloud: 1 }).look(), studio.spell(0.3, 20, 30).spell(0, 20).look()];
    for (let turn = 0; turn < 200 && studio.climate.conditions(8, 8).autumnLeaves < 0.85; turn++) studio.spell(0.02, 9.5);
    // The floor is lit only if the fallen crown has left its shadow.
    const names = [summer, studio.names()[1], studio.winter().names()];
    const { renderer } = studio;
    const when = (event) => new Promise((resolve) => renderer.domElement.addEventListener(event, () => setTimeout(resolve)));
    const lose = renderer.getContext().getExtension('WEBGL_lose_context');
    await Promise.all([when('webglcontextlost'), lose.loseContext()]);
    await Promise.all([when('webglcontextrestored'), lose.restoreContext()]);
    return { dry, dull, wet, names: [...names, studio.names()] };
  });
  assert.deepEqual(names, [['green', 'green', 'blue'], 'gold', ['white', 'lit red', 'white'], ['white', 'lit red', 'white']]);
  assert.ok([0, 1].every((strip) => dull[strip][1] + 20 < dry[strip][1]) && wet[0][1] + 15 < dry[0][1], JSON.stringify({ dry, dull, wet }));
});

test('every kind of mesh material gets snow, and keeps the game’s own changes', async () => {
  const found = await inPage(({ THREE, lakeside, GREEN }) => {
    const studio = lakeside(0).winter();
    const kinds = ['Basic', 'Lambert', 'Phong', 'Toon', 'Physical'].map((kind) => {
      const mesh = studio.strip(0, 0, 'ground', GREEN, THREE[`Mesh${kind}Material`]);
      return [studio.names()[0], mesh.removeFromParent()][0];
    });
    class Reddened extends THREE.MeshStandardMaterial {
      onBeforeCompile(shader) {
        shader.fragmentShader = shader.fragmentShader.replace('#include <opaque_fragment>', 'outgoingLight.gb *= 0.1;\n$&');
      }
    }
    const { material } = studio.strip(0, 0, 'ground', GREEN, Reddened);
    const refusals = [material, new THREE.ShaderMaterial()].map((each) => Promise.try(() => studio.area.ground(each)).catch(({ kind }) => kind));
    return Promise.all([...kinds, studio.names()[0], ...refusals]);
  });
  assert.deepEqual(found, [...Array(5).fill('white'), 'lit red', 'InvalidArgument', 'InvalidArgument']);
});

test('a river runs, floods and freezes on a terrain’s own geometry', async () => {
  const found = await inPage(({ THREE, frostline, Studio, GREEN }) => {
    const metres = Array.from({ length: 256 }, (_, at) => 50 - 0.001 * (at >> 4) + 0.01 * Math.abs((at % 16) - 2));
    const map = frostline.HeightMap.fromMetres(16, 16, metres);
    const studio = new Studio(frostline.ClimateGrid.simulate(map, { cellMetres: 4 }), new frostline.SeasonCycle({ phase: 0.36 }));
    const terrain = new THREE.Mesh(studio.area.terrainGeometry(map), studio.area.ground(new THREE.MeshStandardMaterial({ color: GREEN })));
    studio.area.add(terrain);
    const withFlow = (flow, days, celsius) => (studio.climate.setInflow(2, 0, flow, 1), studio.spell(days, celsius).names());
    const corner = [...terrain.geometry.attributes.position.array.subarray(3 * 21, 3 * 22)];
    return [corner, withFlow(1, 0.2, 20), withFlow(20, 0.1, 20), withFlow(1, 2, -15)[0]];
  });
  assert.deepEqual(found, [[2.5, 12.5, 0.5], ['blue', 'green', 'green'], ['blue', 'blue', 'blue'], 'white']);
});

test('a roof has the snow that it keeps off its floor, and clouds dim no lamp', async () => {
  const { names, sunny, dull } = await inPage(({ THREE, lakeside, RED }) => {
    const studio = lakeside(0);
    studio.climate.setShelterIn({ shape: 'rect', col: 0, row: 2, width: 11, height: 12 }, 1);
    studio.climate.clearSeasonal();
    [0, 6].forEach((col) => studio.strip(col, 0, 'ground', RED));
    studio.strip(0, 3, 'roof', RED);
    const names = studio.winter().names().slice(0, 2);
    studio.sun.color.set(0xff0000);
    studio.area.add(new THREE.PointLight(0x0000ff, 200).translateY(12).translateZ(8));
    const [sunny, dull] = [0, 1].map((cloud) => studio.spell(0, -15, 0, { cloud }).look()[0]);
    return { names, sunny, dull };
  });
  assert.deepEqual(names, ['white', 'lit red']);
  assert.ok(dull[0] + 50 < sunny[0] && dull[2] === sunny[2] && dull[2] > 80, `${sunny}, ${dull}`);
});

test('classic hexes show their winter, an edit at the picked cell, and a roof that is built later', async () => {
  const found = await inPage(({ THREE, frostline, Studio, GREEN }) => {
    const climate = frostline.ClimateGrid.fromMap(new frostline.HeightMap(10, 12, Array(120).fill(0)));
    const studio = new Studio(climate, new frostline.SeasonCycle({ phase: 0, scope: 'local' }), { layout: 'hex' });
    const step = (phase) => ((studio.seasons.phase = phase), studio.seasons.apply(climate));
    studio.plant();
    const winter = studio.names();
    step(0.5);
    const [col, row] = studio.area.cellAt(new THREE.Vector3(102.5, 0, -287.5));
    climate.setSnowIn({ shape: 'hexDisc', col, row, radius: 1 }, 1);
    const summer = [studio.names(), studio.names(12)];
    climate.setShelterIn({ shape: 'rect', col: 0, row: 2, width: 4, height: 8 }, 1);
    step(0);
    const floor = studio.names()[0];
    studio.strip(0, 3, 'roof', GREEN);
    return [winter, ...summer, floor === 'white', studio.names()[0]];
  });
  assert.deepEqual(found, [['white', 'lit red', 'white'], ['green', 'green', 'blue'], ['white', 'green', 'blue'], false, 'white']);
});

test('the sun crosses the sky, night and fog come, and rain and snow fall but not under a roof', async () => {
  const { east, up, noon, night, fog, falling } = await inPage(({ THREE, drawing, lakeside }) => {
    const studio = lakeside(0.5, { cellMetres: 4 });
    const { area, scene, climate } = studio;
    studio.plant();
    const sun = new drawing.ClimateSun(area);
    scene.add(sun, new drawing.ClimateSky(area));
    studio.sun.intensity = 0;
    const way = (days) => (studio.spell(days, 20).pixels(), sun.position.clone().sub(sun.target.position).normalize());
    const [east, up, [noon]] = [way(0.3).x, way(0.2).y, studio.look()];
    const [[fog], [night]] = [studio.spell(0, 10, 0, { kind: 'fog' }).look(), studio.spell(0.5, 20).look()];

    studio.spell(0.5, 20);
    studio.scene = new THREE.Scene().add(Object.assign(new drawing.ClimatePrecipitation(area, 100_000), { paused: true }));
    studio.camera = new THREE.PerspectiveCamera(9).translateX(108).translateZ(-292);
    const lit = (celsius, mm) => studio.spell(0, celsius, mm).pixels().filter((pixel) => pixel[2] > 30).length > 2;
    const falling = [lit(12, 40), lit(-12, 40), lit(5, 0)];
    climate.setShelterIn({ shape: 'rect', col: 0, row: 0, width: 16, height: 16 }, 1);
    return { east, up, noon, night, fog, falling: [...falling, lit(-12, 40)] };
  });
  assert.ok(east > 0.7 && up > 0.8 && night[1] < noon[1] / 2 && night[1] > 5 && fog[2] > fog[1], JSON.stringify({ east, up, noon, night, fog }));
  assert.deepEqual(falling, [true, true, false, false]);
});

test('in heavy snow no lookup or splatmap shows a line, and a frame uploads little', async () => {
  const { jumps, deepest, most } = await inPage(({ THREE, frostline, drawing, Studio }) => {
    const climate = frostline.ClimateGrid.simulate(frostline.HeightMap.fromMetres(16, 16, Array(256).fill(0)));
    const studio = new Studio(climate, new frostline.SeasonCycle({ phase: 0, daysPerYear: 365 }));
    const grass = { width: 1, height: 1, data: Uint8Array.of(255, 0, 0, 0) };
    const [splat] = studio.area.splatTextures(new frostline.Splatmaps([grass], [16, 16], 3));
    const material = new THREE.ShaderMaterial({
      uniforms: { ...studio.area.uniforms, splat: { value: splat } },
      vertexShader: 'varying vec2 at; void main() { at = 16.0 * vec2(uv.x, 1.0 - uv.y); gl_Position = vec4(position, 1.0); }',
      fragmentShader: `${drawing.GLSL}
        uniform sampler2D frostlineClimate, splat; uniform sampler2DArray frostlineGround; uniform usampler2D frostlineSky;
        uniform frostline_Season frostlineSeason; varying vec2 at;
        void main() {
          frostline_Conditions now = frostline_conditions_smooth_square(frostlineClimate, frostlineGround, frostlineSky, at, 1.0);
          vec3 snow = vec3(frostline_at_square(frostlineClimate, at, 1.0).snow_depth, now.climate.snow_depth, texture(splat, at / 16.0).a);
          gl_FragColor = vec4(snow * frostlineSeason.winter, 1.0);
        }`,
    });
    studio.scene.add(Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material), { frustumCulled: false }));
    climate.clearSeasonal();
    studio.spell(0, -8, 150).pixels();

    const [gl, jumps] = [studio.renderer.getContext(), [0, 0, 0, 0]];
    let [column, rows, most] = [[], 0, 0];
    gl.texSubImage3D = (...given) => ((rows += given[6]), WebGL2RenderingContext.prototype.texSubImage3D.apply(gl, given));
    for (let frame = 0; frame < 50; frame++, rows = 0) {
      studio.seasons.advance(0.13);
      studio.seasons.apply(climate);
      column = studio.pixels().filter((_, at) => at % 16 === 8).map((pixel, row) => [...pixel, 255 * climate.snowDepth(8, row)]);
      column.slice(1).forEach((pixel, row) => pixel.forEach((byte, at) => (jumps[at] = Math.max(jumps[at], Math.abs(byte - column[row][at])))));
      most = Math.max(most, rows);
    }
    return { jumps, deepest: Math.min(...column[0]), most };
  });
  // The last is that of the cells themselves. Each row is a sixteenth of a tick behind the one above.
  assert.ok(jumps.slice(0, 3).every((jump) => jump < jumps[3] / 6) && jumps[3] > 20 && deepest > 20, `${jumps}; ${deepest}`);
  assert.ok(most > 0 && most <= 3, `${most} of the ground's 80 rows`);
});

test('tiles leave no gap, a map that stands upright has its snow, and a second area of a grid keeps up', async () => {
  const found = await inPage(({ THREE, frostline, drawing, Studio, GREEN }) => {
    const map = frostline.HeightMap.fromMetres(32, 16, Array(512).fill(0));
    const tiles = [0, 8].map((col) => map.tile([col, 0], [8, 16]));
    const [west, east] = tiles.map((tile) => new Studio(frostline.ClimateGrid.simulate(tile), new frostline.SeasonCycle({ phase: 0 })).winter());
    [west, east].forEach(({ area }, at) => area.add(new THREE.Mesh(area.terrainGeometry(tiles[at]), area.ground(new THREE.MeshBasicMaterial({ color: GREEN })))));
    west.area.add(east.area);
    east.area.position.set(8, 0, 0);
    west.area.rotation.x = Math.PI / 2;
    west.camera.position.x += 0.3;
    east.area.update(west.renderer);
    const darkest = Math.min(...west.pixels().slice(128, 143).flat());

    const second = new drawing.ClimateArea(west.climate, west.seasons);
    const { renderTarget } = second.uniforms.frostlineClimate.value;
    const snow = () => {
      const texel = new Uint8Array(4);
      [west.area, second].forEach((area) => area.update(west.renderer));
      west.renderer.readRenderTargetPixels(renderTarget, 0, 0, 1, 1, texel);
      return texel[2];
    };
    return [darkest > 200, snow(), (west.climate.clearSeasonal(), snow())];
  });
  assert.deepEqual(found, [true, 255, 0]);
});
