/**
 * Draws a climate with three.js's `WebGLRenderer`.
 *
 * ```ts
 * const area = new ClimateArea(climate, seasons);
 * area.add(new Mesh(area.terrainGeometry(map), area.ground(new MeshStandardMaterial({ color: 'olivedrab' }))));
 * scene.add(area, new ClimateSun(area), new ClimateSky(area), new ClimatePrecipitation(area));
 *
 * area.update(renderer, camera); // on each frame, after the step and before you render
 * ```
 * @module
 */

export { GLSL } from '../glsl.js';
export { ClimateArea, type ClimateAreaOptions, type ClimateUniforms } from './area.js';
export { ClimateSky, ClimateSun } from './lights.js';
export type { ClimateEffects, ClimateMaterial } from './materials.js';
export { ClimatePrecipitation } from './precipitation.js';
