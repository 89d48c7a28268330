//! Looking ahead at one cell, by taking that cell alone through the very steps that the map will take.

use super::State;
use super::calendar::{Moment, TICK};
use super::ground::{Ground, ICE_CM, Spot};
use super::plan::Piece;
use super::state::{MOST_TICKS, whole};
use super::step::{Sweep, Ticks};
use crate::model::Site;
use crate::season::{Advance, SeasonCycle};

/// The most ticks that a search plays one by one. The rest of a longer year is played coarsely.
const LONGEST_SEARCH: i128 = 1 << 15;

impl State {
    /// The state and a cell after an `advance_days` and an `apply`. `None` off the map, or for days that
    /// the cycle refuses.
    pub fn forecast(
        &self,
        site: &Site<'_>,
        seasons: &SeasonCycle,
        days: f64,
    ) -> Option<(Self, Spot)> {
        let (spot @ Spot { col, row, words, overlay }, mut then) =
            (Spot::of(site)?, seasons.clone());
        then.advance_days(days).ok()?;
        let (mut state, mut cell) = (self.clone(), [words]);
        for step in self.steps(&then, Advance::AtOnce) {
            Piece::new(&step, col..col + 1, &(row..row + 1)).step_row(
                row,
                &mut cell,
                |_| overlay,
                |_, _| {},
            );
            state.note_step(&step);
        }
        Some((state, Spot { words: cell[0], ..spot }))
    }

    /// The days until `holds` first accepts a cell's effective temperature and its cm of ice, if the year is
    /// played through. It looks a year ahead, or as far as one call is exact if that is further.
    pub fn days_until(
        &self,
        site: &Site<'_>,
        seasons: &SeasonCycle,
        holds: impl Fn(u8, f32) -> bool,
    ) -> Option<f64> {
        let (state, Spot { col, row, words, overlay }) = self.forecast(site, seasons, 0.0)?;
        if holds(words[0].to_le_bytes()[3], Ground::read(words).ice() as f32 / ICE_CM) {
            return Some(0.0);
        }
        let (now, calendar, mut cell) = (state.now, state.now.calendar, [words]);
        if calendar.days_per_year == 0.0 {
            return None;
        }
        let end = whole(now.moment) + (calendar.ticks.max(MOST_TICKS) + 1) * TICK;
        let played = end.min(whole(now.moment) + LONGEST_SEARCH * TICK);
        let coarse = Ticks::coarse(played, end, MOST_TICKS.min((end - played) / TICK));
        let turn = Sweep::new(&self.world.placement).turn(row);

        let mut found: Option<Moment> = None;
        for step in state.steps_of(now, Ticks::played(now.moment, played).chain(coarse)) {
            Piece::new(&step, col..col + 1, &(row..row + 1)).step_row(
                row,
                &mut cell,
                |_| overlay,
                |tick, ground| {
                    if found.is_none()
                        && holds(
                            ground[0].temperature_byte() as u8,
                            ground[0].ice() as f32 / ICE_CM,
                        )
                    {
                        found = Some(step.ticks.interval(tick)[1] - TICK + turn);
                    }
                },
            );
            if let Some(then) = found {
                // A little more, so that the clock cannot round to the moment before.
                return Some(
                    ((then - now.moment) as f64 + 0.01) / calendar.year() as f64
                        * calendar.days_per_year,
                );
            }
        }
        None
    }
}
