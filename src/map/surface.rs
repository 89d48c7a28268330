//! Which cells are land, lake and sea.

use std::collections::BTreeMap;

use super::Placement;
use crate::base::error::Result;
use crate::base::size::{Size, zeroed};

/// What a cell is, to the simulation.
///
/// Unless [`with_surfaces`](crate::HeightMap::with_surfaces) says otherwise, a cell below level 0 is
/// water. Water is sea if it reaches the world's edge, or covers about 300,000 km². The rest is lake, and so is a narrow
/// band that crosses the world from edge to edge, which is taken for a [river](crate::HeightMap::with_rivers).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
pub enum Surface {
    /// Dry ground.
    #[default]
    Land,
    /// Fresh water, still or running. It follows the air within days or months, by its depth, and freezes at 0 °C.
    Lake,
    /// Salt water. It follows the air over months, and freezes at -1.8 °C.
    Sea,
}

/// Enclosed water is a sea if it has this many km². The Caspian has more, and Lake Superior far less.
const SMALLEST_SEA_KM2: f64 = 300_000.0;

/// A [`Surface`] as far as the map alone can tell. Past the named ones, it is enclosed water of some size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "super::serde::Kind", into = "super::serde::Kind"))]
pub struct Body(u8);

impl From<Surface> for Body {
    fn from(surface: Surface) -> Self {
        Self(surface as u8)
    }
}

impl Body {
    pub const LAND: Self = Self(Surface::Land as u8);
    pub const LAKE: Self = Self(Surface::Lake as u8);
    pub const SEA: Self = Self(Surface::Sea as u8);
    pub const RIVER: Self = Self(3);
    /// In the order of their codes.
    pub const NAMED: [Self; 4] = [Self::LAND, Self::LAKE, Self::SEA, Self::RIVER];
    const ENCLOSED: u8 = 4;

    /// Its size is kept to a quarter of a doubling.
    pub fn enclosed(cells: u32) -> Self {
        Self(Self::ENCLOSED + (libm::log2(cells.max(1).into()) * 4.0).round() as u8)
    }

    /// About how many it has, if it is enclosed water.
    pub fn cells(self) -> Option<f64> {
        Some(libm::exp2(f64::from(self.0.checked_sub(Self::ENCLOSED)?) / 4.0))
    }

    /// The smallest enclosed water that is a sea, on cells of this side.
    pub fn smallest_sea(cell_metres: f64) -> Self {
        Self::enclosed((SMALLEST_SEA_KM2 * 1e6 / (cell_metres * cell_metres)) as u32)
    }

    #[inline]
    pub fn surface(self, smallest_sea: Self) -> Surface {
        match self {
            Self::LAND => Surface::Land,
            _ if self == Self::SEA || self.0 >= smallest_sea.0 => Surface::Sea,
            _ => Surface::Lake,
        }
    }

    /// Its place in [`NAMED`](Self::NAMED), once enclosed water has been called a lake or a sea.
    #[inline]
    pub fn code(self, smallest_sea: Self) -> i32 {
        if self.0 < Self::ENCLOSED { self.0.into() } else { self.surface(smallest_sea) as i32 }
    }

    /// The level of a cell's top. Below level 0, water's own level is that of its bed.
    #[inline]
    pub fn top(self, level: f32) -> f32 {
        if self == Self::LAND { level } else { level.max(0.0) }
    }
}

/// Some neighbouring water cells of one row, as a member of a set of runs that touch.
struct Run {
    start: u32,
    end: u32,
    /// An earlier run of the same body, or itself.
    parent: u32,
    /// Of the whole body, if this is its first run. Reaching the edge counts as endless.
    cells: u32,
}

