//! What a moment of the year is called.

use std::fmt;

/// The part of the year around a solstice or equinox. The phases given are for equal seasons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[doc(alias = "SeasonName")]
pub enum Season {
    /// Around phase 0.
    Winter,
    /// Around phase 0.25.
    Spring,
    /// Around phase 0.5.
    Summer,
    /// Around phase 0.75.
    #[doc(alias = "Fall")]
    Autumn,
}

impl Season {
    pub(super) const ALL: [Self; 4] = [Self::Winter, Self::Spring, Self::Summer, Self::Autumn];
}

/// The name in lower case, as in "spring".
impl fmt::Display for Season {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["winter", "spring", "summer", "autumn"][*self as usize])
    }
}

/// One moment of the year. It speaks for the north, unless it is from
/// [`evaluate_at`](crate::SeasonCycle::evaluate_at).
///
/// Its `Display` is a label such as "Early spring".
///
/// ```
/// use frostline::{Season, SeasonCycle};
///
/// let now = SeasonCycle::default().evaluate();
/// assert_eq!(now.season, Season::Spring);
/// assert_eq!(now.to_string(), "Mid spring");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeasonState {
    /// How much of the year has passed since midwinter, from 0 up to 1.
    pub phase: f64,
    /// Whole years counted.
    pub year: i64,
    /// 1 at midwinter and 0 at midsummer.
    pub winter: f64,
    /// 1 at mid-spring, when the year warms fastest, and 0 at mid-autumn.
    pub warming: f64,
    /// The season.
    pub season: Season,
    /// Which third of the season it is, from 0.
    pub(super) third: u8,
}

impl fmt::Display for SeasonState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", ["Early", "Mid", "Late"][usize::from(self.third)], self.season))
    }
}
