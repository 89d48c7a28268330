//! Every cell's [`Lie`], in bands of rows. A device keeps a copy of each band, and is sent it again only once it has changed.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::base::error::Result;
use crate::base::size::{Size, zeroed};
use crate::model::simulation::ground::Lie;

/// A band has as many whole rows as fit in this many cells, rounded down to a power of two. A job stays within one, and
/// terraforming copies one.
const BAND_CELLS: usize = 1 << 19;

/// Any device's textures may be this tall.
const MOST_ROWS: usize = 2048;

/// A clone is a snapshot.
#[derive(Clone, Default)]
pub struct Lies {
    /// The words in a row, each of which holds two cells.
    pub pitch: usize,
    pub band_rows: usize,
    bands: Arc<Vec<Arc<[u32]>>>,
}

impl Lies {
    pub fn zeroed(size: Size) -> Result<Self> {
        let (pitch, height) = (size.width.div_ceil(2) as usize, size.height as usize);
        let band_rows = MOST_ROWS.min(1 << (BAND_CELLS / size.width as usize).ilog2());
        let band = |top: usize| zeroed::<u32>(pitch * band_rows.min(height - top)).map(Arc::from);
        let bands = (0..height).step_by(band_rows).map(band).collect::<Result<_>>()?;
        Ok(Self { pitch, band_rows, bands: Arc::new(bands) })
    }

    /// The one that holds a row.
    #[inline]
    pub fn band(&self, row: usize) -> &Arc<[u32]> {
        &self.bands[row >> self.band_rows.trailing_zeros()]
    }

    /// It may have a cell to spare at its end.
    #[inline]
    pub fn row(&self, row: usize) -> &[u16] {
        let first = (row & (self.band_rows - 1)) * self.pitch;
        bytemuck::cast_slice(&self.band(row)[first..][..self.pitch])
    }

    pub fn at(&self, col: usize, row: usize) -> Lie {
        Lie::unpack(self.row(row)[col].into())
    }

    pub fn rows_mut(&mut self, rows: Range<usize>) -> impl Iterator<Item = &mut [u16]> {
        let (pitch, band_rows) = (self.pitch, self.band_rows);
        let bands = rows.start / band_rows..rows.end.div_ceil(band_rows);
        let all = Arc::make_mut(&mut self.bands)[bands].iter_mut();
        let all = all.flat_map(move |band| Arc::make_mut(band).chunks_exact_mut(pitch));
        all.skip(rows.start % band_rows).take(rows.len()).map(bytemuck::cast_slice_mut)
    }

    pub fn bytes(&self) -> usize {
        self.bands.iter().map(|band| size_of_val(&**band)).sum()
    }
}

impl fmt::Debug for Lies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lies").finish_non_exhaustive()
    }
}
