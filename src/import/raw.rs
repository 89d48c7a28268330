//! Headerless files: engines' raw height maps, and SRTM tiles.

use super::raster::{Raster, bad};
use super::{ByteOrder, ImportOptions, Units};
use crate::base::error::Result;
use crate::base::size::Size;

/// The size of a file of samples `width` bytes long: as given, or square.
fn size_of_file(bytes: &[u8], width: usize, given: Option<[u32; 2]>) -> Result<Size> {
    let (len, bits) = (bytes.len(), 8 * width);
    let side = (len / width).isqrt() as u32;
    let [columns, rows] = given.unwrap_or([side; 2]);
    if u128::from(columns) * u128::from(rows) * width as u128 == len as u128 {
        return Size::new(columns, rows);
    }
    Err(bad(match given {
        Some(_) => format!(
            "{len} bytes are not {columns}x{rows} samples of {bits} bits; the file is cut short, or ImportOptions::size is wrong"
        ),
        None => format!(
            "{len} bytes are not a square of {bits}-bit samples; the file is cut short, needs ImportOptions::size, or holds floats and should be named .r32"
        ),
    }))
}

/// Whether the samples seem to be single bytes. Terrain is smooth, so in such a file neighbouring bytes
/// are the most alike; with wider samples, bytes 2 or 4 apart are. A file in which every byte comes
/// twice is 8-bit data widened to 16.
fn looks_8_bit(bytes: &[u8]) -> bool {
    let roughness = |apart: usize| {
        bytes.windows(5).map(|run| u64::from(run[0].abs_diff(run[apart]))).sum::<u64>()
    };
    roughness(1) < roughness(2).min(roughness(4)) && bytes.as_chunks().0.iter().any(|[a, b]| a != b)
}

/// `name` is in lower case.
pub fn read_raw(bytes: &[u8], name: &str, options: &ImportOptions) -> Result<Raster> {
    let fits = |width: usize| size_of_file(bytes, width, options.size);
    let width = match name.rsplit('.').next() {
        Some("r32") => 4,
        Some("raw") if fits(2).is_err() && fits(1).is_ok() && looks_8_bit(bytes) => 1,
        _ => 2,
    };
    let size = fits(width)?;
    let sample = |order: ByteOrder, at: usize| match (&bytes[at * width..][..width], order) {
        (&[a, b], ByteOrder::Little) | (&[b, a], ByteOrder::Big) => {
            u16::from_le_bytes([a, b]).into()
        }
        (&[a, b, c, d], ByteOrder::Little) | (&[d, c, b, a], ByteOrder::Big) => {
            f32::from_le_bytes([a, b, c, d])
        }
        (byte, _) => byte[0].into(),
    };
    let order = options.byte_order.unwrap_or_else(|| {
        let [little, big] = [ByteOrder::Little, ByteOrder::Big]
            .map(|order| strangeness(size, |at| sample(order, at)));
        if big < little { ByteOrder::Big } else { ByteOrder::Little }
    });

    let mut raster = Raster::new(size, Units::Unitless)?
        .with_samples((0..size.cells()).map(|at| sample(order, at)));
    raster.void_the_usual_markers();
    if options.size.is_none() {
        raster.notes.push(format!("a square of {}-bit samples, from the file's length", 8 * width));
    }
    if options.byte_order.is_none() && width > 1 {
        let end = if order == ByteOrder::Big { "big" } else { "little" };
        raster.notes.push(format!("{end}-endian byte order, from smoothness"));
    }
    Ok(raster)
}

/// Scores one byte order's reading of the samples, lower for more like terrain: first by the count of
/// absurd floats, and then by roughness.
fn strangeness(size: Size, sample: impl Fn(usize) -> f32) -> (usize, f64) {
    let plausible = |value: f32| value == 0.0 || (1e-12..1e12).contains(&value.abs());
    // NaN and the largest floats are common marks for voids, so they do not count against an order.
    let marks_void = |value: f32| value.is_nan() || value.abs() > 3.3e38;
    let (mut absurd, mut roughness) = (0, 0.0);
    for at in 0..size.cells() {
        let (here, width) = (sample(at), size.width as usize);
        absurd += usize::from(!plausible(here) && !marks_void(here));
        let before = [(at % width > 0).then(|| at - 1), at.checked_sub(width)];
        for other in before
            .into_iter()
            .flatten()
            .map(&sample)
            .filter(|&other| plausible(here) && plausible(other))
        {
            roughness += f64::from((here - other).abs());
        }
    }
    (absurd, roughness)
}

/// `name` is in lower case.
pub fn read_hgt(bytes: &[u8], name: &str, options: &ImportOptions) -> Result<Raster> {
    let sample = |&pair: &[u8; 2]| match i16::from_be_bytes(pair) {
        i16::MIN => f32::NAN,
        metres => metres.into(),
    };
    let mut raster = Raster::new(size_of_file(bytes, 2, options.size)?, Units::Metres)?
        .with_samples(bytes.as_chunks().0.iter().map(sample));
    // A tile is named for its south-west corner, as in N42E001.
    let corner = name.as_bytes().windows(7).find_map(|word| match *word {
        [
            side @ (b'n' | b's'),
            tens @ b'0'..=b'9',
            ones @ b'0'..=b'9',
            b'e' | b'w',
            b'0'..=b'9',
            b'0'..=b'9',
            b'0'..=b'9',
        ] => Some(
            f64::from((tens - b'0') * 10 + (ones - b'0')) * if side == b'n' { 1.0 } else { -1.0 },
        ),
        _ => None,
    });
    if let Some(bottom) = corner {
        raster.set_latitudes(bottom + 1.0, bottom);
    }
    Ok(raster)
}
