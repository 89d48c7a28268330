//! The numbers of [`Conditions`], by name.

use super::Conditions;
use super::ground::edits::{CELSIUS, DEPTH, ICE, PACKING, SOIL, WATER, WETNESS};
use super::ground::{FIELDS, FULL_SOIL, ICE_CM, StoredField};
use crate::base::error::{Error, Result};

macro_rules! fields {
    ($($(#[$doc:meta])* $variant:ident: $number:ident,)*) => {
        /// One number of [`Conditions`], for [`read_field`](crate::Climate::read_field) and the calls that edit.
        ///
        /// Those with a range here are stored in each cell, and can be written. The others follow from the sky.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
        #[non_exhaustive]
        pub enum Field {$(
            #[doc = concat!("[`Conditions::", stringify!($number), "`].")]
            $(#[$doc])*
            $variant,
        )*}

        impl Field {
            /// Every field.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in [`Conditions`], such as `"snow_cm"`.
            #[must_use]
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($number),)*
                }
            }
        }

        impl Conditions {
            /// One of its numbers.
            #[must_use]
            pub fn get(&self, field: Field) -> f32 {
                // With no `..`, a number that has no field does not compile.
                let Self { $($number,)* kind: _ } = *self;
                match field {
                    $(Field::$variant => $number,)*
                }
            }
        }
    };
}

// Formats such as postcard store a variant by its position, so new ones go last.
fields! {
    Celsius: celsius,
    PrecipitationMmPerDay: precipitation_mm_per_day,
    SnowShare: snow_share,
    Cloud: cloud,
    Wind: wind,
    WindFrom: wind_from,
    /// From 0 to 1638. Snow that an edit leaves is as dense as it was, and snow that it adds is five times as deep as
    /// its water. Open water holds none.
    SnowCm: snow_cm,
    /// From 0 to 4096. The depth follows in the same way.
    SnowWaterMm: snow_water_mm,
    /// From 0 to 512. Land holds none, and the snow on broken ice sinks.
    IceCm: ice_cm,
    /// From 0 to 1. Water holds none.
    Wetness: wetness,
    /// From 0 to 1. It is the only field that classic has.
    Shelter: shelter,
    /// From -128 to 128. Open water goes no lower than its freezing point, and water under ice stays there.
    GroundCelsius: ground_celsius,
    Humidity: humidity,
    Fog: fog,
    Thunder: thunder,
    FeltCelsius: felt_celsius,
    SunHeight: sun_height,
    SunBearing: sun_bearing,
    DayHours: day_hours,
    LocalTime: local_time,
    /// From -64 to 64, in quarters. Like terrain it lasts, and counts in the cell's normals and biome.
    WarmerCelsius: warmer_celsius,
    /// From 0 to 8, in 16ths. It lasts in the same way.
    PrecipitationScale: precipitation_scale,
    Sunlight: sunlight,
    /// From 0 to 1. To raise it tramples the snow, which keeps its water and sinks to at most twice that in depth.
    #[doc(alias = "trample")]
    SnowPacking: snow_packing,
    /// From 0 to 1. To water a field by so many mm, add a 250th of that.
    #[doc(alias = "irrigate")]
    SoilWater: soil_water,
    Leaves: leaves,
    AutumnLeaves: autumn_leaves,
    Parched: parched,
    Growth: growth,
    Puddles: puddles,
    FloodCm: flood_cm,
}

/// How a field that can be written is stored.
#[derive(Clone, Copy, Debug)]
pub struct Storage {
    /// That of an edit of the ground. Shelter and what is painted have none.
    pub verb: Option<u32>,
    /// Only its units and its range count, and whether it is paint.
    pub numbers: StoredField,
}

impl Field {
    pub(crate) fn storage(self) -> Result<Storage> {
        let of_ground = |verb, numbers| Ok(Storage { verb: Some(verb), numbers });
        let remedy = match self {
            Self::SnowCm => return of_ground(DEPTH, FIELDS.depth),
            Self::SnowWaterMm => return of_ground(WATER, FIELDS.water),
            Self::IceCm => {
                let ice = StoredField {
                    per_unit: ICE_CM,
                    least: 0,
                    mask: FIELDS.heat.most(),
                    ..FIELDS.heat
                };
                return of_ground(ICE, ice);
            }
            Self::Wetness => return of_ground(WETNESS, FIELDS.wetness),
            Self::SnowPacking => return of_ground(PACKING, FIELDS.wetness),
            Self::SoilWater => {
                return of_ground(SOIL, StoredField { mask: FULL_SOIL, ..FIELDS.soil });
            }
            Self::GroundCelsius => return of_ground(CELSIUS, FIELDS.heat),
            Self::Shelter => {
                let numbers = StoredField { per_unit: 255, least: 0, mask: 255, ..FIELDS.wetness };
                return Ok(Storage { verb: None, numbers });
            }
            Self::WarmerCelsius => {
                return Ok(Storage { verb: None, numbers: FIELDS.painted_warmth });
            }
            Self::PrecipitationScale => {
                return Ok(Storage {
                    verb: None,
                    numbers: StoredField { least: 0, ..FIELDS.painted_rain },
                });
            }
            Self::Celsius | Self::FeltCelsius => {
                "use set_influence or set_weather for the air, or write warmer_celsius or ground_celsius"
            }
            Self::SunHeight | Self::SunBearing | Self::DayHours | Self::LocalTime => {
                "it follows the cycle's time and the latitude"
            }
            Self::Sunlight => {
                "it follows the sun, the cloud and the terrain, so write shelter for shade"
            }
            Self::Leaves | Self::AutumnLeaves | Self::Parched | Self::Growth => {
                "plants follow the warmth and the soil, so use set_influence or write soil_water"
            }
            Self::Puddles => "write wetness",
            Self::FloodCm => "it follows the rivers, so use set_weather or set_inflow",
            Self::SnowShare => {
                "it follows the temperature of the air, so use set_influence or set_weather"
            }
            Self::WindFrom | Self::Humidity | Self::Fog | Self::Thunder => "use set_weather",
            Self::PrecipitationMmPerDay | Self::Cloud | Self::Wind => {
                "use set_weather or set_influence"
            }
        };
        Err(Error::ReadOnly { field: self.name(), remedy })
    }
}
