//! Ice on a lake, and its scores.

use frostline::{Surface, Weather};

use crate::observations::{Lake, LakeWinter};
use crate::site::{self, longest_run};
use crate::{Result, mean};

/// Ice-on and ice-off, in days since 1 August of `year`.
pub struct Winter {
    pub year: i32,
    pub observed: [usize; 2],
    pub simulated: [usize; 2],
}

pub fn play(lake: &Lake, latitude: f64) -> Result<Vec<Winter>> {
    let days: Vec<_> = lake.celsius.iter().map(|&air| Weather::new(air as f32, 0.0)).collect();
    // A lake's date is the day during which it froze or opened, so it shows at that day's end.
    let evenings = &site::play(Surface::Lake, latitude, lake.start, &days)?[1..];
    let winter = |LakeWinter { year, days, ice }: &LakeWinter| {
        let ours = longest_run(evenings[days.clone()].iter().map(|day| day.ice_cm > 0.0));
        Winter { year: *year, observed: [ice.start, ice.end], simulated: [ours.start, ours.end] }
    };
    Ok(lake.winters.iter().map(winter).collect())
}

/// The mean absolute errors of ice-on and ice-off, in days.
pub fn errors(winters: &[Winter]) -> [Option<f64>; 2] {
    [0, 1].map(|at| {
        mean(winters.iter().map(|winter| winter.simulated[at].abs_diff(winter.observed[at]) as f64))
    })
}
