/**
 * The shader library for WebGL 2. It is an entry of its own, so that only a game which draws with it downloads it.
 * @module
 */

import text from './wasm/glsl.js';
import { decompress } from './wasm/unpack.js';

/** GLSL ES 300 functions for snow, ice, plants, rivers and weather, to put before your own shader. */
export const GLSL: string = new TextDecoder().decode(decompress(text));
