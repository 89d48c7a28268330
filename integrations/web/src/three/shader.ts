import { GLSL } from '../glsl.js';

/** The library, and the uniforms that every shader of ours has. */
export const PRELUDE = `${GLSL}
uniform highp sampler2D frostlineClimate;
uniform highp sampler2DArray frostlineGround;
uniform highp usampler2D frostlineSky;
uniform vec4 frostlineFrame[6];
#define FROSTLINE_TEXTURES frostlineClimate, frostlineGround, frostlineSky
#define FROSTLINE_FRAME frostline_private_Frame(frostlineFrame[0], frostlineFrame[1], frostlineFrame[2], frostlineFrame[3], frostlineFrame[4], frostlineFrame[5])
`;
