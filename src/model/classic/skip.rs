//! Bringing a climate through a long time in a bounded number of steps.

use std::f64::consts::TAU;

use super::Coefficients;
use crate::base::sort::sort_by;
use crate::map::Hemisphere;
use crate::season::{DAY_LENGTH, SeasonCycle};

/// The most steps in each of a skip's two even stretches. Twice this is the most in all.
const MOST_STEPS: f64 = 2048.0;

/// How much is played for snow too slow to forget its past within two years.
const MOST_YEARS: f64 = 8.0;

/// Some of the past, to be played in equal steps.
struct Stretch {
    /// Its start and its end, in days ago.
    from: f64,
    to: f64,
    steps: f64,
}

impl Stretch {
    fn new(from: f64, to: f64, steps_a_day: f64) -> Self {
        Self { from, to, steps: ((from - to) * steps_a_day).ceil().max(1.0) }
    }
}

/// Calls `step` with the cycle as it was at each step of the last `days`, and that step's seconds of
/// easing, or `None` to snap.
pub fn catch_up(seasons: &SeasonCycle, days: f64, mut step: impl FnMut(&SeasonCycle, Option<f64>)) {
    let options = seasons.options();
    if options.day_length == 0.0 {
        // Snow eases by the second, so days that have no length count as the usual ones.
        let mut timed = seasons.clone();
        timed.set_options(options.with_day_length(DAY_LENGTH)).ok();
        return catch_up(&timed, days, step);
    }
    if options.days_per_year == 0.0 {
        return step(seasons, Some(days * options.day_length));
    }
    // Snow forgets where it started once it has had time to fill and to melt, on each side of a solstice.
    let [fill, melt] = [options.accumulation_rate, options.melt_rate]
        .map(|rate| 1.0 / (rate * options.day_length).abs());
    let memory = 2.0 * (fill + melt);
    let forgets = fill + melt <= options.days_per_year;
    let played = days.min(if forgets { memory } else { MOST_YEARS * options.days_per_year });
    if forgets && played == memory {
        step(&days_ago(seasons, played), None);
    }
    for Stretch { from, to, steps } in stretches(seasons, played, fill.min(melt), fill.max(melt)) {
        let stride = (from - to) / steps;
        for at in 0..steps as u32 {
            let middle = from - (f64::from(at) + 0.5) * stride;
            step(&days_ago(seasons, middle), Some(stride * options.day_length));
        }
    }
    // Each step took the temperature of its middle, so one more sets that of the present.
    step(seasons, Some(0.0));
}

/// Cuts the last `played` days into steps in which snow, or its target, moves about one byte.
/// `fast` and `slow` are the days that snow takes to move all the way, at each of its two rates.
fn stretches(seasons: &SeasonCycle, played: f64, fast: f64, slow: f64) -> Vec<Stretch> {
    let (ending, bytes_a_day) =
        (played.min(2.0 * fast), (255.0 / fast).min(fastest_target(seasons)));
    let even = [(played, ending), (ending, 0.0)].into_iter().filter(|(from, to)| from > to);
    let even: Vec<Stretch> = even.map(|(from, to)| Stretch::new(from, to, bytes_a_day)).collect();
    if even.iter().all(|stretch| stretch.steps <= MOST_STEPS) {
        return even;
    }

    // That is too many steps, but few of them matter. Snow that moves at the fast rate soon reaches
    // its target and so forgets any error, unless the target turns back or the skip ends first.
    // So steps are short only near a solstice, and near the skip's start and end.
    let year = seasons.options().days_per_year;
    let near = fast.max(year * 1e-12);
    let solstices = (0..=MOST_YEARS as u32 + 1)
        .flat_map(|years| seasons.days_to_solstices().map(|ahead| f64::from(years) * year - ahead));
    let moments: Vec<f64> = solstices.chain([played, 0.0]).collect();
    let mut cuts: Vec<f64> = moments
        .iter()
        .flat_map(|at| [at + near, at - near])
        .map(|at| at.clamp(0.0, played))
        .collect();
    sort_by(&mut cuts, |a, b| b.total_cmp(a));
    cuts.dedup();
    let stretch = |cuts: &[f64]| {
        let is_near = moments.iter().any(|at| (at - cuts[0].midpoint(cuts[1])).abs() < near);
        Stretch::new(cuts[0], cuts[1], 255.0 / if is_near { near } else { slow.max(near) })
    };
    let mut stretches: Vec<Stretch> = cuts.windows(2).map(stretch).collect();

    // Only snow that takes over a year to fill and melt can still need more steps than allowed.
    let wanted: f64 = stretches.iter().map(|stretch| stretch.steps).sum();
    let share = ((2.0 * MOST_STEPS - stretches.len() as f64) / wanted).min(1.0);
    stretches.iter_mut().for_each(|stretch| stretch.steps = (stretch.steps * share).ceil());
    stretches
}

fn days_ago(seasons: &SeasonCycle, days: f64) -> SeasonCycle {
    let mut then = seasons.clone();
    // Only the phase matters, and from year 0 a few years back cannot overflow.
    then.set_year(0);
    then.advance_days(-days).ok();
    then
}

/// The most bytes a day by which any cell's target snow moves.
fn fastest_target(seasons: &SeasonCycle) -> f64 {
    let (coefficients, options) = (Coefficients::new(seasons, Hemisphere::Both), seasons.options());
    let lengths = options.season_lengths;
    let shortest = lengths.into_iter().fold(f64::MAX, f64::min) / lengths.iter().sum::<f64>()
        * options.days_per_year;
    // A season is a quarter turn of the cosine, and the snow curve's steepest slope is 1.5.
    let degrees = coefficients.polar.abs().max(coefficients.equator.abs()) * TAU / 8.0 / shortest;
    255.0 * 1.5 * degrees / coefficients.band.max(0.0001)
}
