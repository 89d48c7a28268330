//! A cell's weather, summed over some days.

use std::ops::Range;

use super::calendar::{Moment, Now, TICK};
use super::conditions::GROWS_ABOVE;
use super::ground::{FRESH_TIMES, PLANES, Sample};
use super::sky::{Reading, Sky};
use super::{Conditions, Forcing, State};
use crate::edit::Run;
use crate::overlay::{Influences, SHELTER, total};
use crate::season::{REAL_DAYS, SeasonCycle};
use crate::store::Planes;

/// The weather is read so many times in each game day.
const READINGS: usize = 48;

/// A cell's weather over some days, from [`SeasonCycle::totals`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Totals {
    /// Of the air, by day and night.
    pub mean_celsius: f32,
    /// The coldest that it was.
    pub least_celsius: f32,
    /// The warmest.
    pub greatest_celsius: f32,
    /// The rain that reached the ground. A game year has a real year's.
    pub rain_mm: f32,
    /// The depth of the snow that reached it, as it fell.
    pub snowfall_cm: f32,
    /// Both together, as water.
    pub precipitation_mm: f32,
    /// The game days on which the air went below 0 °C. They are counted from the start of the span.
    pub frost_days: u32,
    /// How far the air was above 5 °C, times the game days for which it was.
    pub growing_degree_days: f32,
}

impl State {
    /// The cell with only the influences that are part of its climate. Nothing says where the others have been.
    fn in_the_past(&self, sample: &Sample, influences: &Influences) -> Sample {
        let (mut past, mut sum) = (*sample, [[0; 3]]);
        let bytes = &mut past.cells[PLANES][..SHELTER];
        if bytes != [0; SHELTER] {
            let run = Run { row: sample.row, cols: sample.col..sample.col + 1, shift: 0 };
            for (_, influence) in influences.all().iter().filter(|(_, it)| !Forcing::is_passing(it))
            {
                influence.add_to(&mut sum, &run, &self.world.placement, 1);
            }
            bytes.copy_from_slice(&Forcing::word_of(total(sum[0])).to_le_bytes()[..SHELTER]);
        }
        past
    }

    /// `days` is not empty.
    pub fn totals(
        &self,
        (planes, influences): (&Planes, &Influences),
        sample: &Sample,
        seasons: &SeasonCycle,
        days: Range<f64>,
    ) -> Totals {
        let (world, now) = (&self.world, Now::of(seasons, self.world.options.ticks_per_day));
        let (calendar, sky, span) =
            (now.calendar, Sky::new(world, &now.calendar), days.end - days.start);
        let years_a_day = if calendar.days_per_year > 0.0 {
            (1.0 / calendar.days_per_year).min(1e6)
        } else {
            0.0
        };
        let count = (span * READINGS as f64 - 1e-6).ceil().max(1.0) as usize;
        let past = self.in_the_past(sample, influences);
        let lookouts = [&past, sample].map(|sample| {
            let mut lookout = self.lookout(planes, sample);
            lookout.fixed_hour = None;
            lookout
        });
        let mut held: Option<(Moment, [Reading; 2])> = None;
        let mut read = |day: f64| {
            let moment = now.moment + (day * years_a_day * calendar.year() as f64) as Moment;
            let then = Now {
                time_of_day: now.time_of_day.wrapping_add((day * 65_536.0) as i64 as u16),
                ..now.at(moment)
            };
            let (tick, alone) = (then.tick(), |tick| Reading::alone(&sky, tick, sample));
            let ends = match held {
                Some((last, ends)) if last == tick => ends,
                Some((last, [_, end])) if last + TICK == tick => [end, alone(tick + TICK)],
                _ => [tick, tick + TICK].map(alone),
            };
            held = Some((tick, ends));
            let since_last_step =
                (moment - calendar.moment(self.now.clock)) as f64 / calendar.year() as f64;
            let own = self.script.at(self.reached.moment
                + (since_last_step * self.reached.calendar.year() as f64) as Moment);
            let in_game_time = (calendar.days_per_year / REAL_DAYS) as f32;
            Conditions::of(
                &lookouts[usize::from(day >= 0.0)],
                &then,
                (ends[0].mix(ends[1], then.fraction()), own),
                [in_game_time, 0.0],
            )
        };

        let (mut sums, mut extremes, mut frosts) = ([0.0; 4], [f32::MAX, f32::MIN], (0, None));
        for at in 0..count {
            let here = read(days.start + span * (at as f64 + 0.5) / count as f64);
            let falling = here.precipitation_mm_per_day;
            let values = [
                here.celsius,
                falling,
                falling * here.snow_share,
                (here.celsius - GROWS_ABOVE).max(0.0),
            ];
            sums = std::array::from_fn(|part| sums[part] + f64::from(values[part]) / count as f64);
            extremes = [extremes[0].min(here.celsius), extremes[1].max(here.celsius)];
            if here.celsius < 0.0 && frosts.1 != Some(at / READINGS) {
                frosts = (frosts.0 + 1, Some(at / READINGS));
            }
        }
        let [fallen, as_snow] =
            [sums[1], sums[2]].map(|rate| rate * span * years_a_day * REAL_DAYS);
        Totals {
            mean_celsius: sums[0] as f32,
            least_celsius: extremes[0],
            greatest_celsius: extremes[1],
            rain_mm: (fallen - as_snow) as f32,
            snowfall_cm: (as_snow * FRESH_TIMES / 10.0) as f32,
            precipitation_mm: fallen as f32,
            frost_days: frosts.0,
            growing_degree_days: (sums[3] * span) as f32,
        }
    }
}
