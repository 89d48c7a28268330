//! The sky as the image that materials read, kept up to date a few rows at a time.
//!
//! Its first row is a header, which `shaders/conditions.wgsl` describes. Below that are the lattices of
//! three ticks: the two that are blended now, and the next, which fills as the present tick passes.

use std::sync::Arc;

use super::lattice::Axis;
use super::waves::SYSTEM_DAYS;
use super::{Sky, Weather};
use crate::base::size::Size;
use crate::map::{Placement, SURVEY_SIDE};
use crate::model::simulation::calendar::{Calendar, Moment, Now, Sweep, TICK, fraction};
use crate::model::simulation::{State, World};
use crate::season::REAL_DAYS;

const HEADER: usize = 13;

/// The intervals after which the fine detail of clouds repeats, unless the world wraps.
const DETAIL_PERIOD: u32 = 256;

#[derive(Debug)]
pub struct SkyImage {
    /// In texels of eight bytes. It suits any options, so that `replace` can keep the image.
    pub size: Size,
    shown: Option<(Arc<World>, Now, Moment, Option<Weather>)>,
    /// For each lattice, the tick that it holds and how many of its rows have been written.
    filled: [Option<(Calendar, Moment, usize)>; 3],
}

impl SkyImage {
    pub fn new(placement: &Placement) -> Self {
        // A tile elsewhere in the world may need one more point.
        let [cols, rows] = Axis::pair(placement, SURVEY_SIDE).map(|axis| axis.points as u32 + 1);
        let size = Size { width: cols.max(HEADER as u32), height: 1 + 3 * rows };
        Self { size, shown: None, filled: [None; 3] }
    }

    pub fn shows(&self, state: &State) -> bool {
        self.shown.as_ref().is_some_and(|(world, now, reached, weather)| {
            Arc::ptr_eq(world, &state.world)
                && (*now, *reached, *weather) == (state.now, state.reached.moment, state.weather)
        })
    }

    /// Forgets what it holds, after a write that failed.
    pub fn forget(&mut self) {
        (self.shown, self.filled) = (None, [None; 3]);
    }

    /// Calls `write` with the first row, the width and the texels of each part that must change.
    pub fn show(&mut self, state: &State, mut write: impl FnMut(usize, usize, &[[u32; 2]])) {
        let State { world, now, weather, .. } = state;
        if !self.shown.as_ref().is_some_and(|(shown, ..)| Arc::ptr_eq(shown, world)) {
            self.forget();
        }
        self.shown = Some((world.clone(), *now, state.reached.moment, *weather));
        let (sky, [cols, rows]) =
            (Sky::new(world, &now.calendar), world.lattice.map(|axis| axis.points));
        let tops = [0, 1, 2].map(|ahead| {
            let tick = now.tick() + ahead * TICK;
            let slot = (tick / TICK).rem_euclid(3) as usize;
            let top = 1 + slot * (self.size.height as usize / 3);
            let done = self.filled[slot]
                .filter(|held| (held.0, held.1) == (now.calendar, tick))
                .map_or(0, |held| held.2);
            let wanted = if ahead < 2 { rows } else { (now.fraction() * rows as f32) as usize };
            if weather.is_none() && done < wanted {
                let mut points = Vec::with_capacity((wanted - done) * cols);
                (done..wanted).for_each(|row| sky.row(tick, row, 0..cols, &mut points));
                let texels: Vec<[u32; 2]> = points.into_iter().map(bytemuck::cast).collect();
                write(top + done, cols, &texels);
                self.filled[slot] = Some((now.calendar, tick, wanted));
            }
            top as u32
        });
        write(0, HEADER, &header(state, [tops[0], tops[1]]));
    }
}

fn header(state: &State, tops: [u32; 2]) -> [[u32; 2]; HEADER] {
    let State { world, now, weather, .. } = state;
    let ([cols, rows], sweep) = (world.lattice, Sweep::new(&world.placement));
    let floats = |pair: [f32; 2]| pair.map(f32::to_bits);
    let own = weather.unwrap_or(Weather::new(0.0, 0.0).with_cloud(-1.0));

    // The detail is scaled so that a whole number of it goes around the world.
    let period = if world.wraps() { cols.length.round() as u32 } else { DETAIL_PERIOD };
    let scale = if world.wraps() { f64::from(period) / cols.length } else { 1.0 };
    let years = now.moment as f64 / now.calendar.year() as f64;
    let days = now.calendar.weather_shift + years * REAL_DAYS / now.calendar.stretch();
    let drift = (days / SYSTEM_DAYS * world.atlas().waves.system).rem_euclid(period.into());
    let degrees = [0, rows.points - 1]
        .map(|row| if world.options.spans_globe { world.degrees_at_point(row) } else { 90.0 });
    [
        [cols.start, cols.pitch],
        [rows.start, rows.pitch],
        tops,
        floats([now.fraction(), now.daylight()]),
        floats([now.anomaly_celsius, fraction(state.reached.moment)]),
        floats([own.celsius, own.precipitation_mm_per_day]),
        floats([own.cloud, own.wind_from.rem_euclid(360.0)]),
        floats(own.velocity()),
        [sweep.first, sweep.rows],
        floats(
            [cols.first, rows.first]
                .map(|first| (first as f64 * scale).rem_euclid(period.into()) as f32),
        ),
        [(drift as f32).to_bits(), period | u32::from(world.placement.has_seam()) << 31],
        floats([degrees[0] as f32, ((degrees[1] - degrees[0]) / (rows.points - 1) as f64) as f32]),
        floats([scale as f32, 0.0]),
    ]
}
