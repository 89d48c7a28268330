//! SRTM tiles: one degree square, in big-endian metres, placed by their name.

use super::archive::{is_archive, unpack};
use super::raw::size_of_file;
use crate::base::error::Result;
use crate::base::size::Size;
use crate::import::gis::{Transform, degrees};
use crate::import::raster::Raster;
use crate::import::{ImportOptions, Units};

/// Beyond 50° from the equator, some sets keep only every second column.
const NARROW: [[u32; 2]; 2] = [[1801, 3601], [601, 1201]];

fn size_of_tile(len: u64, options: &ImportOptions) -> Result<Size> {
    let narrow = NARROW.into_iter().find(|[width, height]| u64::from(2 * width * height) == len);
    size_of_file(len, 2, options.size.or(narrow))
}

/// `name` is in lower case.
pub fn read(bytes: &[u8], name: &str, options: &ImportOptions) -> Result<Raster> {
    if is_archive(bytes) {
        let (name, tile) = unpack(bytes, name, |len| size_of_tile(len, options).map(drop))?;
        return read_plain(&tile, &name, options);
    }
    read_plain(bytes, name, options)
}

fn read_plain(bytes: &[u8], name: &str, options: &ImportOptions) -> Result<Raster> {
    let size = size_of_tile(bytes.len() as u64, options)?;
    let metres = bytes.as_chunks().0.iter().map(|&pair| i16::from_be_bytes(pair).into());
    let mut raster = Raster::new(size, Units::Metres)?.with_samples(metres);
    raster.void(&[i16::MIN.into()]);
    // The outer cells straddle the degree's edge, and the next tile has them too. That half cell matters
    // only where tiles must meet.
    let overhang = if options.tile_origin.is_some() { 0.5 } else { 0.0 };
    let [width, height] = [size.width, size.height].map(f64::from);
    let step = |cells: f64| 1.0 / (cells - 2.0 * overhang);
    raster.metadata.projection = degrees();
    raster.metadata.transform = corner(name).map(|point| Transform {
        cell: [overhang, height - overhang],
        point,
        per_col: [step(width), 0.0],
        per_row: [0.0, -step(height)],
    });
    Ok(raster)
}

/// A tile is named for its south-west corner, as in N42E001. This gives that in degrees east and north.
fn corner(name: &str) -> Option<[f64; 2]> {
    let degrees = |word: &[u8], sides: [u8; 2]| {
        let sign = [1.0, -1.0][sides.iter().position(|&side| side == word[0])?];
        let add =
            |sum: f64, &digit: &u8| Some(10.0 * sum + f64::from(char::from(digit).to_digit(10)?));
        Some(sign * word[1..].iter().try_fold(0.0, add)?)
    };
    name.as_bytes()
        .windows(7)
        .find_map(|word| Some([degrees(&word[3..], *b"ew")?, degrees(&word[..3], *b"ns")?]))
}
