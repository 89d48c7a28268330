//! A plane after the first. Nobody needs it as one slice, so it is kept in bands of rows, and a write
//! copies only those bands that a snapshot still holds. That is why a capture never costs a later frame much.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::base::cell::Cell;
use crate::base::error::Result;
use crate::base::size::{Size, zeroed};

/// A band has as many whole rows as fit in this many cells, rounded down to a power of two.
const BAND_CELLS: usize = 1 << 16;

/// A clone is a snapshot.
#[derive(Clone)]
pub struct Layer {
    size: Size,
    band_rows: usize,
    bands: Arc<Vec<Arc<Vec<Cell>>>>,
    /// Bytes copied so far because something else held a band.
    pub copied_bytes: u64,
}

impl Layer {
    /// All zero, for a layer that is about to be filled.
    pub fn zeroed(size: Size) -> Result<Self> {
        let bands = band_lens(size).map(|len| zeroed(len).map(Arc::new));
        Ok(Self::of(size, bands.collect::<Result<_>>()?))
    }

    /// All zero, for a layer that may stay mostly so. Its bands share their memory until they are written.
    pub fn blank(size: Size) -> Self {
        let full = Arc::new(vec![[0; 4]; band_lens(size).next().unwrap_or(0)]);
        let band = |len| if len == full.len() { full.clone() } else { Arc::new(vec![[0; 4]; len]) };
        Self::of(size, band_lens(size).map(band).collect())
    }

    fn of(size: Size, bands: Vec<Arc<Vec<Cell>>>) -> Self {
        Self { size, band_rows: band_rows(size), bands: Arc::new(bands), copied_bytes: 0 }
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[Cell] {
        let (width, band) = (self.size.width as usize, row >> self.band_rows.trailing_zeros());
        &self.bands[band][(row & (self.band_rows - 1)) * width..][..width]
    }

    /// A cell by its row-major index.
    pub fn cell(&self, index: usize) -> Cell {
        let width = self.size.width as usize;
        self.row(index / width)[index % width]
    }

    /// Every cell in order, some whole rows at a time.
    pub fn bands(&self) -> impl Iterator<Item = &[Cell]> {
        self.bands.iter().map(|band| band.as_slice())
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [Cell] {
        self.rows_mut(row..row + 1).next().unwrap_or_default()
    }

    pub fn rows_mut(&mut self, rows: Range<usize>) -> impl Iterator<Item = &mut [Cell]> {
        let (width, band_rows) = (self.size.width as usize, self.band_rows);
        let copied = &mut self.copied_bytes;
        let bands = rows.start / band_rows..rows.end.div_ceil(band_rows);
        let all = Arc::make_mut(&mut self.bands)[bands].iter_mut().flat_map(move |band| {
            if Arc::strong_count(band) > 1 {
                *copied += size_of_val(band.as_slice()) as u64;
            }
            Arc::make_mut(band).chunks_exact_mut(width)
        });
        all.skip(rows.start % band_rows).take(rows.len())
    }

    pub fn bytes(&self) -> usize {
        size_of::<Cell>() * self.size.cells()
    }
}

fn band_rows(size: Size) -> usize {
    1 << (BAND_CELLS / size.width as usize).ilog2()
}

fn band_lens(size: Size) -> impl Iterator<Item = usize> {
    let (cells, full) = (size.cells(), band_rows(size) * size.width as usize);
    (0..cells).step_by(full).map(move |first| full.min(cells - first))
}

impl fmt::Debug for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layer").field("size", &self.size).finish_non_exhaustive()
    }
}

#[test]
fn a_write_copies_only_its_own_band_from_under_a_snapshot() -> Result<()> {
    let mut layer = Layer::zeroed(Size::new(1000, 200)?)?;
    let snapshot = layer.clone();
    layer.rows_mut(63..66).for_each(|row| row[7] = [1; 4]);
    let column = |layer: &Layer| [62, 63, 65, 66].map(|row| layer.cell(1000 * row + 7)[0]);
    assert_eq!((column(&layer), column(&snapshot)), ([0, 1, 1, 0], [0; 4]));
    assert_eq!(layer.copied_bytes, 2 * 64 * 4000);
    Ok(())
}
