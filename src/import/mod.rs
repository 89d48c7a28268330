//! Reading the terrain files that people have.
//!
//! A reader in `formats` gives a raster: the samples, and what the file says of them. `gis` adds what
//! the files beside it say, and works out units and place. `Terrain` turns the result into a map.

mod assumptions;
mod files;
mod formats;
mod gis;
mod heights;
mod levels;
mod options;
mod place;
mod raster;
mod sniff;
mod terrain;
mod voids;
mod water;

pub use options::{ByteOrder, HeightEncoding, ImportOptions, SampleType, TerrainFormat, Units};
pub use terrain::Terrain;
#[cfg(feature = "internal-tools")]
pub use {assumptions::REAL_PLACE_JITTER, files::companions};
