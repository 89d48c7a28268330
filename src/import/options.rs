//! What a caller says about a terrain file, and what a file turns out to be.

use std::fmt;

use super::raster::bad;
use crate::base::error::Result;
use crate::base::options::{FINITE, check, options};
use crate::model::simulation::CELL_METRES;

options! {
    /// What a terrain file cannot say for itself.
    ///
    /// ```
    /// use frostline::{HeightEncoding, ImportOptions};
    ///
    /// let tile = ImportOptions::default().with_encoding(Some(HeightEncoding::Terrarium));
    /// assert!(!tile.flip_rows);
    /// ```
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(default, rename_all = "camelCase"))]
    pub struct ImportOptions {
        /// How a colour picture holds heights. Default none: the picture must be gray.
        encoding, with_encoding: Option<HeightEncoding> = None;
        /// The width and height of a headerless file. Default: square.
        size, with_size: Option<[u32; 2]> = None;
        /// The byte order of a raw file. Default: the one that gives smoother terrain.
        byte_order, with_byte_order: Option<ByteOrder> = None;
        /// What a raw file's samples are. Default: what its name, its length and its bytes suggest.
        sample_type, with_sample_type: Option<SampleType> = None;
        /// Whether the file stores its bottom row first, as Unity's do. Default false.
        flip_rows, with_flip_rows: bool = false;
        /// The height, in the file's units, that becomes level 0. Default 0, or for a unitless file
        /// its lowest sample. If it is given, only what lies below it is water: no flat floor or void is
        /// taken for sea.
        sea_level, with_sea_level: Option<f64> = None;
        /// The height of one level, in the file's units. Default 550 m, or for a unitless file what
        /// puts its highest sample at `elevation_max`.
        level_height, with_level_height: Option<f64> = None;
        /// The length of the file's unit, in place of whatever the file says: 0.3048 for feet. It is
        /// negative if the samples are depths. Default: the file's, if it has one.
        metres_per_unit, with_metres_per_unit: Option<f64> = None;
        /// The side of a cell, from 0.01 to 10⁶. Default: the file's, if it has one.
        cell_metres, with_cell_metres: Option<f64> = None;
        /// Whether cells with no data are sea. Default false: those around an island are, and the rest are like
        /// their surroundings.
        voids_as_sea, with_voids_as_sea: bool = false;
        /// The column and row of the file's first cell, if it is one tile of a larger world. It needs
        /// `world_size`. A unitless tile is scaled by all that its samples could be, and not by what they
        /// are, so that it meets its neighbours. Default none.
        tile_origin, with_tile_origin: Option<[u32; 2]> = None;
        /// The width and height of the world that a tile lies in. It needs `tile_origin`. Default none.
        world_size, with_world_size: Option<[u32; 2]> = None;
    }
}

impl ImportOptions {
    /// Checks what can be checked before the file is read.
    pub(crate) fn validate(&self) -> Result<()> {
        for (name, value, range) in [
            ("sea_level", self.sea_level, FINITE),
            ("level_height", self.level_height, 1e-9..=f64::MAX),
            ("the size of metres_per_unit", self.metres_per_unit.map(f64::abs), 1e-9..=1e9),
            ("cell_metres", self.cell_metres, CELL_METRES),
        ] {
            value.map_or(Ok(()), |value| check(name, value, range))?;
        }
        if self.tile_origin.is_some() != self.world_size.is_some() {
            return Err(bad(
                "a tile needs both ImportOptions::tile_origin and ImportOptions::world_size",
            ));
        }
        Ok(())
    }

    /// Refuses an option that would be ignored.
    pub(super) fn check_applies(&self, format: TerrainFormat) -> Result<()> {
        use TerrainFormat::*;
        let is_picture = matches!(format, Png | Tiff | Bmp | Tga | Pnm | Jpeg | WebP);
        for (field, given, applies) in [
            ("encoding", self.encoding.is_some(), is_picture),
            ("size", self.size.is_some(), matches!(format, Raw | Hgt)),
            ("byte_order", self.byte_order.is_some(), format == Raw),
            ("sample_type", self.sample_type.is_some(), format == Raw),
        ] {
            if given && !applies {
                return Err(bad(format_args!(
                    "ImportOptions::{field} does not apply to {format} files"
                )));
            }
        }
        Ok(())
    }
}

/// How a colour picture holds heights in metres.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
#[non_exhaustive]
pub enum HeightEncoding {
    /// Mapzen's: `R * 256 + G + B / 256 - 32768`.
    Terrarium,
    /// Mapbox's: `(R * 65536 + G * 256 + B) / 10 - 10000`.
    #[cfg_attr(feature = "serde", serde(alias = "terrain-rgb", alias = "terrainrgb"))]
    TerrainRgb,
}

/// The order of the bytes in a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
pub enum ByteOrder {
    /// Least significant first; Unity calls it "Windows".
    Little,
    /// Most significant first; Unity calls it "Mac".
    Big,
}

/// What one sample of a raw file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
#[non_exhaustive]
pub enum SampleType {
    /// One byte.
    U8,
    /// Two bytes, from 0 to 65,535.
    U16,
    /// Two bytes, from -32,768 to 32,767. The sea is at 0.
    I16,
    /// A float of four bytes.
    F32,
    /// A gray, as three bytes.
    Rgb8,
    /// A gray, as three bytes and a fourth that is ignored.
    Rgba8,
}

/// A kind of terrain file. Its `Display` is a short lower-case name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TerrainFormat {
    /// PNG.
    Png,
    /// Headerless samples: `.raw`, `.r8`, `.r16` or `.r32`.
    Raw,
    /// An SRTM tile, also as `.hgt.zip` or `.hgt.gz`.
    Hgt,
    /// An ESRI ASCII grid.
    Asc,
    /// TIFF or GeoTIFF.
    Tiff,
    /// hex-world's binary map.
    Hxmp,
    /// hex-world's JSON map.
    HexmapJson,
    /// OpenEXR.
    Exr,
    /// A Windows bitmap.
    Bmp,
    /// Truevision's TGA.
    Tga,
    /// PGM, or another of its family.
    Pnm,
    /// JPEG.
    Jpeg,
    /// WebP.
    WebP,
}

impl fmt::Display for TerrainFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HexmapJson => f.pad("hexmap-json"),
            other => f.pad(&format!("{other:?}").to_lowercase()),
        }
    }
}

/// What a file's samples measure. Its `Display` is the name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Units {
    /// Nothing in particular.
    Unitless,
    /// Metres above the sea.
    Metres,
    /// Feet above the sea.
    Feet,
    /// The model's own levels.
    Levels,
    /// Some other length above the sea, which [`metres_per_unit`](crate::Terrain::metres_per_unit) gives.
    Other,
}

impl fmt::Display for Units {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["unitless", "metres", "feet", "levels", "other"][*self as usize])
    }
}
