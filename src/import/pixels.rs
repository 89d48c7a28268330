//! From a picture's pixels to heights, for PNG and TIFF.

use super::raster::bad;
use super::{HeightEncoding, Units};
use crate::base::error::Result;

pub fn units(encoding: Option<HeightEncoding>) -> Units {
    encoding.map_or(Units::Unitless, |_| Units::Metres)
}

/// Refuses a height encoding for a picture that is not 8-bit colour.
pub fn check_depth(encoding: Option<HeightEncoding>, is_8_bit_colour: bool) -> Result<()> {
    match encoding {
        Some(_) if !is_8_bit_colour => {
            Err(bad("ImportOptions::encoding is for 8-bit colour pictures, and this is not one"))
        }
        _ => Ok(()),
    }
}

pub fn height_of([r, g, b]: [f64; 3], encoding: Option<HeightEncoding>) -> Result<f64> {
    match encoding {
        Some(HeightEncoding::Terrarium) => Ok(r * 256.0 + g + b / 256.0 - 32_768.0),
        Some(HeightEncoding::TerrainRgb) => Ok((r * 65_536.0 + g * 256.0 + b - 100_000.0) / 10.0),
        None if r.total_cmp(&g).is_eq() && r.total_cmp(&b).is_eq() => Ok(r),
        None => Err(bad(
            "this is a colour picture; if it encodes heights, set ImportOptions::encoding to \
             HeightEncoding::Terrarium or HeightEncoding::TerrainRgb, and otherwise save it as gray",
        )),
    }
}
