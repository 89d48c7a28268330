//! What materials need besides the texture: the WGSL library, and its per-frame values.

use crate::climate::Climate;
use crate::season::SeasonCycle;

/// WGSL functions for snow, ice, foliage and weather, to put before your own shader.
///
/// It declares no bindings, and every name in it starts with `frostline_`. `docs/materials.md` lists
/// them.
///
/// ```
/// let material = "
///     @group(0) @binding(0) var climate: texture_2d<f32>;
///     @fragment fn water(@location(0) ground: vec2<f32>) -> @location(0) vec4<f32> {
///         let ice = frostline_ice(frostline_at_hex(climate, ground, 1.0), frostline_WATER_FREEZE_POINT);
///         return vec4(mix(vec3(0.0, 0.1, 0.3), vec3(0.8, 0.9, 1.0), ice), 1.0);
///     }";
/// let source = [frostline::WGSL, material].concat();
/// # naga::front::wgsl::parse_str(&source).unwrap();
/// ```
pub const WGSL: &str = const_format::concatcp!(
    include_str!("../shaders/library.wgsl"),
    crate::base::cell::WGSL,
    include_str!("../shaders/word.wgsl"),
    crate::model::simulation::WGSL,
    crate::overlay::WGSL
);

/// The time of year as the WGSL library's `frostline_Season`: 32 bytes for a uniform buffer. It is
/// `bytemuck::Pod`, so it can be a field of your own uniform.
///
/// ```
/// use frostline::{ClimateGrid, SeasonCycle, ShaderSeason};
///
/// let season = ShaderSeason::new(&SeasonCycle::default(), &ClimateGrid::new(8, 8)?);
/// assert_eq!(season.as_bytes().len(), 32);
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct ShaderSeason {
    phase: f32,
    winter: f32,
    warming: f32,
    snow_threshold: f32,
    private_tilt_at_top: f32,
    private_tilt_per_row: f32,
    private_unused: [f32; 2],
}

impl ShaderSeason {
    /// The values for drawing `climate` now. It reads no cells, so it needs no readback.
    #[must_use]
    pub fn new(seasons: &SeasonCycle, climate: &(impl Climate + ?Sized)) -> Self {
        let (now, meta) = (seasons.evaluate(), climate.engine_head());
        let tilt = |row: u32| meta.model.tilt(seasons, meta.placement.y(row));
        Self {
            phase: now.phase as f32,
            winter: now.winter as f32,
            warming: now.warming as f32,
            snow_threshold: meta.model.snow_threshold(seasons),
            private_tilt_at_top: tilt(0) as f32,
            private_tilt_per_row: (tilt(1) - tilt(0)) as f32,
            private_unused: [0.0; 2],
        }
    }

    /// The bytes to write to the uniform buffer.
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::bytes_of(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shader_checks::{offsets, offsets_of, translate_everywhere, validate};

    #[test]
    fn the_library_has_one_prefix_and_no_bindings() {
        let (module, _) = validate(WGSL);
        let functions = module.functions.iter().map(|(_, item)| &item.name);
        let constants = module.constants.iter().map(|(_, item)| &item.name);
        let names =
            functions.chain(constants).chain(module.types.iter().map(|(_, item)| &item.name));
        assert!(names.flatten().all(|name| name.starts_with("frostline_")));
        assert!(module.global_variables.is_empty() && module.entry_points.is_empty());
    }

    #[test]
    fn shader_season_has_the_offsets_that_naga_gives() {
        let rust = offsets_of!(ShaderSeason: phase, winter, warming, snow_threshold, private_tilt_at_top, private_tilt_per_row, private_unused);
        assert_eq!(offsets(&validate(WGSL).0, "frostline_Season"), rust);
    }

    #[test]
    fn the_library_translates_in_every_stage() {
        let uses = "
            @group(0) @binding(0) var climate: texture_2d<f32>;
            @group(0) @binding(1) var<uniform> season: frostline_Season;
            @group(0) @binding(2) var ground: texture_2d_array<f32>;
            @group(0) @binding(3) var sky: texture_2d<u32>;
            fn weather(at: vec2<f32>) -> vec3<f32> {
                let now = frostline_conditions_at_cell(climate, ground, sky, vec2<i32>(at));
                let ice = frostline_ice_cover(frostline_conditions_smooth_hex(climate, ground, sky, at, 1.0), at);
                let light = frostline_cloud_shadow(frostline_conditions_smooth_square(climate, ground, sky, at, 1.0));
                let plants = frostline_leaf_colour(now, frostline_grass_colour(now, vec3(frostline_leaf_cover(now), frostline_blossom_cover(now), frostline_lushness(sky, now))));
                let water = frostline_water_colour(frostline_water(sky, now, frostline_puddle_cover(now, at)), plants);
                return water + frostline_wet_ground(now, vec3(ice, frostline_rain(now, at, light), frostline_snowfall(now, at, 1.0)));
            }
            fn everything(at: vec2<f32>) -> vec4<f32> {
                let here = frostline_smooth_hex(climate, at + frostline_square_center(vec2(1), 1.0), 1.0);
                let snow = frostline_snow_cover(frostline_smooth_square(climate, at, 1.0), 1.0, at);
                let ice = frostline_ice(frostline_at_hex(climate, at, 1.0), at.x);
                let blossom = frostline_blossom(frostline_at_square(climate, at, 1.0), season);
                let falls = frostline_falls_as_snow(frostline_at_index(climate, u32(at.x)), season);
                return vec4(frostline_foliage(here, season, vec3(snow, ice, blossom) + weather(at)), f32(falls));
            }
            @vertex fn corner(@location(0) at: vec2<f32>) -> @builtin(position) vec4<f32> { return everything(at); }
            @fragment fn paint(@location(0) at: vec2<f32>) -> @location(0) vec4<f32> { return everything(at); }
            @compute @workgroup_size(1) fn work() { _ = everything(vec2(0.0)); }";
        translate_everywhere(&[WGSL, uses].concat());
    }
}
