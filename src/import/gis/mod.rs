//! What GIS tools record about a raster: its units, and its place on the globe.

mod crs;
mod gdal;
mod place;
mod prj;
mod units;

pub use crs::{degrees, from_epsg, projection, utm};
pub use gdal::read_xml;
pub use place::{Place, Transform};
pub use prj::{read_projection, read_world_file};
pub use units::{FOOT, unit_of_code, vertical_system};

use proj4rs::Proj;

use super::raster::Raster;
use super::{ImportOptions, Units};

/// No mountain on the Earth is this high.
pub const HIGHEST_METRES: f64 = 9000.0;

/// What one source says. It may leave out anything.
#[derive(Clone, Default)]
pub struct Metadata {
    pub transform: Option<Transform>,
    /// What the transform's coordinates mean on the globe.
    pub projection: Option<Proj>,
    /// The length of the coordinates' unit, if they are known not to be degrees.
    pub grid_metres: Option<f64>,
    /// The length of the heights' unit.
    pub height_metres: Option<f64>,
    pub is_depth: Option<bool>,
    /// A height is `sample * scale + offset`.
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    /// The sample that marks a void.
    pub nodata: Option<f64>,
}

impl Metadata {
    /// This, with its gaps filled from `other`.
    pub fn or(self, other: Self) -> Self {
        let (projection, grid_metres) = match self.projection {
            Some(own) => (Some(own), self.grid_metres),
            None => (other.projection, self.grid_metres.or(other.grid_metres)),
        };
        Self {
            transform: self.transform.or(other.transform),
            projection,
            grid_metres,
            height_metres: self.height_metres.or(other.height_metres),
            is_depth: self.is_depth.or(other.is_depth),
            scale: self.scale.or(other.scale),
            offset: self.offset.or(other.offset),
            nodata: self.nodata.or(other.nodata),
        }
    }
}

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
        let grid_is_in_feet = grid_metres.is_some_and(units::is_foot);
        if grid_is_in_feet {
            let note = "heights are in feet, as the grid is; see ImportOptions::metres_per_unit";
            raster.notes.push(note.to_owned());
        }
        unit = Some(if grid_is_in_feet { FOOT } else { 1.0 });
    }
    raster.units = match unit? {
        1.0 => Units::Metres,
        unit if units::is_foot(unit) => Units::Feet,
        _ => Units::Other,
    };
    unit.map(|unit| if raster.units == Units::Feet { FOOT } else { unit })
}
