//! Which cells are land, lake and sea.

use super::Placement;
use crate::base::error::Result;
use crate::base::size::zeroed;

/// What a cell is, to the simulation.
///
/// Unless [`with_surfaces`](crate::HeightMap::with_surfaces) says otherwise, a cell below level 0 is
/// water. Water is sea if it reaches the world's edge or covers an eighth of the map; on a planet, a
/// thousandth is enough. The rest is lake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
pub enum Surface {
    /// Dry ground.
    #[default]
    Land,
    /// Fresh water. It follows the air within weeks, and freezes at 0 °C.
    Lake,
    /// Salt water. It follows the air over months, and freezes at -1.8 °C.
    Sea,
}

/// A [`Surface`] as far as the map alone can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[repr(u8)]
pub enum Body {
    Land = 0,
    Lake,
    Sea,
    /// Enclosed water of middling size: a sea if the map is a planet, and otherwise a lake.
    Inland,
}

impl From<Surface> for Body {
    fn from(surface: Surface) -> Self {
        [Self::Land, Self::Lake, Self::Sea][surface as usize]
    }
}

impl Body {
    pub fn surface(self, is_planet: bool) -> Surface {
        match self {
            Self::Land => Surface::Land,
            Self::Sea => Surface::Sea,
            Self::Inland if is_planet => Surface::Sea,
            Self::Lake | Self::Inland => Surface::Lake,
        }
    }

    /// The level of a cell's top. Below level 0, water's own level is that of its bed.
    pub fn top(self, level: f32) -> f32 {
        if self == Self::Land { level } else { level.max(0.0) }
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
    let mut bodies = zeroed(size.cells())?;
    for at in 0..runs.len() {
        let first = root(&mut runs, at);
        bodies[runs[at].start as usize..runs[at].end as usize].fill(
            match runs[first].cells as usize {
                cells if cells >= size.cells() / 8 && cells >= 16 => Body::Sea,
                cells if cells >= size.cells() / 1000 && cells >= 16 => Body::Inland,
                _ => Body::Lake,
            },
        );
    }
    Ok(bodies)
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
