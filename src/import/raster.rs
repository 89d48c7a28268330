//! What every reader returns.

use std::fmt::Display;

use super::Units;
use crate::base::error::{Error, Result};
use crate::base::size::{Size, zeroed};

/// Samples row by row from the top, with NaN where there is no data.
#[derive(Clone)]
pub struct Raster {
    pub size: Size,
    pub samples: Vec<f32>,
    pub units: Units,
    /// Degrees north of the top and bottom edges.
    pub latitudes: Option<[f64; 2]>,
    /// What had to be assumed.
    pub notes: Vec<String>,
}

impl Raster {
    /// Allocates the samples. Check first that the file is long enough for `size`, so that a false
    /// header cannot take gigabytes.
    pub fn new(size: Size, units: Units) -> Result<Self> {
        Ok(Self { size, samples: zeroed(size.cells())?, units, latitudes: None, notes: Vec::new() })
    }

    pub fn with_samples(mut self, samples: impl Iterator<Item = f32>) -> Self {
        self.samples.iter_mut().zip(samples).for_each(|(slot, sample)| *slot = sample);
        self
    }

    /// Turns the customary nodata values into voids, for a file that does not name its own.
    pub fn void_the_usual_markers(&mut self) {
        let markers = self
            .samples
            .iter_mut()
            .filter(|sample| [-9999.0, -32_767.0, -32_768.0].contains(*sample));
        markers.for_each(|sample| *sample = f32::NAN);
    }

    pub fn flip_rows(&mut self) {
        self.samples.reverse();
        self.samples.chunks_mut(self.size.width as usize).for_each(<[f32]>::reverse);
    }

    /// Records the latitudes, unless they are off the globe. Whole-Earth grids often overhang a pole by
    /// half a cell, so up to a cell is clamped.
    pub fn set_latitudes(&mut self, top: f64, bottom: f64) {
        let limit = 90.001 + ((top - bottom) / f64::from(self.size.height)).abs().min(2.0);
        if top.abs() <= limit && bottom.abs() <= limit {
            self.latitudes = Some([top, bottom].map(|degrees| degrees.clamp(-90.0, 90.0)));
        }
    }
}

pub fn bad(reason: impl Display) -> Error {
    Error::BadTerrain { reason: reason.to_string() }
}

pub fn cut_short(size: Size) -> Error {
    bad(format_args!(
        "the file is cut short: its header says {}x{} cells, which it does not hold",
        size.width, size.height
    ))
}
