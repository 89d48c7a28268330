// The valley from above. The picture that it is drawn with holds each cell's shade in red, and its flatness in green.

uniform Image climate;
uniform ArrayImage ground;
uniform Image sky;
uniform vec2 cells;
uniform float seconds;

// The library makes floats highp, and on GL ES LÖVE has already declared these as mediump.
mediump vec4 effect(mediump vec4 tint, Image relief, mediump vec2 uv, mediump vec2 screen) {
    vec2 at = uv * cells;
    vec2 lie = Texel(relief, uv).rg;
    frostline_Conditions now = frostline_conditions_smooth_square(climate, ground, sky, at, 1.0);

    vec3 grass = frostline_grass_colour(now, mix(vec3(0.07, 0.2, 0.03), vec3(0.13, 0.24, 0.05), frostline_noise(0.3 * at)));
    vec3 colour = frostline_wet_ground(now, mix(vec3(0.2, 0.18, 0.16), grass, smoothstep(0.75, 0.85, lie.g)));
    colour = mix(colour, frostline_trodden_snow(now, vec3(0.85, 0.88, 0.92)), frostline_snow_cover(now.climate, lie.g, at));

    frostline_Water river = frostline_water(sky, now, length(dFdx(at)));
    vec3 water = mix(frostline_water_colour(river, grass), vec3(0.4, 0.6, 0.75), frostline_water_ice_cover(river, 0.3 * at));
    colour = mix(colour, water, river.cover);

    // A tree stands in some squares of six cells, on the slopes.
    vec2 square = floor(at / 6.0);
    float away = length(at - 6.0 * square - 2.2 - 1.6 * vec2(frostline_noise(square), frostline_noise(square + 40.0)));
    float leaf = step(frostline_noise(5.0 * at), 0.35 + 0.65 * frostline_leaf_cover(now));
    float is_wooded = step(0.55, frostline_noise(square + 9.0)) * step(28.0, abs(6.0 * square.y + 3.0 - cells.y / 2.0));
    vec3 crown = frostline_leaf_colour(now, vec3(0.03, 0.12, 0.02) * (1.4 - 0.4 * away));
    colour = mix(colour, crown, is_wooded * leaf * (1.0 - smoothstep(1.9, 2.1, away)));

    vec3 light = mix(vec3(0.1, 0.13, 0.25), vec3(1.0), smoothstep(-8.0, 8.0, now.sun_height));
    colour *= light * (0.35 + lie.r) * mix(1.0, frostline_cloud_shadow(now), 0.4);
    float falling = frostline_snowfall(now, screen / 20.0, seconds) + frostline_rain(now, screen / 20.0, seconds);
    return tint * vec4(mix(colour, light, falling), 1.0);
}
