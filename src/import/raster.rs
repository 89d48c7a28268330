//! What every reader returns.

use std::fmt::Display;

use super::Units;
use super::gis::Metadata;
use crate::base::error::{Error, Result};
use crate::base::size::{Size, zeroed};

/// The customary marks for a void, in a file that does not name its own.
pub const USUAL_VOIDS: [f32; 3] = [-9999.0, -32_767.0, -32_768.0];

/// The most bytes that deflate packs into one.
pub const DEFLATE_RATIO: usize = 1032;

/// How to make a GIS file into one that can be read. The user's file name is left out, as a shell might act on it.
pub const CONVERT: &str =
    "convert it with: gdal_translate -of GTiff -ot Float32 -co COMPRESS=DEFLATE FILE heights.tif";

/// Which release's guesses to read a file with. The older are only for [opening its saves](crate::map::HeightMap::earlier).
#[derive(Clone, Copy, PartialEq)]
pub enum Guesses {
    Present,
    OfRelease02,
}

/// Samples row by row from the top, with NaN where there is no data.
#[derive(Clone)]
pub struct Raster {
    pub size: Size,
    pub samples: Vec<f32>,
    pub units: Units,
    /// The largest value that a sample can hold, if it is a small integer.
    pub ceiling: Option<f64>,
    /// Whether the file, though unitless, has its sea at 0.
    pub sea_is_at_zero: bool,
    /// Whether [`Guesses::OfRelease02`] would give other heights or another sea.
    pub was_read_otherwise: bool,
    pub metadata: Metadata,
    /// What had to be assumed.
    pub notes: Vec<String>,
}

impl Raster {
    /// Allocates the samples. Check first that the file is long enough for `size`, so that a false
    /// header cannot take gigabytes.
    pub fn new(size: Size, units: Units) -> Result<Self> {
        Ok(Self {
            size,
            samples: zeroed(size.cells())?,
            units,
            ceiling: None,
            sea_is_at_zero: false,
            was_read_otherwise: false,
            metadata: Metadata::default(),
            notes: Vec::new(),
        })
    }

    pub fn with_samples(mut self, samples: impl Iterator<Item = f32>) -> Self {
        self.samples.iter_mut().zip(samples).for_each(|(slot, sample)| *slot = sample);
        self
    }

    /// Turns the samples that equal one of `markers` into voids.
    pub fn void(&mut self, markers: &[f32]) {
        let marked = self.samples.iter_mut().filter(|sample| markers.contains(sample));
        marked.for_each(|sample| *sample = f32::NAN);
    }

    pub fn flip_rows(&mut self) {
        self.samples.reverse();
        self.flip_columns();
    }

    pub fn flip_columns(&mut self) {
        self.samples.chunks_mut(self.size.width as usize).for_each(<[f32]>::reverse);
    }
}

/// Makes sure that there is memory for a decoder that would abort the program without it.
pub fn make_room(bytes: usize) -> Result<()> {
    // The compiler would drop an allocation that nothing looks at.
    zeroed::<u8>(bytes).map(|room| drop(std::hint::black_box(room)))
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
