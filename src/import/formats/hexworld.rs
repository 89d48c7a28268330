//! hex-world's maps. Of a cell's four bytes, the second is its level.

use crate::base::bytes::Reader;
use crate::base::error::{Error, Result};
use crate::base::size::Size;
use crate::blob::text;
use crate::import::Units;
use crate::import::raster::{Raster, bad, cut_short};

const NEWEST: u8 = 3;

fn raster(size: Size, cells: &[u8]) -> Result<Raster> {
    let levels = cells.as_chunks::<4>().0.iter().map(|cell| f32::from(cell[1] as i8));
    Ok(Raster::new(size, Units::Levels)?.with_samples(levels))
}

pub fn read_binary(bytes: &[u8]) -> Result<Raster> {
    let (mut reader, version) = Reader::open(bytes, "HXMP", NEWEST)?;
    let size = Size::new(reader.get()?, reader.get()?)?;
    let layers: u8 = reader.get()?;
    // Only the cells matter to the climate. What follows them is read to catch a file that is cut short.
    let mut body = || {
        let cells = reader.bytes(4 * size.cells())?;
        reader.bytes(
            (1 + usize::from(layers) + usize::from(version >= 2)).saturating_mul(size.cells()),
        )?;
        let json: u32 = if version >= 3 { reader.get()? } else { 0 };
        reader.bytes(json as usize).map(|_| cells)
    };
    raster(size, body().map_err(|_: Error| cut_short(size))?)
}

pub fn read_json(bytes: &[u8]) -> Result<Raster> {
    #[derive(serde::Deserialize)]
    struct Map {
        version: u8,
        width: u32,
        height: u32,
        cells: String,
    }
    let map: Map = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0).map_err(|error| {
        match error.is_eof() {
            true => bad("the JSON is cut short"),
            false => bad(format_args!("this JSON is not a hex-world map: {error}")),
        }
    })?;
    if map.version > NEWEST {
        return Err(Error::NewerVersion { found: map.version, newest: NEWEST });
    }
    let (size, cells) = (Size::new(map.width, map.height)?, text::decode(&map.cells)?);
    match cells.len().cmp(&(4 * size.cells())) {
        std::cmp::Ordering::Less => Err(cut_short(size)),
        std::cmp::Ordering::Equal => raster(size, &cells),
        std::cmp::Ordering::Greater => Err(Error::TooLong),
    }
}
