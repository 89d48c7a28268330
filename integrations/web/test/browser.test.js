// The package in Chromium: WebGPU beside the CPU and a native server, and the drop-in under three.js.

import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, test } from 'node:test';

import { ROOT } from '../scripts/rust.js';
import { launch, open, serve } from './support/browser.js';
import { playNatively } from './support/native.js';

let browser, server, page, errors;

before(async () => ([browser, server] = await Promise.all([launch({ webgpu: true }), serve(ROOT)])));
after(() => Promise.all([browser?.close(), server?.close()]));
beforeEach(async () => ({ page, errors } = await open(browser, `${server.url}test/support/blank.html`)));
afterEach(async () => {
  await page.close();
  assert.deepEqual(errors, []);
});

for (const model of ['classic', 'simulation']) {
  test(`${model}: WebGPU’s texture and mirror equal the CPU and a native server, whose saves it shares`, async () => {
    const native = playNatively(model);
    const found = await page.evaluate(async ([model, nativeSave]) => {
      const [frostline, { makeClimate, makeMap, play }, { readTexture }] = await window.imports;
      const [map, gpu, seasons] = [makeMap(frostline), await frostline.openGpu(), new frostline.SeasonCycle()];
      const grid = makeClimate(frostline, map, model);
      const climate = await gpu.upload(grid);
      const first = [await play(frostline, seasons, climate), await play(frostline, new frostline.SeasonCycle(), grid)];
      const isTextureEqual = `${await readTexture(gpu.device, climate.texture)}` === `${grid.rawData()}`;
      const save = [...frostline.save(seasons, climate)];

      const theirs = frostline.restore(new Uint8Array(nativeSave), map);
      climate.reset();
      climate.replace(theirs.climate);
      climate.setReadback('onRequest');
      return { first, isTextureEqual, save, second: await play(frostline, theirs.seasons, climate) };
    }, [model, [...native.save]]);
    assert.deepEqual([found.first, found.isTextureEqual], [[native.checksums, native.checksums], true]);
    assert.equal(found.second, playNatively(new Uint8Array(found.save)).checksums);
  });
}

test('a game’s own shader reads the textures through the WGSL library', async () => {
  const { drawn, expected } = await page.evaluate(async () => {
    const [frostline, { makeClimate, makeMap }, { readTexture }] = await window.imports;
    const [gpu, seasons] = [await frostline.openGpu(), new frostline.SeasonCycle({ phase: 0.1 })];
    const [climate, { device }] = [await gpu.upload(makeClimate(frostline, makeMap(frostline), 'simulation')), gpu];
    seasons.apply(climate);
    await climate.sync();
    const code = `${gpu.wgsl}
      @group(0) @binding(0) var climate: texture_2d<f32>;
      @group(0) @binding(1) var ground: texture_2d_array<f32>;
      @group(0) @binding(2) var sky: texture_2d<u32>;
      @group(0) @binding(3) var<uniform> season: frostline_Season;
      @group(0) @binding(4) var picture: texture_storage_2d<rgba8unorm, write>;
      @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) at: vec3u) {
        let now = frostline_conditions_at_cell(climate, ground, sky, vec2i(at.xy));
        textureStore(picture, at.xy, vec4(now.snow_cm / 255.0, now.cloud, season.phase, 1.0));
      }`;
    const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module: device.createShaderModule({ code }) } });
    const buffer = device.createBuffer({ size: 32, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, climate.shaderSeason(seasons));
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC;
    const picture = device.createTexture({ size: [96, 48], format: 'rgba8unorm', usage });
    const ground = climate.makeGroundTexture().createView({ dimension: '2d-array' });
    const resources = [climate.texture.createView(), ground, climate.skyTexture.createView(), { buffer }, picture.createView()];
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(96, 48);
    pass.end();
    device.queue.submit([encoder.finish()]);
    const cells = Array.from({ length: 96 * 48 }, (_, at) => climate.conditions(at % 96, Math.floor(at / 96)));
    const expected = cells.flatMap(({ snowCm, cloud }) => [Math.min(snowCm, 255), 255 * cloud, 25.5, 255]);
    return { drawn: [...(await readTexture(device, picture))], expected };
  });
  assert.ok(new Set(drawn).size > 100 && drawn.every((byte, at) => Math.abs(byte - expected[at]) <= 1));
});

