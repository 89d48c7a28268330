//! The sky at one cell, now.

use std::sync::OnceLock;

use super::{METRE_A_SECOND, MM_A_DAY, OVERCAST, Point, Sky};
use crate::model::simulation::calendar::{Now, TICK};
use crate::model::simulation::ground::DEGREE;
use crate::model::simulation::world::World;

/// The sky at the start and the end of the present tick. Each row of points is worked out when a
/// cell near it is first asked about.
#[derive(Debug, Default)]
pub struct Outlook(OnceLock<Vec<OnceLock<Vec<Point>>>>);

impl Outlook {
    /// Temperature, precipitation, cloud and wind at sea level, blended between eight points.
    pub fn at(&self, world: &World, now: &Now, col: usize, row: usize) -> [f32; 5] {
        let [cols, rows] = &world.lattice;
        let lines = self.0.get_or_init(|| vec![OnceLock::new(); rows.points]);
        let ((left, across), (top, down)) = (cols.locate(col), rows.locate(row));
        let weight = |share: f32, side: usize| if side == 0 { 1.0 - share } else { share };
        let mut sum = [0.0; 5];
        for corner in 0..8 {
            let [x, y, later] = [corner & 1, corner >> 1 & 1, corner >> 2];
            let line = lines[top + y].get_or_init(|| line(world, now, top + y));
            let point = line[later * cols.points + left + x];
            let share = weight(across as f32 / 256.0, x)
                * weight(down as f32 / 256.0, y)
                * weight(now.fraction(), later);
            let values = [
                f32::from(point.celsius) / DEGREE as f32,
                f32::from(point.precipitation) / MM_A_DAY as f32,
                f32::from(point.cloud) / OVERCAST as f32,
                f32::from(point.wind[0]) / METRE_A_SECOND as f32,
                f32::from(point.wind[1]) / METRE_A_SECOND as f32,
            ];
            sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += share * value);
        }
        sum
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
