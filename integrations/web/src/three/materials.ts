// Adding the climate to three.js's own materials.

import { type IUniform, type Material, type Mesh, MeshDepthMaterial, MeshDistanceMaterial, type Object3D } from 'three';

import { invalid } from '../error.js';
import { PRELUDE } from './shader.js';

/** Each effect runs from 0, which turns it off, to 1. You may change them at any time. */
export interface ClimateEffects {
  /** Snow on what faces up. On water it lies only on ice. */
  snow: number;
  /** Dark, shiny ground and puddles after rain or a thaw. */
  mud: number;
  /** The colours of the seasons and of drought. On ground they touch only what is green. Set 0 for an evergreen. */
  leaves: number;
  /** Blossom in spring. It starts at 0. */
  blossom: number;
  /** The shadows of clouds, on directional lights. */
  cloudShadow: number;
  /** Rivers and their floods, on ground. */
  rivers: number;
  /** How far across a patch of snow, ice or leaves is, in cells. It starts at 0.5. */
  patchSize: number;
}

/** One of your materials, once it shows a climate. */
export type ClimateMaterial<Base extends Material> = Base & { climate: ClimateEffects };

/** The first three are in the order of the library's `look.wgsl`. */
const KINDS = ['ground', 'foliage', 'water', 'roof'] as const;
export type Kind = (typeof KINDS)[number];

const PLACE = `
  vec4 frostlinePlace = vec4(transformed, 1.0);
  #ifdef USE_BATCHING
    frostlinePlace = batchingMatrix * frostlinePlace;
  #endif
  #ifdef USE_INSTANCING
    frostlinePlace = instanceMatrix * frostlinePlace;
  #endif
  frostlinePosition = (modelMatrix * frostlinePlace).xyz;
`;

const DECLARATIONS = `${PRELUDE}
varying vec3 frostlinePosition;
uniform vec4 frostlineEffects[2];
`;

const LOOK_UP = `
  frostline_private_Effects frostlineOwn = frostline_private_Effects(frostlineEffects[0].x, frostlineEffects[0].y, frostlineEffects[0].z,
    frostlineEffects[0].w, frostlineEffects[1].x, frostlineEffects[1].y, frostlineEffects[1].z, uint(frostlineEffects[1].w) % 3u);
  frostline_Conditions frostlineNow = frostline_private_conditions_under(FROSTLINE_TEXTURES, FROSTLINE_FRAME, frostlinePosition);
`;

const FALL = `
  if (frostline_private_has_fallen(FROSTLINE_FRAME, frostlineOwn, frostlineNow, frostlinePosition)) discard;
`;

/** `normal` is in the world. A macro is not expanded inside itself, so the last two still call three.js's functions. */
const weather = (normal: string): string => `
  #ifndef STANDARD
    float roughnessFactor = 1.0, metalnessFactor = 0.0;
  #endif
  frostlineNow = frostline_private_on_top(FROSTLINE_TEXTURES, FROSTLINE_FRAME, frostlineOwn, frostlineNow, frostlinePosition, frostlineEffects[1].w > 2.5);
  frostline_private_Look frostlineLook = frostline_private_look(frostlineSky, FROSTLINE_FRAME, frostlineOwn, frostlineNow, diffuseColor,
    roughnessFactor, frostlinePosition, ${normal}, min(length(dFdx(frostlinePosition)), length(dFdy(frostlinePosition))));
  diffuseColor = frostlineLook.colour;
  roughnessFactor = frostlineLook.roughness;
  metalnessFactor *= 1.0 - frostlineLook.covered;
  #define getDirectionalLightInfo(from, to) getDirectionalLightInfo(from, to); to.color *= frostlineLook.sunlight
  #define getSunLightInfo(from, to) getSunLightInfo(from, to); to.color *= frostlineLook.sunlight
`;