test('on the GPU, terraforming reaches the map, changes are reported, and a lost device loses nothing', async () => {
  const found = await page.evaluate(async () => {
    const [frostline, { makeClimate, makeMap }] = await window.imports;
    const [gpu, map, seasons] = [await frostline.openGpu(), makeMap(frostline), new frostline.SeasonCycle()];
    const grid = makeClimate(frostline, map, 'simulation');
    grid.watch({ snowDepths: [0.5] });
    const climate = await gpu.upload(grid);
    climate.terraform(map, [5, 5], new frostline.HeightMap(1, 1, [9]));
    climate.setSnowDepth(5, 5, 1);
    const wasCurrent = climate.isCurrent;
    await Promise.all([climate.sync(), climate.sync()]);
    const changed = climate.takeChanges().map(({ col, row }) => [col, row]);
    const twin = frostline.restore(frostline.save(seasons, climate), map).climate;

    const spare = await gpu.upload(grid);
    [1, 2].forEach(() => spare.dispose());
    gpu.device.pushErrorScope('validation');
    gpu.device.queue.writeTexture({ texture: spare.skyTexture }, new Uint8Array(16), {}, [1, 1]);
    const afterDispose = (await gpu.device.popErrorScope())?.message;

    [climate, twin].forEach((each) => each.setFieldIn('snowCm', { shape: 'disc', col: 5, row: 5, radius: 3 }, 140));
    gpu.device.destroy();
    [climate, twin].forEach((each) => seasons.apply(each));
    const failure = await climate.sync().catch((error) => error instanceof frostline.FrostlineError && error.kind);
    const kept = climate.snapshot();
    const isKept = kept.checksum() === twin.checksum();
    const isWatched = kept.takeChanges().some(({ col, row }) => col === 6 && row === 5);
    return { afterDispose, wasCurrent, changed, level: map.level(5, 5), failure, isKept, isWatched };
  });
  assert.match(found.afterDispose, /destroyed/i);
  const expected = { wasCurrent: false, changed: [[5, 5]], level: 9, failure: 'DeviceLost', isKept: true, isWatched: true };
  assert.deepEqual(found, { ...found, ...expected });
});

test('a preview draws each layer, and follows terraforming', async () => {
  const layers = [
    'landscape', 'temperature', 'moisture', 'snowDepth', 'effectiveTemperature',
    'celsius', 'precipitationMmPerDay', 'cloud', 'wind', 'snowCm', 'iceCm', 'wetness', 'shelter', 'sunlight', 'fog', 'snowPacking',
    'soilWater', 'leaves', 'growth', 'floodCm',
  ];
  const found = await page.evaluate(async (layers) => {
    const [frostline, { makeClimate, makeMap }] = await window.imports;
    const [gpu, map, seasons] = [await frostline.openGpu(), makeMap(frostline), new frostline.SeasonCycle()];
    const [climate, preview] = [await gpu.upload(makeClimate(frostline, map, 'simulation')), gpu.preview(map)];
    const canvas = new OffscreenCanvas(96, 48);
    const context = new OffscreenCanvas(96, 48).getContext('2d', { willReadFrequently: true });
    const draw = (layer, of = climate) => {
      of.update();
      preview.draw(canvas, of, seasons, { corner: [0, 0], unitsPerPixel: 1, layer });
      context.drawImage(canvas, 0, 0);
      return context.getImageData(0, 0, 96, 48).data;
    };
    const kindOf = (call) => Promise.try(call).then(() => 'none', (error) => error.kind);
    seasons.apply(climate);
    climate.setShelterIn({ shape: 'rect', col: 3, row: 0, width: 1, height: 1 }, 1);
    climate.setInflow(20, 24, 1e7, 1e5);
    const pictures = new Set(layers.map((layer) => `${draw(layer)}`)).size;
    const greens = [...draw('shelter').subarray(0, 24)].filter((_, at) => at % 4 === 1);

    climate.terraform(map, [80, 20], new frostline.HeightMap(8, 8, new Float32Array(64).fill(-3)));
    const pixel = () => `${draw('landscape').subarray(4 * (24 * 96 + 84)).subarray(0, 3)}`;
    const stale = pixel();
    preview.setTerrainIn(map, [80, 20], [8, 8]);
    const classic = await gpu.upload(makeClimate(frostline, map, 'classic'));
    const kinds = [
      await kindOf(() => preview.setTerrainIn(new frostline.HeightMap(1, 1, [0]), [0, 0], [1, 1])),
      await kindOf(() => draw('celsius', classic)),
      await kindOf(() => draw('rain')),
      await kindOf(() => climate.replace(classic)),
    ];
    return { pictures, roof: greens.indexOf(Math.max(...greens)), hasFollowed: pixel() !== stale, kinds };
  }, layers);
  const kinds = ['SizeMismatch', 'WrongModel', 'InvalidArgument', 'InvalidArgument'];
  assert.deepEqual(found, { pictures: layers.length, roof: 3, hasFollowed: true, kinds });
});

