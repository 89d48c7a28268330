//! Seasons of unequal length, and what an advance crossed.

use super::Season;

/// The phases that cut the year into pieces: 0, the starts of spring, summer, autumn and winter, and 1.
fn starts(lengths: [f64; 4]) -> [f64; 6] {
    let [winter, spring, summer, autumn] = lengths;
    let (year, first) = (winter + spring + summer + autumn, winter / 2.0);
    [0.0, first, first + spring, first + spring + summer, first + spring + summer + autumn, year]
        .map(|start| start / year)
}

/// The phase of a year of equal seasons that is as far through the same season.
pub fn even_phase(phase: f64, lengths: [f64; 4]) -> f64 {
    if lengths.iter().all(|&length| length == lengths[0]) {
        return phase;
    }
    let (from, to) = (starts(lengths), starts([1.0; 4]));
    let piece = from[1..5].partition_point(|&start| start <= phase);
    to[piece]
        + (to[piece + 1] - to[piece]) * (phase - from[piece]) / (from[piece + 1] - from[piece])
}

pub fn midsummer(lengths: [f64; 4]) -> f64 {
    f64::midpoint(starts(lengths)[2], starts(lengths)[3])
}

/// The turns of season and year that one advance passed. Winding back counts them as negative.
///
/// ```
/// use frostline::{Season, SeasonCycle};
///
/// let mut seasons = SeasonCycle::default(); // mid-spring, of a year of eight days
/// let crossed = seasons.advance_days(6.5)?;
/// assert_eq!((crossed.years, crossed.seasons), (1, 3));
/// assert!(crossed.entered().eq([Season::Summer, Season::Autumn, Season::Winter]));
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crossed {
    /// The change in the year count.
    pub years: i64,
    /// The number of times that the season changed.
    pub seasons: i64,
    pub(super) from: Season,
}

impl Crossed {
    /// Each season that was entered, in order.
    pub fn entered(&self) -> impl Iterator<Item = Season> + use<> {
        let (from, turn) = (self.from as u64, if self.seasons < 0 { 3 } else { 1 });
        (1..=self.seasons.unsigned_abs())
            .map(move |count| Season::ALL[((from + count % 4 * turn) % 4) as usize])
    }
}
