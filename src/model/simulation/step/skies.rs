//! The sky of each of a step's ticks, over a rectangle of cells.

use std::ops::Range;

use super::Step;
use crate::base::parallel::map_range;
use crate::model::simulation::calendar::TICK;
use crate::model::simulation::climate::tilt;
use crate::model::simulation::ground::{DEGREE, LEAST_SPREAD, Tick, budding};
use crate::model::simulation::sky::{Point, Sky};

/// The even spread that melts as much snow as a bell curve of deviation 1.
const SPREAD_PER_DEVIATION: f32 = 1.6;

pub struct Skies<'a> {
    pub step: &'a Step,
    /// The lattice's columns and rows of points around the rectangle.
    pub points: [Range<usize>; 2],
    /// For each tick, its words, and the temperature and precipitation at each point.
    pub ticks: Vec<([u32; 4], Vec<[i32; 2]>)>,
}

impl<'a> Skies<'a> {
    pub fn new(step: &'a Step, cols: &Range<usize>, rows: &Range<usize>) -> Self {
        let ([across, down], sky) =
            (step.world.lattice, Sky::new(&step.world, &step.reached.calendar));
        let points = [across.around(cols), down.around(rows)];
        let work = 8 * step.ticks.count * points[0].len() * points[1].len();
        let rows = || points[1].clone().map(|row| (row, points[0].clone()));
        let ticks = map_range(step.ticks.count, work, |tick| step.sky_of(&sky, tick, rows()));
        Self { step, points, ticks }
    }

    /// For [`Tick::new`].
    pub fn tilt_of(&self, row: usize) -> i32 {
        (tilt(self.step.world.degrees_at_row(row)) * 256.0) as i32
    }
}

impl Step {
    /// The words of one tick, and the temperature and precipitation at some of the points of `sky`, row by row.
    pub fn sky_of(
        &self,
        sky: &Sky<'_>,
        tick: usize,
        rows: impl Iterator<Item = (usize, impl Iterator<Item = usize>)>,
    ) -> ([u32; 4], Vec<[i32; 2]>) {
        let Self { world, script, ticks, after, reached, .. } = self;
        let (calendar, [start, end]) = (&reached.calendar, ticks.interval(tick));
        // An ordinary tick has the sky of its start, which is the one drawn. A long one has that of its middle.
        let moment = start + (end - start - TICK) / 2;
        let (date, mut points) = (calendar.date(moment), Vec::new());
        let own = script.of_tick(moment);
        for (row, cols) in rows {
            match own.is_all() {
                true => points.extend(cols.map(|_| Point::default())),
                false if ticks.is_typical => sky.normal_row(moment, row, cols, &mut points),
                false => sky.row(moment, row, cols, &mut points),
            }
        }
        let spreads = [1.0, -1.0, 0.0].map(|tilt| {
            let stray = sky.hidden_stray(&date, tilt, !ticks.is_typical) * (1.0 - own.share);
            let (hidden, least) =
                (SPREAD_PER_DEVIATION * stray * DEGREE as f32, LEAST_SPREAD as f32);
            (hidden * hidden + least * least).sqrt() as u32
        });
        // Multiples of the golden ratio fill a range more evenly than random numbers do.
        let dither = (start.div_euclid(TICK) as u32).wrapping_mul(0x9e37_79b9) >> 20;
        let added = Point::still(own.celsius + after.anomaly_celsius, own.laid(calendar));
        let air = |point: &Point| {
            let celsius = (f32::from(point.celsius) * (1.0 - own.celsius_share)) as i16;
            let falling = (f32::from(point.precipitation) * (1.0 - own.share)) as u16;
            [
                celsius.saturating_add(added.celsius).into(),
                falling.saturating_add(added.precipitation).into(),
            ]
        };
        (
            Tick::words(
                [calendar.length(start, end), calendar.hours(start, end)],
                dither,
                [date.sun, budding(date.season)].map(|strength| strength * world.seasons()),
                (own.limits(), [1.0 - own.level_share, 1.0 - own.share]),
                spreads,
            ),
            points.iter().map(air).collect(),
        )
    }
}
