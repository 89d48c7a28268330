import { BufferAttribute, DoubleSide, InstancedBufferAttribute, InstancedBufferGeometry, Mesh, ShaderMaterial } from 'three';

import { invalid } from '../error.js';
import { type ClimateArea, checkArea } from './area.js';
import { PRELUDE } from './shader.js';

/** The width of the library's box of drops, in the metres that they move by; and the seconds after which they repeat. */
const [BOX_METRES, PERIOD] = [40, 400];

/** Multiples of these never repeat, and fill a box evenly. */
const STEPS = [0.8191725134, 0.6710436067, 0.5497004779];

const vertexShader = `${PRELUDE}
#include <common>
#include <logdepthbuf_pars_vertex>
uniform vec4 frostlineAir[2];
attribute vec3 seed;
varying vec4 colour;
varying vec2 within;

void main() {
  frostline_private_Air air = frostline_private_Air(frostlineAir[0], frostlineAir[1]);
  frostline_private_Drop one = frostline_private_drop(FROSTLINE_TEXTURES, FROSTLINE_FRAME, air, cameraPosition, seed, position.xy);
  colour = one.colour;
  within = position.xy;
  gl_Position = projectionMatrix * viewMatrix * vec4(one.position, 1.0);
  #include <logdepthbuf_vertex>
}`;

const fragmentShader = `${PRELUDE}
#include <logdepthbuf_pars_fragment>
varying vec4 colour;
varying vec2 within;

void main() {
  #include <logdepthbuf_fragment>
  gl_FragColor = frostline_private_drop_colour(colour, within);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}`;

/**
 * Rain and snow around the camera, which blow with the wind. Add one anywhere in the scene.
 *
 * Each drop asks the simulated climate what is falling where it is. So a storm has an edge, and it is dry under a roof.
 */
export class ClimatePrecipitation extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  readonly area: ClimateArea;
  /** How far from the camera it is drawn, in the world's units. The drops' size and speed go with it. */
  reach = 20;
  /** Whether the drops hang still. */
  paused = false;
  /** The library's `frostline_private_Air`. */
  private readonly air: Float32Array;
  private drawnAt: number | undefined;

  /** `drops` is how many there are in the heaviest fall. */
  constructor(area: ClimateArea, drops = 20_000) {
    if (!Number.isInteger(drops) || drops < 1 || drops > 2 ** 20) throw invalid(`drops is ${drops}, but must be a whole number from 1 to 2^20`);
    const [geometry, air] = [new InstancedBufferGeometry().setIndex([0, 1, 2, 0, 2, 3]), new Float32Array(8)];
    const seeds = Float32Array.from({ length: 3 * drops }, (_, at) => (STEPS[at % 3] * Math.floor(at / 3)) % 1);
    geometry.setAttribute('position', new BufferAttribute(new Float32Array([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]), 3));
    geometry.setAttribute('seed', new InstancedBufferAttribute(seeds, 3)).instanceCount = drops;
    const blending = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
    super(geometry, new ShaderMaterial({ uniforms: { ...checkArea(area).shared, frostlineAir: { value: air } }, vertexShader, fragmentShader, ...blending }));
    this.area = area;
    this.air = air;
    this.frustumCulled = false;
    // It is nearer than whatever else is transparent, such as water.
    this.renderOrder = 1;
  }

  override updateMatrixWorld(force?: boolean): void {
    const [now, { air }, { lighting }] = [performance.now() / 1000, this, this.area];
    const seconds = this.paused ? 0 : now - (this.drawnAt ?? now);
    this.drawnAt = now;
    if (lighting) {
      const drift = lighting.wind.map((wind, axis) => (air[axis] + (wind * seconds) / BOX_METRES) % 1);
      air.set([...drift, ...lighting.wind, (air[4] + seconds) % PERIOD, this.reach, lighting.snowShare, lighting.daylight]);
    }
    super.updateMatrixWorld(force);
  }

  override clone(): this {
    const { reach, paused, visible } = this;
    return Object.assign(new ClimatePrecipitation(this.area, this.geometry.instanceCount), { reach, paused, visible }) as this;
  }

  /** Drops are not there to be picked. */
  override raycast(): void {}

  /** Frees its memory on the GPU. */
  override dispose(): void {
    super.dispose?.();
    [this.geometry, this.material].forEach((part) => part.dispose());
  }
}
