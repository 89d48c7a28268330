//! Which texels of the splatmaps depend on the cells that changed.

use std::ops::Range;

use crate::base::size::Size;
use crate::gpu::patch::Patch;
use crate::protocol::Footprint;
use crate::splat::Taps;

/// Where a climate's cells show in the output.
#[derive(Debug)]
pub struct Reach {
    /// For even rows, and for odd ones.
    across: [Side; 2],
    down: Side,
}

#[derive(Debug)]
struct Side {
    /// For each cell, the texels that blend it in, but for those of the seam.
    cells: Vec<Range<u32>>,
    /// The texels at each end that blend the last cell with the first.
    seam: [Range<u32>; 2],
}

impl Side {
    fn new(source: u32, taps: &[(usize, usize, u32)]) -> Self {
        let mut side = Self { cells: vec![0..0; source as usize], seam: [0..0, 0..0] };
        for (at, &(near, far, weight)) in (0..).zip(taps) {
            let grow = |reach: &mut Range<u32>| {
                *reach = if reach.start == reach.end { at } else { reach.start }..at + 1;
            };
            if far < near {
                grow(&mut side.seam[2 * at as usize / taps.len()]);
            } else {
                grow(&mut side.cells[near]);
                grow(&mut side.cells[if weight > 0 { far } else { near }]);
            }
        }
        side
    }

    /// The texels that blend in any of `cells`.
    fn of(&self, cells: Range<usize>) -> impl Iterator<Item = Range<u32>> {
        let is_at_end = cells.start == 0 || cells.end == self.cells.len();
        let mut reached = self.cells[cells].iter().filter(|texels| !texels.is_empty());
        let within =
            reached.next().map(|first| first.start..reached.next_back().unwrap_or(first).end);
        within.into_iter().chain(self.seam.iter().filter(move |_| is_at_end).cloned())
    }
}

impl Reach {
    pub fn new(climate: Size, output: Size, hex: bool, wraps: bool) -> Self {
        let Taps { across, down } = Taps::new(climate, output, hex, wraps);
        Self {
            across: across.map(|taps| Side::new(climate.width, &taps)),
            down: Side::new(climate.height, &down),
        }
    }

    /// The input of `splat.wgsl`'s `rows`: a count, then each row over the climate's rows that `is_due` marks, or that
    /// have changed.
    pub fn rows(
        &self,
        mut is_due: Vec<bool>,
        changed: &[Footprint],
        patches: &[Patch],
    ) -> Vec<u32> {
        for Footprint { area, .. } in changed {
            area.rows(0..usize::MAX).for_each(|here| is_due[here.row] = true);
        }
        patches.iter().for_each(|patch| is_due[patch.rows.clone()].fill(true));
        let (mut list, mut next) = (vec![0], 0);
        for (rows, _) in self.down.cells.iter().zip(is_due).filter(|(_, is_due)| *is_due) {
            list.extend(rows.start.max(next)..rows.end);
            next = next.max(rows.end);
        }
        list[0] = list.len() as u32 - 1;
        list
    }

    /// The input of `splat.wgsl`'s `texels`: a count, then each texel's row and column. `None` if there
    /// are more than `most`.
    pub fn texels(
        &self,
        changed: &[Footprint],
        patches: &[Patch],
        most: usize,
    ) -> Option<Vec<u32>> {
        let mut list = vec![0];
        let mut add = |row: usize, cells: Range<usize>| {
            let rows = &self.down.cells[row];
            self.across[row & 1].of(cells).try_for_each(|cols| {
                if list.len() + rows.len() * cols.len() > most {
                    return None;
                }
                rows.clone().for_each(|y| list.extend(cols.clone().map(|x| y << 16 | x)));
                Some(())
            })
        };
        for Footprint { area, .. } in changed.iter().filter(|changed| changed.planes.contains(&0)) {
            for points in area.points() {
                let mut cols = points.cols().iter().map(|&col| usize::from(col));
                cols.try_for_each(|col| add(points.row(), col..col + 1))?;
            }
            for span in area.spans() {
                add(span.row(), span.cols())?;
            }
        }
        for Patch { cols, rows } in patches {
            rows.clone().try_for_each(|row| add(row, cols.clone()))?;
        }
        list[0] = list.len() as u32 - 1;
        Some(list)
    }
}
