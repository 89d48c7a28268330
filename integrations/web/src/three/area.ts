import { type BufferGeometry, type Camera, Group, type IUniform, type Material, Matrix4, type Object3D, REVISION, type Texture, Vector3, type WebGLRenderer } from 'three';

import { SeasonCycle } from '../cycle.js';
import { invalid } from '../error.js';
import { type ClimateGrid, checkGrid } from '../grid.js';
import { HeightMap, isHex } from '../map.js';
import { override } from '../options.js';
import type { Splatmaps } from '../splatmaps.js';
import type { Lighting, Pair } from '../types.js';
import { Gliding } from './gliding.js';
import { type ClimateMaterial, handOutShadows, weathered } from './materials.js';
import { SplatTextures } from './splatmaps.js';
import { terrainGeometry } from './terrain.js';
import { Textures } from './textures.js';

export interface ClimateAreaOptions {
  /** Default `'square'`. Hexes are pointy-top, with odd rows shifted half a cell toward higher columns. */
  layout?: 'square' | 'hex';
  /** A square's side, or a hex's radius, in the area's own units. Default 1. */
  cellSize?: number;
}

/** For a shader of your own: a `sampler2D`, a `sampler2DArray`, a `usampler2D`, and a `frostline_Season`. */
export type ClimateUniforms = Record<'frostlineClimate' | 'frostlineGround' | 'frostlineSky', IUniform<Texture>> & { frostlineSeason: IUniform<object> };

const ROOT_3 = Math.sqrt(3);

/**
 * A climate's place in a scene. Its columns run along this object's x axis and its rows along z, from its origin.
 *
 * It gives your materials the climate. They look it up by each pixel's place in the world, so any meshes can share one, wherever
 * they are in this object's scene.
 */
export class ClimateArea extends Group {
  readonly climate: ClimateGrid;
  /** The clock that steps the climate. Set it again after a load. */
  seasons: SeasonCycle;
  /** The way to the sun in the world, as of the last {@link update}. Classic has no sun, and leaves it as it is. */
  readonly sunDirection: Vector3 = new Vector3(0.48, 0.8, 0.36);
  /** The light and the air at the camera, as of the last {@link update}. Classic has none. */
  lighting: Lighting | undefined;

  /** @internal */
  readonly textures: Textures;
  /**
   * What the ready-made shaders share. `frostlineFrame` is the library's `frostline_private_Frame`.
   * @internal
   */
  readonly shared: Textures['uniforms'] & { frostlineFrame: IUniform<Float32Array> };
  /**
   * From one cell's centre to the next in its row.
   * @internal
   */
  readonly pitch: number;
  private readonly isHex: boolean;
  private readonly splats: SplatTextures[] = [];
  private hasFoliage = false;
  private gliding: Gliding | undefined;

  constructor(climate: ClimateGrid, seasons: SeasonCycle, options: ClimateAreaOptions = {}) {
    super();
    const { layout, cellSize } = override<Required<ClimateAreaOptions>>({ layout: 'square', cellSize: 1 }, options);
    if (!(cellSize > 0 && cellSize < Infinity)) throw invalid(`cellSize is ${cellSize}, but must be above 0`);
    if (Number.parseInt(REVISION) < 170) throw invalid(`frostline/three needs three r170 or later, but this is r${REVISION}`);
    this.climate = checkGrid(climate);
    this.seasons = checkSeasons(seasons);
    this.isHex = isHex(layout);
    this.pitch = this.isHex ? ROOT_3 * cellSize : cellSize;
    this.textures = Textures.of(climate);
    this.shared = { ...this.textures.uniforms, frostlineFrame: { value: new Float32Array(24) } };
  }

  /** Gives a material snow, mud, rivers, the seasons of grass, and the shadows of clouds. It suits rocks and walls too. */
  ground<Base extends Material>(material: Base): ClimateMaterial<Base> {
    return weathered(material, 'ground', this.shared);
  }

  /** The same for what shelters the cells below it. It has the snow of the open ground nearby, and no rivers. */
  roof<Base extends Material>(material: Base): ClimateMaterial<Base> {
    return weathered(material, 'roof', this.shared);
  }

  /** Gives a material of high summer leaves that come out, turn and fall, and snow. All of it falls, so give trunks a mesh of their own. */
  foliage<Base extends Material>(material: Base): ClimateMaterial<Base> {
    this.hasFoliage = true;
    return weathered(material, 'foliage', this.shared);
  }

  /** Gives a material ice, and snow on the ice. */
  water<Base extends Material>(material: Base): ClimateMaterial<Base> {
    return weathered(material, 'water', this.shared);
  }

  /**
   * A mesh's geometry for the climate's map, to add to this object. `scale` turns the map's heights into the area's units. By default
   * a simulated map is true to scale, and a classic level is half a cell high.
   */
  terrainGeometry(map: HeightMap, scale?: number): BufferGeometry {
    if (!(map instanceof HeightMap) || map.width !== this.climate.width || map.height !== this.climate.height) {
      throw invalid(`terrainGeometry needs the climate's HeightMap, which is ${this.climate.width}x${this.climate.height}`);
    }
    if (scale !== undefined && !Number.isFinite(scale)) throw invalid('the scale must be a number');
    const cellMetres = this.climate.lighting(0, 0)?.cellMetres;
    const levelMetres = map.isInMetres ? 1 : (this.climate.simulationOptions?.levelMetres ?? 1);
    const usual = cellMetres === undefined ? (map.isInMetres ? 0.01 : 0.5) : levelMetres / cellMetres;
    return terrainGeometry(map, (col, row) => this.centre(col, row), scale ?? usual * this.pitch);
  }

