//! Regions of a map.

use std::ops::Range;

use crate::base::size::Size;

/// Some cells, for [`set_snow_in`](crate::Climate::set_snow_in) and
/// [`add_snow_in`](crate::Climate::add_snow_in). It may reach off the map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub enum Region {
    /// A rectangle.
    Rect {
        /// Its first column.
        col: i32,
        /// Its first row.
        row: i32,
        /// Its number of columns.
        width: u32,
        /// Its number of rows.
        height: u32,
    },
    /// The cells whose `(col, row)` lies within `radius` of the centre's, edge included.
    Disc {
        /// The centre's column.
        col: i32,
        /// The centre's row.
        row: i32,
        /// In cells. 0 is the centre alone; a negative radius or NaN is no cell.
        radius: f32,
    },
}

/// The part of `start..end` that lies within `0..len`.
fn clip(start: f64, end: f64, len: u32) -> Range<usize> {
    let start = (start as u32).min(len);
    start as usize..(end as u32).clamp(start, len) as usize
}

pub fn clip_run(start: i32, count: u32, len: u32) -> Range<usize> {
    clip(start.into(), f64::from(start) + f64::from(count), len)
}

fn clip_around(center: i32, reach: f64, len: u32) -> Range<usize> {
    clip(f64::from(center) - reach.floor(), f64::from(center) + reach.floor() + 1.0, len)
}

impl Region {
    /// Each row in which it has cells on a map of `size`, with their columns.
    pub(crate) fn rows(self, size: Size) -> impl Iterator<Item = (usize, Range<usize>)> {
        let rows = match self {
            Self::Rect { row, height, .. } => clip_run(row, height, size.height),
            Self::Disc { radius, .. } if radius.is_nan() || radius < 0.0 => 0..0,
            Self::Disc { row, radius, .. } => clip_around(row, radius.into(), size.height),
        };
        let cols = move |at: usize| match self {
            Self::Rect { col, width, .. } => clip_run(col, width, size.width),
            Self::Disc { col, row, radius } => {
                let (radius, down) = (f64::from(radius), at as f64 - f64::from(row));
                clip_around(col, (radius * radius - down * down).sqrt(), size.width)
            }
        };
        rows.map(move |row| (row, cols(row))).filter(|(_, cols)| !cols.is_empty())
    }
}
