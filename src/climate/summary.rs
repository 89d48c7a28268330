//! How much of an area is under snow, or frozen.

use std::fmt;

use crate::base::cell::{Cell, EFFECTIVE, SNOW, from_byte, is_frozen};

/// The snow and temperature of some cells, from [`summary`](crate::Climate::summary) or
/// [`summary_of`](crate::Climate::summary_of). With no cells, every share is 0.
///
/// ```
/// use frostline::{Climate, ClimateGrid, Region};
///
/// let mut climate = ClimateGrid::new(8, 8)?;
/// climate.set_snow_in(Region::Rect { col: 0, row: 0, width: 8, height: 2 }, 0.6);
/// let fields = climate.summary(Region::Rect { col: 0, row: 0, width: 4, height: 8 });
/// assert_eq!((fields.under_snow(0.5), fields.under_snow(0.7)), (0.25, 0.0));
/// assert_eq!(climate.summary_of(&[(1, 1), (1, 5)]).under_snow(0.0), 0.5);
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Summary {
    /// How many cells have each byte.
    snow: [usize; 256],
    effective: [usize; 256],
}

impl Summary {
    pub(super) fn of(cells: impl Iterator<Item = Cell>) -> Self {
        let mut summary = Self { snow: [0; 256], effective: [0; 256] };
        cells.for_each(|cell| {
            summary.snow[usize::from(cell[SNOW])] += 1;
            summary.effective[usize::from(cell[EFFECTIVE])] += 1;
        });
        summary
    }

    /// How many of the cells are on the map.
    #[must_use]
    pub fn cells(&self) -> usize {
        self.snow.iter().sum()
    }

    /// The share whose [`snow_depth`](crate::Climate::snow_depth) is `depth` or more. A depth of 0 means any
    /// snow at all.
    #[must_use]
    pub fn under_snow(&self, depth: f32) -> f32 {
        self.share(&self.snow, |byte| byte > 0 && from_byte(byte) >= depth)
    }

    /// The share where [`is_frozen`](crate::Climate::is_frozen) holds. Land counts too, so to ask about a
    /// lake, list the lake's cells.
    #[must_use]
    pub fn frozen(&self, freeze_point: Option<f32>) -> f32 {
        self.share(&self.effective, |byte| is_frozen(byte, freeze_point))
    }

    fn share(&self, counts: &[usize; 256], holds: impl Fn(u8) -> bool) -> f32 {
        let count: usize =
            (0..=255).zip(counts).filter(|&(byte, _)| holds(byte)).map(|(_, count)| count).sum();
        (count as f64 / self.cells().max(1) as f64) as f32
    }
}

impl fmt::Debug for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Summary").field("cells", &self.cells()).finish_non_exhaustive()
    }
}