  /** The `[col, row]` of the cell above or below a point of the world. It may be off the map. */
  cellAt(point: Vector3): Pair {
    const { x, z } = this.worldToLocal(point.clone());
    if (!this.isHex) return [Math.floor(x / this.pitch), Math.floor(z / this.pitch)];
    const above = Math.floor(z / (0.5 * ROOT_3 * this.pitch));
    const [one, other] = [above, above + 1].map((row): Pair => [Math.floor(x / this.pitch + 0.5 - 0.5 * (row & 1)), row]);
    const away = (cell: Pair): number => Math.hypot(...this.centre(...cell).map((at, axis) => at - [x, z][axis]));
    return away(one) <= away(other) ? one : other;
  }

  /**
   * The uniforms for a shader of your own that uses the {@link GLSL} library. Under the simulation, the climate texture is a copy
   * whose snow glides from tick to tick. Once you have asked for it, that takes 4 bytes a cell and a pass on each frame.
   */
  get uniforms(): ClimateUniforms {
    const { frostlineFrame, ...textures } = this.shared;
    if (this.textures.isSimulated) {
      this.gliding ??= new Gliding(this.textures, this.climate.width, this.climate.height);
      textures.frostlineClimate = { value: this.gliding.target.texture };
    }
    const frostlineSeason = {
      get value(): object {
        const [phase, winter, warming, snow_threshold, private_tilt_at_top, private_tilt_per_row] = frostlineFrame.value;
        return { phase, winter, warming, snow_threshold, private_tilt_at_top, private_tilt_per_row, private_unused: [0, 0] };
      },
    };
    return { ...textures, frostlineSeason };
  }

  /** Two textures that {@link update} keeps in step with `splatmaps`, until you dispose of those. */
  splatTextures(splatmaps: Splatmaps): [Texture, Texture] {
    let found = this.splats.find((splat) => splat.splatmaps.handle === splatmaps.handle);
    if (!found) this.splats.push((found = new SplatTextures(splatmaps, this.climate.hasSeam)));
    return found.textures;
  }

  /**
   * Call it once a frame, after the step and before you render. It uploads what has changed. The sun, the sky and the wind are those
   * under `camera`, or else at the middle of the map.
   */
  update(renderer: WebGLRenderer, camera?: Camera): void {
    if (!renderer?.copyTextureToTexture || 'isWebGPURenderer' in renderer) throw invalid('update needs the WebGLRenderer that draws the scene');
    const { climate, textures, gliding, splats } = this;
    checkSeasons(this.seasons);
    textures.update(renderer);
    if (gliding && gliding.version !== textures.version) {
      gliding.draw(renderer);
      gliding.version = textures.version;
    }
    if (this.hasFoliage) handOutShadows(this.root());
    for (const splat of splats.splice(0)) {
      if (splat.splatmaps.handle.isLive) splats.push(splat);
      else splat.dispose();
    }
    splats.forEach((splat) => splat.update(renderer, climate));

    this.updateWorldMatrix(true, false);
    const toMap = new Matrix4().copy(this.matrixWorld).invert().transpose().multiplyScalar(1 / this.pitch).elements;
    const frame = this.shared.frostlineFrame.value;
    frame.set(new Float32Array(climate.shaderSeason(this.seasons).buffer));
    frame.set([...toMap.slice(0, 4), ...toMap.slice(8, 12), ...this.turned(0, 1, 0), 0, ...[this.isHex, climate.hasSeam, textures.isSimulated, textures.hasGround].map(Number)], 8);

    const [col, row] = camera ? this.cellAt(camera.getWorldPosition(new Vector3())) : [climate.width / 2, climate.height / 2];
    const within = (at: number, side: number): number => Math.min(Math.max(at, 0), side - 1);
    this.lighting = climate.lighting(climate.hasSeam ? col : within(col, climate.width), within(row, climate.height));
    if (this.lighting) this.sunDirection.copy(this.turned(...this.lighting.sunDirection));
  }

  /** Frees its textures on the GPU. The climate is still yours. */
  override dispose(): void {
    // Older versions of three.js have none.
    super.dispose?.();
    [this.textures, this.gliding, ...this.splats].forEach((part) => part?.dispose());
  }

  override clone(recursive?: boolean): this {
    const options = { layout: this.isHex ? 'hex' : 'square', cellSize: this.pitch / (this.isHex ? ROOT_3 : 1) } as const;
    return new ClimateArea(this.climate, this.seasons, options).copy(this, recursive) as this;
  }

  private root(of: Object3D = this): Object3D {
    return of.parent ? this.root(of.parent) : of;
  }

  /** A direction on the map, as one in the world. */
  private turned(x: number, y: number, z: number): Vector3 {
    return new Vector3(x, y, z).applyMatrix4(new Matrix4().extractRotation(this.matrixWorld));
  }

  /** @internal */
  centre(col: number, row: number): Pair {
    const [x, z] = this.isHex ? [col + 0.5 * (row & 1), 0.5 * ROOT_3 * row] : [col + 0.5, row + 0.5];
    return [x * this.pitch, z * this.pitch];
  }
}

function checkSeasons(seasons: SeasonCycle): SeasonCycle {
  if (seasons instanceof SeasonCycle) return seasons;
  throw invalid("an area's seasons must be the SeasonCycle of the frostline package");
}

/** @internal */
export function checkArea(area: ClimateArea): ClimateArea {
  if (area instanceof ClimateArea) return area;
  throw invalid('the first argument must be a ClimateArea');
}
