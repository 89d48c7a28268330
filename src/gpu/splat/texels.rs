//! Which texels of the splatmaps depend on the cells that changed.

use std::ops::Range;

use crate::base::size::Size;
use crate::protocol::Footprint;
use crate::splat::taps;

/// For each column of a climate, and each row, the output's that blend it in.
#[derive(Debug)]
pub struct Reach([Vec<Range<u32>>; 2]);

impl Reach {
    pub fn new(climate: Size, output: Size) -> Self {
        Self([(climate.width, output.width), (climate.height, output.height)].map(
            |(source, size)| {
                let mut reach = vec![0..0; source as usize];
                for (at, (near, far, weight)) in (0..).zip(taps(source, size)) {
                    for cell in [near, if weight > 0 { far } else { near }] {
                        reach[cell] =
                            if reach[cell].is_empty() { at } else { reach[cell].start }..at + 1;
                    }
                }
                reach
            },
        ))
    }

    /// The input of `splat.wgsl`'s `listed`: a count, then each texel's row and column. `None` if there
    /// are more than `most`.
    pub fn list(&self, changed: &[Footprint], most: usize) -> Option<Vec<u32>> {
        let ([across, down], mut list) = (&self.0, vec![0]);
        let mut add = |row: usize, cols: Range<u32>| {
            if list.len() + down[row].len() * cols.len() > most {
                return None;
            }
            down[row].clone().for_each(|y| list.extend(cols.clone().map(|x| y << 16 | x)));
            Some(())
        };
        for Footprint { area, .. } in changed.iter().filter(|changed| changed.planes.contains(&0)) {
            for points in area.points() {
                points
                    .cols()
                    .iter()
                    .try_for_each(|&col| add(points.row(), across[usize::from(col)].clone()))?;
            }
            for span in area.spans() {
                let mut reached = across[span.cols()].iter().filter(|cols| !cols.is_empty());
                if let Some(first) = reached.next() {
                    add(span.row(), first.start..reached.next_back().unwrap_or(first).end)?;
                }
            }
        }
        list[0] = list.len() as u32 - 1;
        Some(list)
    }
}