/// Finds the bodies of water, joining cells that share a side or a corner.
pub fn find_bodies(placement: &Placement, levels: &[f32]) -> Result<Vec<Body>> {
    let Placement { size, origin, world, wraps } = *placement;
    // For each row, its runs at the west edge of the map and at the east edge.
    let mut ends = vec![[None; 2]; size.height as usize];
    let (mut runs, mut above): (Vec<Run>, _) = (Vec::new(), 0..0);
    for (row, line) in (0..).zip(levels.chunks(size.width as usize)) {
        let (first, mut end) = (runs.len(), row * size.width);
        for stretch in line.chunk_by(|a, b| (*a < 0.0) == (*b < 0.0)) {
            let start = end;
            end += stretch.len() as u32;
            if stretch[0] >= 0.0 {
                continue;
            }
            let sides = [start, end].map(|cell| cell % size.width == 0);
            let is_at_side =
                (sides[0] && origin[0] == 0) || (sides[1] && origin[0] + size.width == world[0]);
            let is_at_edge =
                [0, world[1] - 1].contains(&(origin[1] + row)) || (is_at_side && !wraps);
            (0..2)
                .filter(|&side| sides[side])
                .for_each(|side| ends[row as usize][side] = Some(runs.len()));
            let (at, cells) = (runs.len(), if is_at_edge { u32::MAX } else { end - start });
            runs.push(Run { start, end, parent: at as u32, cells });
            above.start += runs[above.clone()].partition_point(|run| run.end + size.width < start);
            for other in above.clone() {
                if runs[other].start + size.width > end {
                    break;
                }
                join(&mut runs, other, at);
            }
        }
        above = first..runs.len();
    }
    for (row, [west, _]) in ends.iter().enumerate().filter(|_| placement.has_seam()) {
        let beside = ends[row.saturating_sub(1)..ends.len().min(row + 2)]
            .iter()
            .filter_map(|[_, east]| west.zip(*east));
        beside.for_each(|(west, east)| join(&mut runs, west, east));
    }
    let (mut bodies, mut of_runs) = (zeroed(size.cells())?, vec![None; runs.len()]);
    if placement.is_whole() && !wraps {
        drawn_rivers(&mut runs, size, levels)
            .into_iter()
            .for_each(|first| of_runs[first] = Some(Body::RIVER));
    }
    for at in 0..runs.len() {
        let first = root(&mut runs, at);
        let body = *of_runs[first].get_or_insert_with(|| match runs[first].cells {
            u32::MAX => Body::SEA,
            cells => Body::enclosed(cells),
        });
        bodies[runs[at].start as usize..runs[at].end as usize].fill(body);
    }
    Ok(bodies)
}

/// The first run of each body that crosses the map as a narrow band: it meets the edge in two to four places, and is long
/// for its width there. It is not much larger than a winding river would be, and nowhere opens out.
fn drawn_rivers(runs: &mut [Run], Size { width, height }: Size, levels: &[f32]) -> Vec<usize> {
    let [top, right, bottom, left] = [
        (0, 1, width),
        (width - 1, width, height),
        (width * (height - 1), 1, width),
        (0, width, height),
    ]
    .map(|(first, step, count)| (0..count).map(move |at| first + at * step));
    let body_at = |cell: u32| {
        let at = runs.partition_point(|run| run.end <= cell);
        runs.get(at).is_some_and(|run| run.start <= cell).then(|| root(runs, at))
    };
    let edge: Vec<_> =
        top.chain(right).chain(bottom.rev()).chain(left.rev()).map(body_at).collect();
    // For each body: the places where it meets the edge, its cells on the edge, and all its cells.
    let mut counts: BTreeMap<usize, [u64; 3]> = BTreeMap::new();
    for (at, body) in edge.iter().enumerate() {
        let Some(own) = body.map(|first| counts.entry(first).or_default()) else { continue };
        own[0] += u64::from(*body != edge[(at + 1) % edge.len()]);
        own[1] += 1;
    }
    let across = |&[places, on_edge, _]: &[u64; 3]| on_edge.div_ceil(places.max(1));
    for at in 0..runs.len() {
        let Some(own) = counts.get_mut(&root(runs, at)) else { continue };
        let (start, end, wide) =
            (i64::from(runs[at].start), i64::from(runs[at].end), across(own) as i64 + 1);
        let is_water = |halves: i64| {
            let cell = (start + end) / 2 + halves * wide / 2 * i64::from(width);
            levels.get(cell as usize).is_some_and(|&level| level < 0.0)
        };
        let opens_out = end - start > 3 * wide && (-3..=3).all(is_water);
        own[2] = own[2].saturating_add(if opens_out { u64::MAX } else { (end - start) as u64 });
    }
    let is_river = |own @ &[places, _, cells]: &[u64; 3]| {
        let across = across(own);
        (2..=4).contains(&places)
            && 6 * across <= width.min(height).into()
            && (5 * across * across + 3..=2 * across * u64::from(width + height)).contains(&cells)
    };
    counts.into_iter().filter(|(_, own)| is_river(own)).map(|(first, _)| first).collect()
}

fn root(runs: &mut [Run], mut at: usize) -> usize {
    while runs[at].parent as usize != at {
        runs[at].parent = runs[runs[at].parent as usize].parent;
        at = runs[at].parent as usize;
    }
    at
}

fn join(runs: &mut [Run], a: usize, b: usize) {
    let (a, b) = (root(runs, a), root(runs, b));
    if a != b {
        let (first, later) = (a.min(b), a.max(b));
        runs[later].parent = first as u32;
        runs[first].cells = runs[first].cells.saturating_add(runs[later].cells);
    }
}
