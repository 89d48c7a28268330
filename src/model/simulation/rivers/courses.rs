//! The cells that rivers run through. On a world that is larger than its relief, a river runs straight from the lowest cell
//! under one point to that under the next.

use crate::base::sort::sort_by;
use crate::map::cells_under;
use crate::model::simulation::World;
use crate::model::simulation::terrain::{Far, NOWHERE, Streams};

/// One cell of a river.
#[derive(Clone, Copy)]
pub struct Course {
    /// Its row and its column in the world, in that order so that they sort.
    pub cell: [u16; 2],
    pub point: u16,
    /// Across and down to the next cell, which may be beyond the world.
    pub way: [i8; 2],
}

pub struct Courses {
    /// In order.
    pub cells: Vec<Course>,
    /// For each point of a river, in order: its number, its cell, and how many cells across and down the next lies.
    pub lines: Vec<(u16, [u16; 2], [i16; 2])>,
}

impl Courses {
    /// `entries` start with the cell and the point of each inflow.
    pub fn new(
        world: &World,
        far: &Far,
        streams: &Streams,
        entries: &[([u16; 2], usize, f32)],
    ) -> Self {
        let (sides, land) = (world.placement.world.map(|side| side as i32), far.land());
        let cell_of = |point: usize| {
            let lowest = || {
                [0, 1].map(|axis| {
                    let cells = cells_under(
                        land.place(point)[axis] as usize,
                        sides[axis] as u32,
                        far.size[axis],
                    );
                    (cells.start + usize::from(far.relief[point].within[axis])).min(cells.end - 1)
                        as u16
                })
            };
            entries
                .iter()
                .find(|entry| entry.1 == point)
                .map_or_else(lowest, |entry| entry.0)
                .map(i32::from)
        };
        let line = |point: usize| {
            let (from, next) = (cell_of(point), streams.drainage.next[point]);
            let mut way = if next == NOWHERE {
                let out = land.way_out(point).unwrap_or([0, 1]);
                [0, 1].map(|axis| {
                    [-1 - from[axis], 0, sides[axis] - from[axis]][(out[axis] + 1) as usize]
                })
            } else {
                [0, 1].map(|axis| cell_of(next as usize)[axis] - from[axis])
            };
            if land.wraps && 2 * way[0].abs() > sides[0] {
                way[0] -= way[0].signum() * sides[0];
            }
            (point as u16, from.map(|at| at as u16), way.map(|cells| cells as i16))
        };
        let lines: Vec<_> = (0..streams.is_river.len())
            .filter(|&point| streams.is_river[point])
            .map(line)
            .collect();

        let mut cells = Vec::new();
        for &(point, from, way) in &lines {
            let count = i32::from(way[0].abs().max(way[1].abs()));
            let along = |step: i32| {
                way.map(|cells| (2 * step * i32::from(cells) + count).div_euclid(2 * count))
            };
            cells.extend((0..count).map(|step| {
                let [here, next] = [step, step + 1].map(along);
                let [col, row] = [0, 1].map(|axis| {
                    (i32::from(from[axis]) + here[axis]).rem_euclid(sides[axis]) as u16
                });
                Course {
                    cell: [row, col],
                    point,
                    way: [0, 1].map(|axis| (next[axis] - here[axis]) as i8),
                }
            }));
        }
        // Where two lines share a cell, the larger river takes it. So no way downstream comes back on itself.
        let km2 = |course: &Course| streams.km2[usize::from(course.point)];
        sort_by(&mut cells, |a, b| a.cell.cmp(&b.cell).then(km2(b).total_cmp(&km2(a))));
        cells.dedup_by_key(|course| course.cell);
        Self { cells, lines }
    }

    pub fn at(&self, [col, row]: [u32; 2]) -> Option<Course> {
        let found =
            self.cells.binary_search_by_key(&[row as u16, col as u16], |course| course.cell);
        found.ok().map(|at| self.cells[at])
    }

    /// The cell of a river's point, and the way to the next.
    pub fn line(&self, point: usize) -> Option<([u16; 2], [i16; 2])> {
        let (_, from, way) =
            self.lines[self.lines.binary_search_by_key(&(point as u16), |line| line.0).ok()?];
        Some((from, way))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) + size_of_val(&self.lines[..])
    }
}
