//! What grows in a climate, by Köppen's rules.

use std::fmt;

/// The kind of country that a cell's normal year makes, after Köppen's classes of climate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
pub enum Biome {
    /// Every month is 18 °C or warmer, and any dry season is short (Köppen's Af and Am).
    Rainforest,
    /// Every month is 18 °C or warmer, and there is a long dry season (Aw and As).
    Savanna,
    /// Less than half of the rain that trees would need (BW).
    Desert,
    /// Enough rain for grass, but not for trees (BS).
    Steppe,
    /// Mild, wet winters and dry summers (Cs).
    Mediterranean,
    /// Rain in summer, and a coldest month above -3 °C (Cf and Cw).
    TemperateForest,
    /// Snowy winters, and four or more months of at least 10 °C (Da and Db).
    ContinentalForest,
    /// Snowy winters, and one to three months of at least 10 °C (Dc and Dd).
    Taiga,
    /// The warmest month thaws, but stays under 10 °C (ET).
    Tundra,
    /// Every month is below freezing (EF).
    IceCap,
}

impl Biome {
    /// Köppen's group: `'A'` tropical, `'B'` dry, `'C'` temperate, `'D'` snowy or `'E'` polar.
    #[must_use]
    pub fn koppen(self) -> char {
        match self {
            Self::Rainforest | Self::Savanna => 'A',
            Self::Desert | Self::Steppe => 'B',
            Self::Mediterranean | Self::TemperateForest => 'C',
            Self::ContinentalForest | Self::Taiga => 'D',
            Self::Tundra | Self::IceCap => 'E',
        }
    }

    /// Classifies a year from each month's mean and each month's total, starting in January.
    pub(crate) fn of(celsius: &[f32; 12], precipitation_mm: &[f32; 12]) -> Self {
        let (warmest, coldest) = (most(celsius), least(celsius));
        if warmest < 10.0 {
            return if warmest < 0.0 { Self::IceCap } else { Self::Tundra };
        }

        // Summer is whichever half of the year is warmer, so the hemisphere need not be known.
        let [from_april, from_october] = halves(celsius).map(|half| total(&half));
        let [mut summer, mut winter] = halves(precipitation_mm);
        if from_april < from_october {
            (summer, winter) = (winter, summer);
        }

        // Rain that falls in the heat is soon lost, so trees need more of it.
        let year = total(precipitation_mm);
        let allowance = match [summer, winter].map(|half| 3.0 * total(&half) >= 2.0 * year) {
            [true, _] => 280.0,
            [_, true] => 0.0,
            _ => 140.0,
        };
        let needed = 20.0 * total(celsius) / 12.0 + allowance;
        if year < needed {
            return if year < 0.5 * needed { Self::Desert } else { Self::Steppe };
        }

        if coldest >= 18.0 {
            // A very wet year carries a forest through a short drought.
            let lush = least(precipitation_mm) >= (100.0 - year / 25.0).min(60.0);
            if lush { Self::Rainforest } else { Self::Savanna }
        } else if coldest > -3.0 {
            let dry_summer = least(&summer) < least(&winter).min(most(&winter) / 3.0).min(40.0);
            if dry_summer { Self::Mediterranean } else { Self::TemperateForest }
        } else if celsius.iter().filter(|&&month| month >= 10.0).count() >= 4 {
            Self::ContinentalForest
        } else {
            Self::Taiga
        }
    }
}

impl fmt::Display for Biome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rainforest => "rainforest",
            Self::Savanna => "savanna",
            Self::Desert => "desert",
            Self::Steppe => "steppe",
            Self::Mediterranean => "mediterranean",
            Self::TemperateForest => "temperate forest",
            Self::ContinentalForest => "continental forest",
            Self::Taiga => "taiga",
            Self::Tundra => "tundra",
            Self::IceCap => "ice cap",
        })
    }
}

/// April to September, and October to March.
fn halves(months: &[f32; 12]) -> [[f32; 6]; 2] {
    [3, 9].map(|first| std::array::from_fn(|month| months[(first + month) % 12]))
}

fn total(months: &[f32]) -> f32 {
    months.iter().sum()
}

fn least(months: &[f32]) -> f32 {
    months.iter().copied().fold(f32::INFINITY, f32::min)
}

fn most(months: &[f32]) -> f32 {
    months.iter().copied().fold(f32::NEG_INFINITY, f32::max)
}

#[cfg(test)]
mod tests {
    use super::Biome::{self, *};

    fn year([january, july]: [f32; 2]) -> [f32; 12] {
        let summer = |month: usize| 0.5 - 0.5 * libm::cosf(month as f32 * 30_f32.to_radians());
        std::array::from_fn(|month| january + (july - january) * summer(month))
    }

    #[test]
    fn typical_years_get_their_biomes_in_either_hemisphere() {
        for (celsius, mm, biome, group) in [
            ([26.0, 27.0], [200.0, 150.0], Rainforest, 'A'),
            ([26.0, 27.0], [30.0, 400.0], Rainforest, 'A'),
            ([22.0, 29.0], [5.0, 190.0], Savanna, 'A'),
            ([14.0, 33.0], [5.0, 1.0], Desert, 'B'),
            ([-2.0, 23.0], [10.0, 50.0], Steppe, 'B'),
            ([10.0, 26.0], [90.0, 5.0], Mediterranean, 'C'),
            ([5.0, 18.0], [55.0, 45.0], TemperateForest, 'C'),
            ([-8.0, 19.0], [45.0, 85.0], ContinentalForest, 'D'),
            ([-30.0, 15.0], [15.0, 50.0], Taiga, 'D'),
            ([-25.0, 5.0], [5.0, 20.0], Tundra, 'E'),
            ([-45.0, -12.0], [5.0, 5.0], IceCap, 'E'),
        ] {
            let southern = |[january, july]: [f32; 2]| year([july, january]);
            assert_eq!(Biome::of(&year(celsius), &year(mm)), biome);
            assert_eq!(Biome::of(&southern(celsius), &southern(mm)), biome);
            assert_eq!(biome.koppen(), group);
        }
    }

    #[test]
    fn names_are_in_lower_case() {
        assert_eq!(TemperateForest.to_string(), "temperate forest");
    }
}
