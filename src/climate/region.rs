//! Regions of a map, and the edits that cover them.

use crate::base::cell::to_byte;
use crate::base::error::Result;
use crate::base::size::{Size, zeroed};
use crate::plan::{Brush, Edit, Patch, Rect};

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
fn clip(start: f64, end: f64, len: u32) -> [u32; 2] {
    let start = (start as u32).min(len);
    [start, (end as u32).clamp(start, len)]
}

fn clip_run(start: i32, count: u32, len: u32) -> [u32; 2] {
    clip(start.into(), f64::from(start) + f64::from(count), len)
}

impl Region {
    /// The edit that leaves `old * keep + add` bytes of snow, or `None` if no cell is on the map.
    pub(super) fn brush(self, size: Size, keep: bool, add: i16) -> Option<Edit> {
        let (top, spans): (u32, Vec<[u32; 2]>) = match self {
            Self::Rect { col, row, width, height } => {
                let [top, bottom] = clip_run(row, height, size.height);
                (top, vec![clip_run(col, width, size.width); (bottom - top) as usize])
            }
            Self::Disc { radius, .. } if radius.is_nan() || radius < 0.0 => return None,
            Self::Disc { col, row, radius } => {
                let (col, row, radius) = (f64::from(col), f64::from(row), f64::from(radius));
                let around = |center: f64, reach: f64, len: u32| {
                    clip(center - reach.floor(), center + reach.floor() + 1.0, len)
                };
                let [top, bottom] = around(row, radius, size.height);
                let reach = |down: f64| (radius * radius - down * down).sqrt();
                (
                    top,
                    (top..bottom)
                        .map(|at| around(col, reach(f64::from(at) - row), size.width))
                        .collect(),
                )
            }
        };
        let any = spans.iter().any(|[start, end]| start < end);
        any.then(|| Edit::Brush(Box::new(Brush { top, spans, keep, add })))
    }
}

/// The edit that writes `values`, a rectangle of `extent` at `origin`, to one channel; or `None` if
/// none of it is on the map.
pub fn patch(
    size: Size,
    (name, channel): (&'static str, usize),
    origin: [i32; 2],
    extent: [u32; 2],
    values: &[f32],
) -> Result<Option<Edit>> {
    let [width, height] = extent;
    Size { width, height }.check_field(name, values)?;
    let ([left, right], [top, bottom]) =
        (clip_run(origin[0], width, size.width), clip_run(origin[1], height, size.height));
    let rect = Rect { cols: left as usize..right as usize, rows: top as usize..bottom as usize };
    if rect.cols.is_empty() || rect.rows.is_empty() {
        return Ok(None);
    }
    let [skip_cols, skip_rows] = origin.map(|start| start.min(0).unsigned_abs() as usize);
    let mut bytes: Vec<u8> = zeroed(rect.cols.len() * rect.rows.len())?;
    for (bytes, values) in
        bytes.chunks_mut(rect.cols.len()).zip(values.chunks(width as usize).skip(skip_rows))
    {
        bytes
            .iter_mut()
            .zip(&values[skip_cols..])
            .for_each(|(byte, &value)| *byte = to_byte(value.into()));
    }
    Ok(Some(Edit::Patch(Box::new(Patch { rect, channels: channel..channel + 1, bytes }))))
}
