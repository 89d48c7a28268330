//! Regions of a map.

use std::ops::Range;

use crate::base::error::Result;
use crate::base::options::{FINITE, check};
use crate::map::Placement;

/// Further than any map reaches, and near enough that sums of it do not overflow.
const FAR: f64 = (1u64 << 40) as f64;

/// Some cells, for edits, influences and summaries. It may reach off the map, and on a map that
/// [wraps](crate::HeightMap::with_wrap) it continues across the seam.
///
/// The hex forms are for [`Layout::Hex`](crate::Layout::Hex), and measure in steps from one hex to the next. The
/// odd rows are the climate's own, so start each tile of a hex world on an even row.
///
/// ```
/// use frostline::{Climate, ClimateGrid, Region};
///
/// let climate = ClimateGrid::new(32, 32)?;
/// assert_eq!(climate.summary(Region::HexDisc { col: 9, row: 9, radius: 1.0 }).cells(), 7);
/// # Ok::<(), frostline::Error>(())
/// ```
///
/// # Ploughing a road
///
/// Under the simulation, a road that you clear with [`set_snow_in`](crate::Climate::set_snow_in) stays clear until
/// snow next falls on it. Under classic the snow is back in about 3 seconds of
/// [`apply_eased`](crate::SeasonCycle::apply_eased), and at once with [`apply`](crate::SeasonCycle::apply). To keep
/// the road clear under either model, also give it [shelter](crate::Climate::set_shelter_in).
///
/// ```
/// use std::time::Duration;
/// use frostline::{Climate, ClimateGrid, Region, SeasonCycle};
///
/// let (seasons, mut polar) = (SeasonCycle::default(), ClimateGrid::new(32, 32)?); // classic
/// let road = Region::Path { from: [2, 2], to: [20, 6], width: 2.0 };
///
/// polar.set_snow_in(road, 0.0);
/// seasons.apply_eased(&mut polar, Duration::from_secs(3));
/// assert_eq!(polar.snow_depth(2, 2), 1.0);
///
/// polar.set_snow_in(road, 0.0);
/// polar.set_shelter_in(road, 1.0);
/// seasons.apply_eased(&mut polar, Duration::from_secs(3));
/// assert_eq!(polar.snow_depth(2, 2), 0.0);
/// # Ok::<(), frostline::Error>(())
/// ```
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
    /// A [`Disc`](Self::Disc) that is round on hexes.
    HexDisc {
        /// The centre's column.
        col: i32,
        /// The centre's row.
        row: i32,
        /// 1 is a hex and its six neighbours.
        radius: f32,
    },
    /// One straight leg of a road: the cells within half of `width` of the line between two cells. Its ends
    /// are round, so legs join with no gap.
    Path {
        /// The column and row of one end.
        from: [i32; 2],
        /// Those of the other. To cross a seam, give a column past the edge.
        to: [i32; 2],
        /// In cells. From 1 up, the path has no gap; a negative width or NaN is no cell.
        width: f32,
    },
    /// A [`Path`](Self::Path) that is straight on hexes.
    HexPath {
        /// The column and row of one end.
        from: [i32; 2],
        /// Those of the other.
        to: [i32; 2],
        /// From 1 up, the path has no gap.
        width: f32,
    },
}

/// Some neighbouring cells of one row of a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub row: usize,
    pub cols: Range<usize>,
    /// What to add to a column to get the region's own. It is 0 unless the run lies across a seam.
    pub shift: i64,
}

impl Run {
    /// Where its cells lie among those of a rectangle at `origin` that is `width` wide, row by row.
    pub fn within(&self, origin: [i32; 2], width: u32) -> Range<usize> {
        let (col, row) = (
            self.cols.start as i64 + self.shift - i64::from(origin[0]),
            self.row as i64 - i64::from(origin[1]),
        );
        let first = (row * i64::from(width) + col) as usize;
        first..first + self.cols.len()
    }
}

/// A region in the form that is measured.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// The first column and row, and those just past the last.
    Box([i64; 2], [i64; 2]),
    /// All within a radius of a line, which for a disc has no length.
    Round { ends: [[f64; 2]; 2], radius: f64, is_hex: bool },
}

impl Region {
    pub(crate) fn shape(self) -> Shape {
        let round = |ends: [[i32; 2]; 2], radius: f32, is_hex: bool| {
            let ends =
                ends.map(|[col, row]| [f64::from(col) + indent(row.into(), is_hex), row.into()]);
            match radius >= 0.0 {
                true => Shape::Round { ends, radius: f64::from(radius).min(FAR), is_hex },
                false => Shape::Box([0; 2], [0; 2]),
            }
        };
        match self {
            Self::Rect { col, row, width, height } => {
                let start = [col, row].map(i64::from);
                Shape::Box(start, [start[0] + i64::from(width), start[1] + i64::from(height)])
            }
            Self::Disc { col, row, radius } => round([[col, row]; 2], radius, false),
            Self::HexDisc { col, row, radius } => round([[col, row]; 2], radius, true),
            Self::Path { from, to, width } => round([from, to], width / 2.0, false),
            Self::HexPath { from, to, width } => round([from, to], width / 2.0, true),
        }
    }

    /// Its cells on a map, from the top row down.
    pub(crate) fn runs(self, placement: Placement) -> impl Iterator<Item = Run> {
        let shape = self.shape();
        shape.rows(&placement).flat_map(move |row| shape.runs_in(row, &placement))
    }

    pub(crate) fn cells(self, placement: Placement) -> usize {
        self.runs(placement).map(|run| run.cols.len()).sum()
    }

    pub(crate) fn all_of(Placement { size, .. }: &Placement) -> Self {
        Self::Rect { col: 0, row: 0, width: size.width, height: size.height }
    }

