// For the browser: a three.js scene over a map of 16 cells a side, seen from above with a pixel for each.

import * as frostline from 'frostline';
import * as drawing from 'frostline/three';
import * as THREE from 'three';

const SIDE = 16;
const GREEN = new THREE.Color(0.05, 0.3, 0.03);
const RED = new THREE.Color(0.8, 0, 0);

/** One for every scene, so that their shaders are compiled once. */
const renderer = new THREE.WebGLRenderer();
renderer.setSize(SIDE, SIDE, false);
renderer.shadowMap.enabled = true;

function name([red, green, blue]) {
  if (Math.min(red, green, blue) > 130) return 'white';
  if (red > 1.5 * green && red > 150) return 'lit red';
  if (green > 1.4 * red && green > 1.4 * blue) return 'green';
  if (blue > green + 25 && blue > 1.5 * red) return 'blue';
  return red > green && green > 1.3 * blue ? 'gold' : `${[red, green, blue]}`;
}

class Studio {
  renderer = renderer;
  scene = new THREE.Scene();
  camera = new THREE.OrthographicCamera(-8, 8, 8, -8);
  sun = new THREE.DirectionalLight(0xffffff, 2.8);

  constructor(climate, seasons, options) {
    Object.assign(this, { climate, seasons, area: new drawing.ClimateArea(climate, seasons, options) });
    // Far from the origin, so that its place matters.
    this.area.position.set(100, 0, -300);
    this.camera.position.set(8, 20, 8);
    this.camera.rotation.x = -Math.PI / 2;
    this.sun.position.set(5, 10, 8);
    this.sun.target.position.set(8, 0, 8);
    this.sun.castShadow = true;
    this.scene.add(this.area.add(this.camera, this.sun, this.sun.target));
    seasons.apply(climate);
  }

  /** A sheet over the four columns from `col`. */
  strip(col, height, kind, color, Material = THREE.MeshStandardMaterial) {
    const material = this.area[kind](new Material({ color, shadowSide: THREE.DoubleSide }));
    const mesh = new THREE.InstancedMesh(new THREE.PlaneGeometry(4, 16).rotateX(-Math.PI / 2), material, 1);
    mesh.setMatrixAt(0, new THREE.Matrix4().makeTranslation(col + 2, height, 8));
    [mesh.castShadow, mesh.receiveShadow] = [kind === 'foliage', height === 0];
    this.area.add(mesh);
    return mesh;
  }

  /** Grass, a green crown over a red floor, and water. */
  plant() {
    Object.assign(this.strip(6, 0, 'ground', RED).material.climate, { snow: 0, mud: 0, cloudShadow: 0 });
    this.strip(0, 0, 'ground', GREEN);
    this.strip(6, 2, 'foliage', GREEN);
    this.strip(12, 0, 'water', new THREE.Color(0, 0.03, 0.3));
  }

  /** Every pixel, from row 0. */
  pixels() {
    this.area.update(renderer, this.camera);
    renderer.render(this.scene, this.camera);
    const [gl, bytes] = [renderer.getContext(), new Uint8Array(4 * SIDE * SIDE)];
    gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return Array.from({ length: SIDE * SIDE }, (_, at) => [...bytes.subarray(4 * (at ^ (SIDE * (SIDE - 1)))).subarray(0, 3)]);
  }

  /** The colours of the three strips. */
  look(row = 8) {
    const pixels = this.pixels();
    return [2, 8, 14].map((col) => pixels[SIDE * row + col]);
  }

  names(row) {
    return this.look(row).map(name);
  }

  spell(days, celsius, precipitationMmPerDay = 0, more = { cloud: 0 }) {
    this.climate.setWeather({ celsius, precipitationMmPerDay, fadeHours: 0, ...more });
    this.seasons.advanceDays(days);
    this.seasons.apply(this.climate);
    return this;
  }

  winter() {
    return this.spell(2, -15, 5).spell(0, -15);
  }
}

/** Level ground, with a lake under the last strip. */
function lakeside(phase, options) {
  const surfaces = Array.from({ length: 256 }, (_, at) => (at % 16 < 11 ? 'land' : 'lake'));
  const map = frostline.HeightMap.fromMetres(16, 16, Array(256).fill(0), { surfaces });
  return new Studio(frostline.ClimateGrid.simulate(map, options), new frostline.SeasonCycle({ phase }));
}

window.studio = { THREE, frostline, drawing, Studio, lakeside, GREEN, RED };
