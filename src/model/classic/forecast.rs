//! What a cell's goal will be, and when.

use super::rule::Rule;
use super::{Coefficients, State};
use crate::base::cell::BASE;
use crate::model::Site;
use crate::season::SeasonCycle;

impl State {
    pub fn forecast(&self, site: &Site<'_>, seasons: &SeasonCycle, days: f64) -> Option<[u8; 2]> {
        let (index, mut then) = (site.index()?, seasons.clone());
        then.advance_days(days).ok()?;
        let (base, y) =
            (site.planes.first.cells()[index][BASE], site.placement.y(site.cell.1 as u32));
        Some(Rule::goal_of_one(
            &Coefficients::new(&then, self.hemisphere),
            y,
            base,
            site.overlay(1),
        ))
    }
}

/// The first days at which `holds`, a test of temperature, does.
///
/// Temperature moves one way between solstices. So if the test ever holds, it holds at one of the next
/// two, and turns true just once on the way there. It jumps at a solstice whose season has no days, so both
/// sides of each are tried.
pub fn days_until(seasons: &SeasonCycle, holds: impl Fn(f64) -> bool) -> Option<f64> {
    let instant = 1e-12 * seasons.options().days_per_year;
    let around = |days: f64| [(days - instant).max(0.0), days, days + instant];
    let ends = || [0.0].into_iter().chain(seasons.days_to_solstices().into_iter().flat_map(around));
    let (mut not_yet, mut by) =
        [0.0].into_iter().chain(ends()).zip(ends()).find(|&(_, by)| holds(by))?;
    for _ in 0..64 {
        let middle = f64::midpoint(not_yet, by);
        if holds(middle) { by = middle } else { not_yet = middle }
    }
    Some(by)
}
