// The climate texture for a game's own shaders, under the simulation.
//
// Rows take a tick one after another, so in heavy snow the climate's own texture has a line that passes down the map. A lookup that
// is given only that texture cannot hide it. So this copy has the snow that the `conditions` lookups give, which glides.

import { Camera, Mesh, NearestFilter, NoBlending, PlaneGeometry, ShaderMaterial, WebGLRenderTarget, type WebGLRenderer } from 'three';

import { PRELUDE } from './shader.js';
import type { Textures } from './textures.js';

export class Gliding {
  readonly target: WebGLRenderTarget;
  /** That of the textures when it was last drawn. */
  version: number | undefined;
  private readonly sheet: Mesh<PlaneGeometry, ShaderMaterial>;

  constructor({ uniforms }: Textures, width: number, height: number) {
    this.target = new WebGLRenderTarget(width, height, { depthBuffer: false, minFilter: NearestFilter, magFilter: NearestFilter });
    const vertexShader = 'void main() { gl_Position = vec4(position, 1.0); }';
    const fragmentShader = `${PRELUDE}
      void main() { gl_FragColor = frostline_private_gliding(FROSTLINE_TEXTURES, ivec2(gl_FragCoord.xy)); }`;
    this.sheet = new Mesh(new PlaneGeometry(2, 2), new ShaderMaterial({ uniforms, vertexShader, fragmentShader, blending: NoBlending }));
    this.sheet.frustumCulled = false;
  }

  draw(renderer: WebGLRenderer): void {
    const [before, isInXr] = [renderer.getRenderTarget(), renderer.xr.enabled];
    renderer.xr.enabled = false;
    renderer.setRenderTarget(this.target);
    renderer.render(this.sheet, new Camera());
    renderer.setRenderTarget(before);
    renderer.xr.enabled = isInXr;
  }

  dispose(): void {
    [this.target, this.sheet.geometry, this.sheet.material].forEach((part) => part.dispose());
  }
}
