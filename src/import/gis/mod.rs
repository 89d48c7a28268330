//! What GIS tools record about a raster: its units, and its place on the globe.

mod crs;
mod gdal;
mod prj;
mod transform;
mod units;

pub use crs::{degrees, degrees_on, from_epsg, projection, utm};
pub use gdal::read_xml;
pub use prj::{read_projection, read_world_file};
pub use transform::Transform;
pub use units::{FOOT, is_foot, unit_of_code, vertical_system};

use proj4rs::Proj;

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
