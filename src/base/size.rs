//! The size of a map, and allocation that fails without aborting.

use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_CELLS, MAX_SIDE};

/// A width and height within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub fn new(width: u32, height: u32) -> Result<Self> {
        let sides = 1..=MAX_SIDE;
        let cells = u64::from(width) * u64::from(height);
        if sides.contains(&width) && sides.contains(&height) && cells <= u64::from(MAX_CELLS) {
            Ok(Self { width, height })
        } else {
            Err(Error::InvalidSize { width, height })
        }
    }

    pub fn cells(self) -> usize {
        (self.width as usize).saturating_mul(self.height as usize)
    }

    /// The row-major index of a cell, if it is on the map.
    pub fn index(self, col: i32, row: i32) -> Option<usize> {
        let (col, row) = (u32::try_from(col).ok()?, u32::try_from(row).ok()?);
        (col < self.width && row < self.height)
            .then(|| row as usize * self.width as usize + col as usize)
    }

    /// Checks that data made for a map of size `found` fits this one.
    pub fn check_same(self, found: [u32; 2]) -> Result<()> {
        let expected = [self.width, self.height];
        if found == expected { Ok(()) } else { Err(Error::SizeMismatch { found, expected }) }
    }

    /// Checks that a list has one value for each cell.
    pub fn check_len(self, name: &'static str, found: usize) -> Result<()> {
        let expected = self.cells();
        if found == expected { Ok(()) } else { Err(Error::WrongLength { name, found, expected }) }
    }

    /// Checks that `values` holds one finite number for each cell.
    pub fn check_field(self, name: &'static str, values: &[f32]) -> Result<()> {
        self.check_len(name, values.len())?;
        match values.iter().position(|value| !value.is_finite()) {
            None => Ok(()),
            Some(index) => Err(Error::NotFinite {
                name,
                col: (index % self.width as usize) as u32,
                row: (index / self.width as usize) as u32,
            }),
        }
    }
}

/// `len` zeroes, or an error where `vec!` would abort.
pub fn zeroed<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len)
        .map_err(|()| Error::OutOfMemory { bytes: len as u64 * size_of::<T>() as u64 })
}
