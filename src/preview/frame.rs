//! The preview's shader, and the Rust side of its uniform.

use super::PreviewView;
use crate::base::error::Result;
use crate::map::{HeightMap, Layout, METRES_A_LEVEL};
use crate::material::{ShaderSeason, WGSL};

/// The most colours that a legend may have.
const STOPS: usize = 8;

pub fn source(is_simulated: bool) -> String {
    let model = match is_simulated {
        true => include_str!("../../shaders/preview_simulation.wgsl"),
        false => include_str!("../../shaders/preview_classic.wgsl"),
    };
    [WGSL, include_str!("../../shaders/preview.wgsl"), model].concat()
}

/// `Frame` in `preview.wgsl`, which describes the fields.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Frame {
    corner: [f32; 2],
    units_per_pixel: f32,
    relief: f32,
    season: ShaderSeason,
    hex: u32,
    show: u32,
    deepest: f32,
    highest: f32,
    seam: u32,
    padding: [u32; 3],
    legend: [[f32; 4]; STOPS],
}

impl Frame {
    /// Scales the shading to the terrain, so that plains and alps both show their shape.
    pub fn suited_to(map: &HeightMap) -> Self {
        let (levels, level) =
            (map.levels(), (METRES_A_LEVEL / map.unit_metres(METRES_A_LEVEL)) as f32);
        let pairs = [1, map.width() as usize]
            .into_iter()
            .flat_map(|apart| levels.iter().zip(&levels[apart..]));
        let steps = pairs.filter(|(a, b)| a.min(**b) >= 0.0).map(|(a, b)| f64::from(a - b).abs());
        let [sum, count, sloping] = steps.fold([0.0; 3], |[sum, count, sloping], step| {
            [sum + step, count + 1.0, sloping + f64::from(step > 0.0)]
        });
        // Without a limit on the flat ground that counts, one hill on a plain would be drawn as a cliff.
        let count = count.min(3.0 * sloping);
        Self {
            relief: (0.3 * count / f64::max(sum, 1e-9)).min(1e4) as f32,
            deepest: levels.iter().copied().fold(-1e-3, f32::min),
            highest: levels.iter().copied().fold(4.0 * level, f32::max),
            seam: map.placement.has_seam().into(),
            ..Self::default()
        }
    }

    /// Adds one picture's camera and season to the terrain's shading.
    pub fn showing(self, view: &PreviewView, season: ShaderSeason) -> Result<Self> {
        let (corner, units_per_pixel) = view.in_cell_units()?;
        let show = view.layer as u32;
        let hex = matches!(view.layout, Layout::Hex { .. }).into();
        let mut legend = [[0.0; 4]; STOPS];
        for (at, &(value, colour)) in view.layer.legend().iter().enumerate() {
            let [red, green, blue] = colour.map(|byte| libm::powf(f32::from(byte) / 255.0, 2.2));
            legend[at..].fill([red, green, blue, value]);
        }
        Ok(Self { corner: corner.into(), units_per_pixel, season, hex, show, legend, ..self })
    }
}

#[cfg(test)]
#[test]
fn the_shader_translates_and_agrees_on_the_frame() {
    use crate::shader_checks::{offsets, offsets_of, translate_everywhere, validate};
    translate_everywhere(&source(false));
    translate_everywhere(&source(true));
    let rust = offsets_of!(Frame: corner, units_per_pixel, relief, season, hex, show, deepest, highest, seam, legend);
    assert_eq!(offsets(&validate(&source(false)).0, "Frame"), rust);
}
