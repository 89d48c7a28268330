//! The sky at one cell, now.

use std::sync::OnceLock;

use super::{METRE_A_SECOND, MM_A_DAY, Point, Sky, WHOLE};
use crate::model::simulation::calendar::{Moment, Now, TICK};
use crate::model::simulation::ground::{DEGREE, Sample};
use crate::model::simulation::world::World;

/// A [`Point`]'s numbers in their order, in real units.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading(pub [f32; 8]);

/// The sky at the start and the end of the present tick. Each row of points is worked out when a
/// cell near it is first asked about.
#[derive(Debug, Default)]
pub struct Outlook(OnceLock<Vec<OnceLock<Vec<Point>>>>);

impl Outlook {
    pub fn at(&self, world: &World, now: &Now, cell: &Sample) -> Reading {
        let [cols, rows] = &world.lattice;
        let lines = self.0.get_or_init(|| (0..rows.points).map(|_| OnceLock::new()).collect());
        let [start, end] = [0, 1].map(|later| {
            Reading::between(world, cell, |col, row| {
                let line = &lines[row].get_or_init(|| line(world, now, row))[later * cols.points..];
                [line[col], line[col + 1]]
            })
        });
        start.mix(end, now.fraction())
    }
}

impl Reading {
    /// With no need of the rest of the cell's rows.
    pub fn alone(sky: &Sky<'_>, tick: Moment, cell: &Sample) -> Self {
        Self::between(sky.world, cell, |col, row| {
            let mut two = Vec::with_capacity(2);
            sky.row(tick, row, col..col + 2, &mut two);
            [two[0], two[1]]
        })
    }

    /// `pair` gives the point at a column and row, and the next one along.
    fn between(world: &World, cell: &Sample, pair: impl Fn(usize, usize) -> [Point; 2]) -> Self {
        let ((left, across), (top, down)) =
            (world.lattice[0].locate(cell.col), world.lattice[1].locate(cell.row));
        let [above, below] = [top, top + 1].map(|row| {
            let [west, east] = pair(left, row).map(Self::of);
            west.mix(east, across as f32 / 256.0)
        });
        above.mix(below, down as f32 / 256.0)
    }

    fn of(Point { celsius, precipitation, cloud, wind, swing, humidity, unrest }: Point) -> Self {
        let per = |number: i16, unit: i32| f32::from(number) / unit as f32;
        Self([
            per(celsius, DEGREE),
            f32::from(precipitation) / MM_A_DAY as f32,
            per(cloud, WHOLE),
            per(wind[0], METRE_A_SECOND),
            per(wind[1], METRE_A_SECOND),
            per(swing, DEGREE),
            per(humidity, WHOLE),
            per(unrest, WHOLE),
        ])
    }

    pub fn mix(self, other: Self, weight: f32) -> Self {
        Self(std::array::from_fn(|at| self.0[at] + (other.0[at] - self.0[at]) * weight))
    }
}

fn line(world: &World, now: &Now, row: usize) -> Vec<Point> {
    let (sky, count) = (Sky::new(world, &now.calendar), world.lattice[0].points);
    let mut points = Vec::with_capacity(2 * count);
    for moment in [now.tick(), now.tick() + TICK] {
        sky.row(moment, row, 0..count, &mut points);
    }
    points
}
