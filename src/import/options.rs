//! What a caller says about a terrain file, and what a file turns out to be.

use std::fmt;

use crate::base::options::options;

options! {
    /// What a terrain file cannot say for itself.
    ///
    /// ```
    /// use frostline::{HeightEncoding, ImportOptions};
    ///
    /// let tile = ImportOptions::default().with_encoding(Some(HeightEncoding::Terrarium));
    /// assert!(!tile.flip_rows);
    /// ```
    pub struct ImportOptions {
        /// How a colour picture holds heights. Default none: the picture must be gray.
        encoding, with_encoding: Option<HeightEncoding> = None;
        /// The width and height of a headerless file. Default: square.
        size, with_size: Option<[u32; 2]> = None;
        /// The byte order of a raw file. Default: the one that gives smoother terrain.
        byte_order, with_byte_order: Option<ByteOrder> = None;
        /// Whether the file stores its bottom row first, as Unity's do. Default false.
        flip_rows, with_flip_rows: bool = false;
        /// The height, in the file's units, that becomes level 0. Default 0, or for a unitless file
        /// its lowest sample.
        sea_level, with_sea_level: Option<f64> = None;
        /// The height of one level, in the file's units. Default 550 m, or for a unitless file what
        /// puts its highest sample at `elevation_max`.
        level_height, with_level_height: Option<f64> = None;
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

/// A kind of terrain file. Its `Display` is a short lower-case name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TerrainFormat {
    /// PNG.
    Png,
    /// Headerless samples: `.raw`, `.r16` or `.r32`.
    Raw,
    /// An SRTM tile.
    Hgt,
    /// An ESRI ASCII grid.
    Asc,
    /// TIFF or GeoTIFF.
    Tiff,
    /// hex-world's binary map.
    Hxmp,
    /// hex-world's JSON map.
    HexmapJson,
}

impl fmt::Display for TerrainFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["png", "raw", "hgt", "asc", "tiff", "hxmp", "hexmap-json"][*self as usize])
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
}

impl fmt::Display for Units {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["unitless", "metres", "feet", "levels"][*self as usize])
    }
}
