//! From a picture's colours to heights.

use crate::base::error::Result;
use crate::import::raster::{Raster, bad};
use crate::import::{HeightEncoding, Units};

/// How far from gray, or from a single channel, a picture may stray, as a share of its brightest value.
/// Dithering and lossy compression stay well within it.
const STRAY: f64 = 1.0 / 16.0;

/// Takes a cell's index, and its red, green and blue. NaN marks a void.
pub type Sink<'a> = &'a mut dyn FnMut(usize, [f64; 3]);

pub const VOID: [f64; 3] = [f64::NAN; 3];

/// Refuses a height encoding for a picture that is not 8-bit colour.
pub fn check_depth(encoding: Option<HeightEncoding>, is_8_bit_colour: bool) -> Result<()> {
    match encoding {
        Some(_) if !is_8_bit_colour => {
            Err(bad("ImportOptions::encoding is for 8-bit colour pictures, and this is not one"))
        }
        _ => Ok(()),
    }
}

/// Sets every sample from a picture. `scan` hands each pixel to its sink, and may be called twice.
pub fn fill(
    raster: &mut Raster,
    encoding: Option<HeightEncoding>,
    mut scan: impl FnMut(Sink<'_>) -> Result<()>,
) -> Result<()> {
    let samples = &mut raster.samples;
    if let Some(encoding) = encoding {
        (raster.units, raster.metadata.height_metres) = (Units::Metres, Some(1.0));
        return scan(&mut |at, colour| samples[at] = decode(colour, encoding) as f32);
    }

    // Each channel's largest value, and the widest gap between the channels of one pixel.
    let (mut peaks, mut spread) = ([0.0f64; 3], 0.0f64);
    scan(&mut |at, [r, g, b]| {
        peaks = [peaks[0].max(r.abs()), peaks[1].max(g.abs()), peaks[2].max(b.abs())];
        spread = spread.max((r - g).abs()).max((g - b).abs()).max((b - r).abs());
        samples[at] = r.min(g).max(r.max(g).min(b)) as f32;
    })?;
    if spread == 0.0 {
        return Ok(());
    }
    let peak = peaks.into_iter().fold(0.0, f64::max);
    let lit: Vec<usize> = (0..3).filter(|&channel| peaks[channel] > STRAY * peak).collect();
    // However dark a picture of integers is, rounding can part its channels by one.
    let rounding = f64::from(raster.ceiling.is_some());
    if let [only] = lit[..] {
        let name = ["red", "green", "blue"][only];
        raster.notes.push(format!("the {name} channel holds the heights, as the others are dark"));
        scan(&mut |at, colour| samples[at] = colour[only] as f32)
    } else if spread <= rounding.max(STRAY * peak) {
        raster.notes.push("the picture is gray, though its channels differ a little".to_owned());
        Ok(())
    } else {
        Err(bad("this is a colour picture; if it encodes heights, set ImportOptions::encoding to \
             HeightEncoding::Terrarium or HeightEncoding::TerrainRgb, and otherwise save it as gray"))
    }
}

fn decode([r, g, b]: [f64; 3], encoding: HeightEncoding) -> f64 {
    match encoding {
        HeightEncoding::Terrarium => r * 256.0 + g + b / 256.0 - 32_768.0,
        HeightEncoding::TerrainRgb => (r * 65_536.0 + g * 256.0 + b - 100_000.0) / 10.0,
    }
}
