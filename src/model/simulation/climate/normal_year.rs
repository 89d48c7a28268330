//! A designer's own climate.

use std::array::from_fn;
use std::ops::RangeInclusive;

use super::Air;
use super::geography::{self, LAPSE, RAIN_GAIN};
use crate::base::bytes::{Reader, Stored};
use crate::base::error::{Error, Result};
use crate::base::options::{Checked, check};

/// A climate as an atlas gives it, for [`SimulationOptions::normal_year`](crate::SimulationOptions::normal_year).
/// The weather strays from it day by day, and comes to it over the years.
///
/// ```
/// use frostline::{Biome, Climate, ClimateGrid, HeightMap, NormalYear, SimulationOptions};
///
/// let celsius = [2.6, 2.3, 3.8, 7.2, 10.7, 13.6, 15.6, 15.4, 12.6, 8.6, 5.3, 3.1];
/// let mm = [290.0, 230.0, 210.0, 140.0, 110.0, 130.0, 160.0, 210.0, 250.0, 270.0, 280.0, 290.0];
/// let bergen = NormalYear::new(celsius, mm).at_metres(12.0);
///
/// let map = HeightMap::from_metres(1, 1, vec![12.0])?;
/// for (latitude, year, biome) in [(60.4, bergen, Biome::TemperateForest), (-34.0, NormalYear::MEDITERRANEAN, Biome::Mediterranean)] {
///     let place = SimulationOptions::default().with_latitude(latitude).with_normal_year(Some(year));
///     assert_eq!(ClimateGrid::simulate(&map, &place)?.normals(0, 0).unwrap().biome, biome);
/// }
/// # Ok::<(), frostline::Error>(())
/// ```
///
/// In JSON it is an object of these fields, or the name of a ready-made one, such as `"oceanic"`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct NormalYear {
    /// Each month's mean, from January; each from -90 to 60.
    pub celsius: [f32; 12],
    /// Each month's rain and snow, as water; each from 0 to 5000.
    pub precipitation_mm: [f32; 12],
    /// The height at which they hold. Higher ground is colder and wetter. It starts at 0.
    pub metres: f32,
    /// Whether the months are those of the north, and move by six on a southern map. The ready-made ones do.
    pub follows_hemisphere: bool,
}