    /// Refuses a radius or a width that is not a number.
    /// The same, so many columns and rows further on.
    pub(crate) fn moved(mut self, by: [u32; 2]) -> Self {
        let cells = match &mut self {
            Self::Rect { col, row, .. }
            | Self::Disc { col, row, .. }
            | Self::HexDisc { col, row, .. } => vec![[col, row]],
            Self::Path { from, to, .. } | Self::HexPath { from, to, .. } => {
                vec![from.each_mut(), to.each_mut()]
            }
        };
        for (place, by) in cells.into_iter().flat_map(|cell| cell.into_iter().zip(by)) {
            *place = place.wrapping_add_unsigned(by);
        }
        self
    }

    pub(crate) fn validate(self) -> Result<()> {
        match self {
            Self::Rect { .. } => Ok(()),
            Self::Disc { radius, .. } | Self::HexDisc { radius, .. } => {
                check("radius", radius.into(), FINITE)
            }
            Self::Path { width, .. } | Self::HexPath { width, .. } => {
                check("width", width.into(), FINITE)
            }
        }
    }
}

/// How far a row's cells lie to the right of their columns.
fn indent(row: i64, is_hex: bool) -> f64 {
    if is_hex && row & 1 == 1 { 0.5 } else { 0.0 }
}

/// The square of the distance between two rows.
fn row_gap_squared(is_hex: bool) -> f64 {
    if is_hex { 0.75 } else { 1.0 }
}

impl Shape {
    /// Columns, and rows, that hold all of it.
    pub fn bounds(self) -> [Range<i64>; 2] {
        [0, 1].map(|axis| match self {
            Self::Box(start, end) => start[axis]..end[axis],
            Self::Round { ends: [a, b], radius, is_hex } => {
                let reach = if is_hex { 1.16 * radius + 1.0 } else { radius };
                (a[axis].min(b[axis]) - reach).ceil() as i64
                    ..(a[axis].max(b[axis]) + reach).floor() as i64 + 1
            }
        })
    }

    /// The rows of a map in which it may have cells.
    pub fn rows(self, placement: &Placement) -> Range<usize> {
        let [_, rows] = self.bounds();
        let [start, end] =
            [rows.start, rows.end].map(|row| row.clamp(0, placement.size.height.into()) as usize);
        start..end
    }

    /// Its cells in one of its [`rows`](Self::rows).
    pub fn runs_in(self, row: usize, placement: &Placement) -> impl Iterator<Item = Run> + use<> {
        placement.runs(self.cols(row as i64)).map(move |(cols, shift)| Run { row, cols, shift })
    }

    fn cols(self, row: i64) -> Range<i64> {
        let Self::Round { ends: [a, b], radius, is_hex } = self else {
            return self.bounds()[0].clone();
        };
        if a == b && !is_hex {
            // A plain disc needs no search, and a frame may have thousands.
            let reach = (radius * radius - (row as f64 - a[1]) * (row as f64 - a[1])).sqrt() as i64;
            return a[0] as i64 - reach..a[0] as i64 + reach + 1;
        }
        let is_inside = |col: i64| self.distance_squared(col, row) <= radius * radius;
        // If any cell of the row is inside, one of the two nearest to the line is.
        let along =
            if a[1] == b[1] { 0.0 } else { ((row as f64 - a[1]) / (b[1] - a[1])).clamp(0.0, 1.0) };
        let nearest = (a[0] + along * (b[0] - a[0]) - indent(row, is_hex)).floor() as i64;
        let Some(seed) = [nearest, nearest + 1].into_iter().find(|&col| is_inside(col)) else {
            return 0..0;
        };
        let last_toward = |mut outside: i64| {
            let mut inside = seed;
            while inside.abs_diff(outside) > 1 {
                let middle = inside.midpoint(outside);
                if is_inside(middle) { inside = middle } else { outside = middle }
            }
            inside
        };
        let [cols, _] = self.bounds();
        last_toward(cols.start - 1)..last_toward(cols.end) + 1
    }

    /// From a cell to its line. It is exact for a disc, so that a cell on the edge is always inside.
    fn distance_squared(self, col: i64, row: i64) -> f64 {
        let Self::Round { ends: [a, b], is_hex, .. } = self else { return 0.0 };
        let (at, tall) = ([col as f64 + indent(row, is_hex), row as f64], row_gap_squared(is_hex));
        let dot = |u: [f64; 2], v: [f64; 2]| u[0] * v[0] + tall * u[1] * v[1];
        let [line, from_a, from_b] =
            [(b, a), (at, a), (at, b)].map(|(to, from)| [to[0] - from[0], to[1] - from[1]]);
        if dot(from_a, line) <= 0.0 {
            dot(from_a, from_a)
        } else if dot(from_b, line) >= 0.0 {
            dot(from_b, from_b)
        } else {
            let across = from_a[0] * line[1] - from_a[1] * line[0];
            tall * across * across / dot(line, line)
        }
    }

    /// How deep inside it one of its cells lies: near 0 at the edge, and 1 in the middle.
    pub fn depth(self, col: i64, row: i64) -> f64 {
        match self {
            Self::Box(start, end) => {
                let cells = (col - start[0])
                    .min(end[0] - 1 - col)
                    .min(row - start[1])
                    .min(end[1] - 1 - row);
                let deepest = ((end[0] - start[0]).min(end[1] - start[1]) - 1) / 2;
                (cells as f64 + 0.5) / (deepest as f64 + 0.5)
            }
            Self::Round { radius, .. } => {
                1.0 - self.distance_squared(col, row).sqrt() / (radius + 0.5)
            }
        }
    }
}
