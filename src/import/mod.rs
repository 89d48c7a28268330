//! Reading the terrain files that people have.

mod ascii;
mod fill;
mod gdal;
mod geotiff;
mod hexworld;
mod lzw;
mod options;
mod pixels;
mod png;
mod raster;
mod raw;
mod sniff;
mod terrain;
mod tiff;

pub use options::{ByteOrder, HeightEncoding, ImportOptions, TerrainFormat, Units};
pub use terrain::Terrain;