macro_rules! ready_made {
    ($($(#[$doc:meta])* $name:ident = [$($celsius:literal),*], [$($mm:literal),*];)*) => {
        impl NormalYear {
            $(
                $(#[$doc])*
                pub const $name: Self = Self { follows_hemisphere: true, ..Self::new([$($celsius as f32),*], [$($mm as f32),*]) };
            )*

            /// Each ready-made one, with its name.
            pub const READY_MADE: &[(&str, Self)] =
                &[$((const_format::map_ascii_case!(const_format::Case::Camel, stringify!($name)), Self::$name)),*];
        }
    };
}

ready_made! {
    /// Mild and damp all year, as in Ireland or Brittany.
    OCEANIC = [5, 5, 7, 9, 12, 15, 17, 17, 15, 11, 8, 6], [110, 85, 80, 65, 65, 65, 65, 75, 80, 110, 115, 120];
    /// Mild, wet winters and hot, dry summers, as in Sicily or California.
    MEDITERRANEAN = [10, 11, 13, 15, 19, 23, 26, 26, 23, 19, 15, 11], [90, 80, 60, 45, 25, 8, 2, 6, 35, 75, 100, 105];
    /// Short winters and steamy summers, as in Shanghai or Atlanta.
    SUBTROPICAL = [6, 8, 12, 17, 21, 25, 28, 28, 24, 19, 13, 8], [80, 85, 100, 95, 105, 150, 150, 150, 120, 75, 75, 70];
    /// Snowy winters and warm summers, as in Moscow or Minnesota.
    CONTINENTAL = [-8, -7, -1, 7, 14, 18, 21, 19, 13, 6, 0, -5], [40, 35, 40, 45, 65, 85, 90, 80, 65, 55, 50, 45];
    /// Long, bitter winters and a short summer, as in Siberia or the Yukon.
    SUBARCTIC = [-24, -20, -12, -1, 8, 14, 17, 13, 7, -3, -15, -21], [20, 18, 16, 18, 30, 50, 65, 60, 45, 35, 28, 24];
    /// A summer too cool for trees, as on the Arctic coasts.
    TUNDRA = [-26, -26, -23, -15, -5, 3, 7, 6, 1, -7, -17, -23], [12, 10, 10, 12, 14, 20, 32, 36, 30, 24, 16, 13];
    /// Frost in every month, as in the middle of Greenland.
    ICE_CAP = [-38, -39, -36, -29, -19, -11, -8, -11, -19, -28, -34, -37], [18, 16, 16, 16, 18, 18, 22, 24, 24, 22, 20, 18];
    /// Dry grassland with hard winters and hot summers, as in Kazakhstan or Montana.
    STEPPE = [-8, -6, 1, 10, 17, 22, 24, 23, 16, 8, 0, -6], [14, 12, 18, 26, 40, 46, 38, 30, 24, 20, 16, 14];
    /// Hot and all but rainless, as in the Sahara or Arabia.
    DESERT = [14, 17, 21, 26, 31, 34, 35, 35, 32, 27, 20, 15], [10, 8, 8, 5, 2, 0, 0, 0, 1, 3, 6, 9];
    /// Hot, with one rainy season and a long drought, as in the Sudan belt of Africa.
    SAVANNA = [25, 27, 30, 31, 30, 28, 26, 26, 26, 27, 27, 25], [0, 2, 12, 45, 100, 145, 220, 270, 190, 65, 5, 1];
    /// A dry winter, and then a deluge, as in western India or Myanmar.
    MONSOON = [24, 25, 27, 29, 30, 28, 27, 27, 27, 28, 27, 25], [3, 3, 8, 30, 180, 620, 780, 560, 320, 130, 30, 6];
    /// Hot and wet in every month, as in the Amazon or Borneo.
    RAINFOREST = [26, 26, 27, 27, 27, 27, 26, 26, 27, 27, 27, 26], [240, 210, 240, 270, 250, 190, 160, 150, 180, 230, 260, 270];
}

impl NormalYear {
    /// Twelve mean temperatures and twelve totals of rain and snow, from January, at sea level.
    #[must_use]
    pub const fn new(celsius: [f32; 12], precipitation_mm: [f32; 12]) -> Self {
        Self { celsius, precipitation_mm, metres: 0.0, follows_hemisphere: false }
    }

    /// Sets [`metres`](Self::metres).
    #[must_use]
    pub const fn at_metres(self, metres: f32) -> Self {
        Self { metres, ..self }
    }

    pub(super) fn air(&self, degrees_north: f64) -> Air {
        let (later, km) =
            (6 * usize::from(self.follows_hemisphere && degrees_north < 0.0), self.metres / 1000.0);
        let celsius = from_fn(|month| self.celsius[(month + later) % 12] + LAPSE as f32 * km);
        let wetter = 1.0 + RAIN_GAIN as f32 * km.clamp(0.0, 3.0);
        Air {
            celsius,
            mm: from_fn(|month| self.precipitation_mm[(month + later) % 12] / wetter),
            continentality: geography::continentality_of(&celsius, degrees_north),
        }
    }
}

impl Checked for NormalYear {
    fn check_range(&self, _: &'static str, _: RangeInclusive<f64>) -> Result<()> {
        for (name, months, least, most) in [
            ("normal_year.celsius", self.celsius, -90.0, 60.0),
            ("normal_year.precipitation_mm", self.precipitation_mm, 0.0, 5000.0),
        ] {
            if let Some(at) = months.iter().position(|value| !(least..=most).contains(value)) {
                let expected = format!("from {least} to {most}; it is that of month {}", at + 1);
                return Err(Error::OutOfRange { name, value: months[at].into(), expected });
            }
        }
        check("normal_year.metres", self.metres.into(), -4096.0..=12_288.0)
    }
}

impl Stored for NormalYear {
    fn write(&self, to: &mut Vec<u8>) {
        ([self.celsius, self.precipitation_mm], (self.metres, self.follows_hemisphere)).write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let ([celsius, precipitation_mm], (metres, follows_hemisphere)) = from.get()?;
        Ok(Self { celsius, precipitation_mm, metres, follows_hemisphere })
    }
}

#[cfg(feature = "serde")]
mod by_name_or_in_full {
    use std::fmt;

    use serde::de::value::MapAccessDeserializer;
    use serde::de::{Error, MapAccess, Visitor};
    use serde::{Deserialize, Deserializer};

    use super::NormalYear;

    #[derive(Deserialize)]
    #[serde(remote = "NormalYear", rename_all = "camelCase", deny_unknown_fields)]
    struct InFull {
        celsius: [f32; 12],
        precipitation_mm: [f32; 12],
        #[serde(default)]
        metres: f32,
        #[serde(default)]
        follows_hemisphere: bool,
    }

    impl<'de> Deserialize<'de> for NormalYear {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            if from.is_human_readable() {
                from.deserialize_any(Either)
            } else {
                InFull::deserialize(from)
            }
        }
    }

    struct Either;

    impl<'de> Visitor<'de> for Either {
        type Value = NormalYear;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            NormalYear::READY_MADE.iter().try_for_each(|(name, _)| write!(f, "`{name}`, "))?;
            f.write_str("or an object with `celsius` and `precipitationMm`")
        }

        fn visit_str<E: Error>(self, name: &str) -> Result<NormalYear, E> {
            let letters = name.replace([' ', '_', '-'], "");
            let found =
                NormalYear::READY_MADE.iter().find(|(own, _)| own.eq_ignore_ascii_case(&letters));
            found
                .map(|(_, year)| *year)
                .ok_or_else(|| E::invalid_value(serde::de::Unexpected::Str(name), &self))
        }

        fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<NormalYear, A::Error> {
            InFull::deserialize(MapAccessDeserializer::new(fields))
        }
    }
}
