//! One reader for each format.

mod archive;
mod ascii;
mod exr;
mod hexworld;
mod hgt;
mod picture;
mod pixels;
mod planes;
mod raw;
mod tiff;

pub use archive::is_archive;
pub use tiff::apply_mask;

use super::raster::{Guesses, Raster};
use super::{ImportOptions, TerrainFormat};
use crate::base::error::Result;

/// `name` is in lower case.
pub fn read(
    format: TerrainFormat,
    bytes: &[u8],
    name: &str,
    options: &ImportOptions,
    guesses: Guesses,
) -> Result<Raster> {
    use TerrainFormat::*;
    match format {
        Png | Bmp | Tga | Pnm | Jpeg | WebP => picture::read(format, bytes, options),
        Exr => exr::read(bytes),
        Raw => raw::read(bytes, name, options, guesses),
        Hgt => hgt::read(bytes, name, options),
        Asc => ascii::read(bytes),
        Tiff => tiff::read(bytes, options, guesses),
        Hxmp => hexworld::read_binary(bytes),
        HexmapJson => hexworld::read_json(bytes),
    }
}