test('a three.js scene draws the drop-in’s texture, with pixels that match snowDepth', async () => {
  const frames = await page.evaluate(async () => {
    const [THREE, { ClimateData, SeasonCycle }] = await Promise.all([import('three'), import('frostline/hex-world')]);
    const [width, height, seasons] = [100, 60, new SeasonCycle()];
    const climate = ClimateData.fromMap({ width, height, getElevation: (col, row) => (col * 7 + row * 3) % 11 });
    const material = new THREE.ShaderMaterial({
      uniforms: { climate: { value: climate.texture } },
      vertexShader: 'varying vec2 at; void main() { at = uv; gl_Position = vec4(position, 1.0); }',
      fragmentShader: `uniform sampler2D climate; varying vec2 at;
        void main() { gl_FragColor = vec4(texture2D(climate, at).bbb, 1.0); }`,
    });
    const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material));
    let renderer;
    const startRenderer = () => (renderer = new THREE.WebGLRenderer()).setSize(width, height, false);
    const draw = (change) => {
      change();
      climate.update();
      const sent = climate.texture.updateRanges.reduce((sum, { count }) => sum + count / 4, 0);
      renderer.render(scene, new THREE.Camera());
      const [gl, pixels] = [renderer.getContext(), new Uint8Array(4 * width * height)];
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      const depths = Array.from({ length: width * height }, (_, at) => climate.snowDepth(at % width, Math.floor(at / width)));
      const wrong = depths.filter((depth, at) => pixels[4 * at] !== Math.round(255 * depth)).length;
      return { wrong, isPartial: sent > 0 && sent < (width * height) / 2, isVaried: new Set(depths).size > 20 };
    };
    const step = () => (seasons.advance(0.1), seasons.apply(climate, 0.1));
    startRenderer();
    return [
      draw(() => seasons.apply(climate)),
      draw(step),
      draw(() => (climate.setSnowDepth(50, 30, 1), climate.update(), step())),
      // A new renderer, like one whose context was lost, has nothing yet but what these ranges name.
      draw(() => (startRenderer(), step())),
      draw(() => (step(), climate.update(), (climate.texture.wrapS = THREE.RepeatWrapping))),
      draw(() => (climate.dispose(), step())),
    ];
  });
  assert.deepEqual(frames, [false, true, true, true, false, false].map((isPartial) => ({ wrong: 0, isPartial, isVaried: true })));
});

test('splatmaps on the GPU have the bytes of the CPU’s', async () => {
  const found = await page.evaluate(async () => {
    const [frostline, { makeClimate, makeMap }, { readTexture }] = await window.imports;
    const [gpu, map, seasons] = [await frostline.openGpu(), makeMap(frostline), new frostline.SeasonCycle({ phase: 0.1 })];
    const grid = makeClimate(frostline, map, 'simulation');
    const given = [[new ImageData(Uint8ClampedArray.of(200, 50, 0, 0, 0, 9, 90, 0), 2, 1)], [70, 50], 5, { bareWater: map, layout: 'hex' }];
    const [climate, onGpu, onCpu] = [await gpu.upload(grid), gpu.splatmaps(...given), new frostline.Splatmaps(...given)];
    for (let frame = 0; frame < 3; frame++) {
      seasons.advance(0.7);
      [grid, climate].forEach((each) => seasons.apply(each));
      await climate.sync();
      onGpu.update(climate);
      onCpu.update(grid);
    }
    const bytes = await Promise.all(onGpu.textures.map((texture) => readTexture(gpu.device, texture)));
    onGpu.dispose();
    return { isSame: `${bytes}` === `${onCpu.maps}`, hasSnow: bytes[1].some((byte) => byte > 100) };
  });
  assert.deepEqual(found, { isSame: true, hasSnow: true });
});
