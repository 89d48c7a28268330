//! From a raster's samples to heights.

use super::gis::{FOOT, HIGHEST_METRES, Metadata, is_foot};
use super::raster::Raster;
use super::{ImportOptions, Units};

/// Makes the samples into heights, as the raster's metadata says. Returns the length of their unit.
pub fn to_heights(raster: &mut Raster, options: &ImportOptions) -> Option<f64> {
    let Metadata { grid_metres, height_metres, is_depth, scale, offset, nodata, .. } =
        raster.metadata;
    raster.void(nodata.map(|void| void as f32).as_slice());
    let (scale, offset) = (scale.unwrap_or(1.0), offset.unwrap_or(0.0));
    let is_depth = options.metres_per_unit.map_or(is_depth == Some(true), |unit| unit < 0.0);
    if (scale, offset, is_depth) != (1.0, 0.0, false) {
        raster.ceiling = None;
        for sample in &mut raster.samples {
            let value = (f64::from(*sample) * scale + offset) as f32;
            // Unlike a minus sign, this leaves 0 without one.
            *sample = if is_depth { 0.0 - value } else { value };
        }
    }
    if is_depth && options.metres_per_unit.is_none() {
        let note =
            "the samples are depths, so their sign is turned; see ImportOptions::metres_per_unit";
        raster.notes.push(note.to_owned());
    }

    // A picture that was stretched to fill its range often keeps the metadata of the file that it was made from.
    let is_stretched = |unit: &f64| {
        let limit = raster.ceiling.unwrap_or(f64::MAX).min(HIGHEST_METRES / unit);
        raster.units == Units::Unitless
            && raster.samples.iter().any(|&sample| f64::from(sample) >= limit)
    };
    let mut unit =
        options.metres_per_unit.map(f64::abs).or(height_metres.filter(|unit| !is_stretched(unit)));
    if unit.is_none() && raster.units == Units::Metres {
        let grid_is_in_feet = grid_metres.is_some_and(is_foot);
        if grid_is_in_feet {
            let note = "heights are in feet, as the grid is; see ImportOptions::metres_per_unit";
            raster.notes.push(note.to_owned());
        }
        unit = Some(if grid_is_in_feet { FOOT } else { 1.0 });
    }
    raster.units = match unit? {
        1.0 => Units::Metres,
        unit if is_foot(unit) => Units::Feet,
        _ => Units::Other,
    };
    unit.map(|unit| if raster.units == Units::Feet { FOOT } else { unit })
}
