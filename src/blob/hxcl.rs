//! `HXCL`: a header, then runs of cells with the same snow and effective temperature.

use crate::base::bytes::{Reader, Stored};
use crate::base::cell::{Cell, EFFECTIVE, SNOW};
use crate::base::error::{Error, Result};
use crate::base::size::{Size, zeroed};

const MAGIC: &str = "HXCL";
const VERSION: u8 = 1;

pub fn write(cells: &[Cell], size: Size) -> Vec<u8> {
    let mut blob = [MAGIC.as_bytes(), &[VERSION]].concat();
    [size.width, size.height].write(&mut blob);
    for run in cells.chunk_by(|a, b| a[SNOW..] == b[SNOW..]) {
        let [a, b, c, d] = (run.len() as u32).to_le_bytes();
        blob.extend([a, b, c, d, run[0][SNOW], run[0][EFFECTIVE]]);
    }
    blob
}

/// Two bytes for each cell of a map of `size`.
pub fn read(blob: &[u8], size: Size) -> Result<Vec<u8>> {
    let (mut reader, _) = Reader::open(blob, MAGIC, VERSION)?;
    size.check_same(reader.get()?)?;
    let mut pairs: Vec<[u8; 2]> = zeroed(size.cells())?;
    let mut rest = pairs.as_mut_slice();
    while !rest.is_empty() {
        let (count, pair): (u32, [u8; 2]) = (reader.get()?, reader.get()?);
        rest.split_off_mut(..count as usize).ok_or(Error::TooLong)?.fill(pair);
    }
    reader.finish()?;
    Ok(pairs.into_flattened())
}
