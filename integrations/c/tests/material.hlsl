// A material as a game would write it. Compiling it checks the whole library.

#include "frostline.hlsl"

Texture2D<float4> climate;
Texture2DArray<float4> layers;
FROSTLINE_SKY sky;

float4 ground(float3 at : POSITION1, float3 normal : NORMAL) : SV_Target {
    frostline_Conditions now = frostline_conditions_smooth_square(climate, layers, sky, at.xz, 1.0);
    float3 grass = frostline_wet_ground(now, frostline_grass_colour(now, float3(0.1, 0.25, 0.05)));
    float3 land = lerp(grass, frostline_trodden_snow(now, float3(0.9, 0.9, 0.9)), frostline_snow_cover(now.climate, normal.y, at.xz));
    frostline_Water river = frostline_water(sky, now, length(ddx(at.xz)));
    return float4(lerp(land, frostline_water_colour(river, grass), river.cover) * (0.3 + now.sunlight), 1.0);
}