const LIT = `${weather('(vec4(nonPerturbedNormal, 0.0) * viewMatrix).xyz')}
  normal = normalize(mix(normal, nonPerturbedNormal, frostlineLook.covered));
`;

const UNLIT = weather('normalize(cross(dFdx(frostlinePosition), dFdy(frostlinePosition)))');

/** Adds to a material's shaders, after any changes of the game's own. */
function patch(material: Material, uniforms: Record<string, IUniform>, key: string, chunk: string, code: string): void {
  const [before, keyBefore] = [material.onBeforeCompile.bind(material), material.customProgramCacheKey()];
  const hasOwnKey = Object.hasOwn(material, 'customProgramCacheKey') && material.customProgramCacheKey.bind(material);
  material.onBeforeCompile = (shader, renderer) => {
    before(shader, renderer);
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = `varying vec3 frostlinePosition;\n${shader.vertexShader.replace('#include <project_vertex>', `$&${PLACE}`)}`;
    shader.fragmentShader = DECLARATIONS + shader.fragmentShader.replace(`#include <${chunk}>`, `$&${LOOK_UP}${code}`);
  };
  material.customProgramCacheKey = () => `${hasOwnKey ? hasOwnKey() : keyBefore} frostline ${key}`;
  material.needsUpdate = true;
}

export function weathered<Base extends Material>(material: Base, kind: Kind, shared: Record<string, IUniform>): ClimateMaterial<Base> {
  const isOneOf = (...names: string[]): boolean => names.some((name) => `isMesh${name}Material` in Object(material));
  const isLit = isOneOf('Standard', 'Lambert', 'Phong', 'Toon', 'Matcap');
  if (!isLit && !isOneOf('Basic')) throw invalid(`${kind} needs one of three.js's mesh materials; for a shader of your own, use the area's uniforms`);
  if ('climate' in material) throw invalid('this material already shows a climate; give each use a material of its own');

  const climate: ClimateEffects = { snow: 1, mud: 1, leaves: 1, blossom: 0, cloudShadow: 1, rivers: 1, patchSize: 0.5 };
  const result = Object.assign(material, { climate });
  const frostlineEffects = {
    get value(): number[] {
      const { snow, mud, leaves, blossom, cloudShadow, rivers, patchSize } = result.climate;
      return [snow, mud, leaves, blossom, cloudShadow, rivers, patchSize, KINDS.indexOf(kind)];
    },
  };
  const [uniforms, falls] = [{ ...shared, frostlineEffects }, kind === 'foliage'];
  patch(material, uniforms, `${falls}`, isLit ? 'normal_fragment_maps' : 'color_fragment', (isLit ? LIT : UNLIT) + (falls ? FALL : ''));
  if (falls) makeShadows(material, uniforms);
  return result;
}

/** The two materials that draw a foliage material's shadows, with holes where leaves have fallen. */
type Shadows = [MeshDepthMaterial, MeshDistanceMaterial];
const ourShadows = new WeakSet<Material>();
const shadowsOf = new WeakMap<Material | Material[], Shadows>();

function makeShadows(material: Material, uniforms: Record<string, IUniform>): void {
  const shadows: Shadows = [new MeshDepthMaterial(), new MeshDistanceMaterial()];
  for (const shadow of shadows) {
    patch(shadow, uniforms, 'shadow', 'alphatest_fragment', FALL);
    material.addEventListener('dispose', () => shadow.dispose());
    ourShadows.add(shadow);
  }
  shadowsOf.set(material, shadows);
}

/** three.js takes a shadow's material from the mesh. So this gives ours to each mesh of foliage, unless it has the game's own. */
export function handOutShadows(scene: Object3D): void {
  scene.traverseVisible((object) => {
    const own = object.customDepthMaterial;
    if (!object.castShadow || (own && !ourShadows.has(own))) return;
    const shadows = shadowsOf.get((object as Mesh).material);
    if (shadows || own) [object.customDepthMaterial, object.customDistanceMaterial] = shadows ?? [];
  });
}
