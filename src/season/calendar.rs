//! Seasons of unequal length, and what an advance crossed.

use super::Season;

/// One game year is one real year's worth of snow, melt and rain.
pub const REAL_DAYS: f64 = 365.25;

/// The phases that cut the year into pieces: 0, the starts of spring, summer, autumn and winter, and 1.
fn starts(lengths: [f64; 4]) -> [f64; 6] {
    let [winter, spring, summer, autumn] = lengths;
    let (year, first) = (winter + spring + summer + autumn, winter / 2.0);
    [0.0, first, first + spring, first + spring + summer, first + spring + summer + autumn, year]
        .map(|start| start / year)
}

/// The phase that is as far through the same season, in a year whose seasons have other lengths.
pub fn same_season(phase: f64, lengths: [f64; 4], other: [f64; 4]) -> f64 {
    let (from, to) = (starts(lengths), starts(other));
    if from == to {
        return phase;
    }
    let piece = from[1..5].partition_point(|&start| start <= phase);
    to[piece]
        + (to[piece + 1] - to[piece]) * (phase - from[piece]) / (from[piece + 1] - from[piece])
}

/// [`same_season`] in a year of equal seasons.
pub fn even_phase(phase: f64, lengths: [f64; 4]) -> f64 {
    let is_even = lengths.iter().all(|&length| length == lengths[0]);
    if is_even { phase } else { same_season(phase, lengths, [1.0; 4]) }
}

/// How many times longer weather lasts than it really does. At its real pace, a storm in a year of
/// eight days would pass in seconds.
pub fn stretch(days_per_year: f64) -> f64 {
    libm::pow(REAL_DAYS / days_per_year.clamp(1.0, REAL_DAYS), 0.66)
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
    from: Season,
    /// Whether the year has each season.
    has: [bool; 4],
}

impl Crossed {
    /// Between two times, each a year and the seasons since the winter that it began in.
    pub(super) fn between([from, to]: [(i64, u32); 2], lengths: [f64; 4]) -> Self {
        let has = lengths.map(|length| length > 0.0);
        let begun = |seasons: u32| (1..=seasons).filter(|at| has[*at as usize % 4]).count() as i64;
        let years = to.0.saturating_sub(from.0);
        let seasons = years.saturating_mul(begun(4)).saturating_add(begun(to.1) - begun(from.1));
        let seasons = if begun(4) > 1 { seasons } else { 0 };
        Self { years, seasons, from: Season::ALL[from.1 as usize % 4], has }
    }

    /// Each season that was entered, in order.
    pub fn entered(&self) -> impl Iterator<Item = Season> + use<> {
        let (from, turn) = (self.from as usize, if self.seasons < 0 { 3 } else { 1 });
        let year = [1, 2, 3, 4].map(|count| Season::ALL[(from + count * turn) % 4]);
        let has = self.has;
        let turns = year.into_iter().filter(move |&season| has[season as usize]).cycle();
        (0..self.seasons.unsigned_abs()).zip(turns).map(|(_, season)| season)
    }
}
