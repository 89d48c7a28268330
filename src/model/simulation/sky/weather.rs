//! A game's own weather.

use std::fmt;

use crate::base::error::Result;
use crate::base::options::{FINITE, check};

/// A name for the weather: what [`Conditions::kind`](crate::Conditions::kind) gives, and what [`Weather::named`] takes.
// Shaders, saves and formats such as postcard have a variant by its position, so new ones go last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub enum WeatherKind {
    /// Dry, with little cloud.
    #[default]
    Clear,
    /// Dry, with broken cloud.
    Cloudy,
    /// Dry and grey.
    Overcast,
    /// Dry, with thick fog.
    Fog,
    /// Rain.
    Rain,
    /// Rain and snow together.
    Sleet,
    /// Snow.
    Snow,
    /// Rain with thunder, or with a strong wind.
    Storm,
    /// Snow with a strong wind.
    Blizzard,
}

impl WeatherKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Clear,
        Self::Cloudy,
        Self::Overcast,
        Self::Fog,
        Self::Rain,
        Self::Sleet,
        Self::Snow,
        Self::Storm,
        Self::Blizzard,
    ];

    /// The °C within which it holds the day's mean, when it is asked for.
    pub(crate) fn limits(self) -> [Option<f32>; 2] {
        match self {
            Self::Rain | Self::Storm => [Some(5.0), None],
            Self::Sleet => [Some(0.3); 2],
            Self::Snow => [None, Some(-4.0)],
            Self::Blizzard => [None, Some(-8.0)],
            _ => [None; 2],
        }
    }
}

impl fmt::Display for WeatherKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_ascii_lowercase())
    }
}

/// Weather to put in place of the simulation's, over the whole map, with
/// [`set_weather`](crate::Climate::set_weather). Ask for it by name, or give its figures.
///
/// ```
/// use frostline::{Weather, WeatherKind};
///
/// let ambush = Weather::named(WeatherKind::Fog).with_fade_hours(0.5);
/// let measured = Weather::new(-3.0, 12.0).at_metres(2805.0).with_wind(22.0);
/// assert_eq!(measured.cloud, 1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weather {
    /// The day's mean on flat ground at [`metres`](Self::metres), from -100 to 100. Height, slope, the time of day and
    /// the anomaly still count. Weather that has a [`kind`](Self::kind) adds this to the simulation's own.
    pub celsius: f32,
    /// Rain or snow, as water; from 0 to 1000. The day is a real one, 1/365.25 of the
    /// year, however many days the game's year has.
    pub precipitation_mm_per_day: f32,
    /// From 0, clear, to 1, overcast. It starts at 1 if anything falls, and at 0 if not.
    pub cloud: f32,
    /// In metres a second, from 0 to 200. It starts at 0.
    pub wind: f32,
    /// Where the wind comes from, in degrees clockwise from the top of the map. It starts at 270.
    pub wind_from: f32,
    /// The day's mean relative humidity, from 0 to 1. Rain and fog raise it. It starts at 0.6.
    pub humidity: f32,
    /// From 0 to 1. It starts at 0.
    pub fog: f32,
    /// From 0 to 1. It starts at 0.
    pub thunder: f32,
    /// The game hours over which it comes, and goes again; from 0 to 10⁴.
    pub fade_hours: f32,
    /// The height at which it was measured. Higher ground is then wetter, as well as colder. With `None`, the temperature
    /// is that at 0 m, and as much falls at every height.
    pub metres: Option<f32>,
    /// The name that it was asked for by.
    pub kind: Option<WeatherKind>,
}

#[cfg(feature = "serde")]
crate::base::grown::serde! {
    Weather, starting as Self::new(0.0, 0.0), marked on cloud
    required [celsius, precipitation_mm_per_day, cloud, wind, wind_from]
    new [humidity, fog, thunder, fade_hours, metres, kind]
}

impl Weather {
    /// Still air at this temperature, with this much rain or snow. It comes at once.
    #[must_use]
    pub fn new(celsius: f32, precipitation_mm_per_day: f32) -> Self {
        let cloud = f32::from(precipitation_mm_per_day > 0.0);
        Self {
            celsius,
            precipitation_mm_per_day,
            cloud,
            wind: 0.0,
            wind_from: 270.0,
            humidity: 0.6,
            fog: 0.0,
            thunder: 0.0,
            fade_hours: 0.0,
            metres: None,
            kind: None,
        }
    }

    /// Weather that has this name in any season, at any height. Painted climate and influences act on top of it. It fades in over two game hours.
    ///
    /// The air is the simulation's own, held above freezing for rain and below it for snow. Sleet, snow and blizzards fall
    /// in game time: their rate is for a game day, however long the year is.
    #[must_use]
    pub fn named(kind: WeatherKind) -> Self {
        let [falling, cloud, wind, humidity] = match kind {
            WeatherKind::Clear => [0.0, 0.0, 2.0, 0.5],
            WeatherKind::Cloudy => [0.0, 0.55, 4.0, 0.65],
            WeatherKind::Overcast => [0.0, 1.0, 4.0, 0.8],
            WeatherKind::Fog => [0.0, 0.8, 0.5, 1.0],
            WeatherKind::Rain => [10.0, 1.0, 4.0, 0.9],
            WeatherKind::Sleet => [12.0, 1.0, 5.0, 0.9],
            WeatherKind::Snow => [20.0, 1.0, 3.0, 0.9],
            WeatherKind::Storm => [30.0, 1.0, 16.0, 0.9],
            WeatherKind::Blizzard => [70.0, 1.0, 18.0, 0.9],
        };
        let [fog, thunder] =
            [WeatherKind::Fog, WeatherKind::Storm].map(|its| f32::from(kind == its));
        Self {
            cloud,
            wind,
            humidity,
            fog,
            thunder,
            fade_hours: 2.0,
            kind: Some(kind),
            ..Self::new(0.0, falling)
        }
    }

    /// Sets [`metres`](Self::metres).
    #[must_use]
    pub fn at_metres(self, metres: f32) -> Self {
        Self { metres: Some(metres), ..self }
    }

    /// Sets [`humidity`](Self::humidity).
    #[must_use]
    pub fn with_humidity(self, humidity: f32) -> Self {
        Self { humidity, ..self }
    }

    /// Sets [`fog`](Self::fog).
    #[must_use]
    pub fn with_fog(self, fog: f32) -> Self {
        Self { fog, ..self }
    }

    /// Sets [`thunder`](Self::thunder).
    #[must_use]
    pub fn with_thunder(self, thunder: f32) -> Self {
        Self { thunder, ..self }
    }

    /// Sets [`fade_hours`](Self::fade_hours).
    #[must_use]
    pub fn with_fade_hours(self, fade_hours: f32) -> Self {
        Self { fade_hours, ..self }
    }

    /// Sets [`cloud`](Self::cloud).
    #[must_use]
    pub fn with_cloud(self, cloud: f32) -> Self {
        Self { cloud, ..self }
    }

    /// Sets [`wind`](Self::wind).
    #[must_use]
    pub fn with_wind(self, wind: f32) -> Self {
        Self { wind, ..self }
    }

    /// Sets [`wind_from`](Self::wind_from).
    #[must_use]
    pub fn with_wind_from(self, wind_from: f32) -> Self {
        Self { wind_from, ..self }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        check("celsius", self.celsius.into(), -100.0..=100.0)?;
        check("precipitation_mm_per_day", self.precipitation_mm_per_day.into(), 0.0..=1000.0)?;
        for (name, share) in [
            ("cloud", self.cloud),
            ("humidity", self.humidity),
            ("fog", self.fog),
            ("thunder", self.thunder),
        ] {
            check(name, share.into(), 0.0..=1.0)?;
        }
        check("fade_hours", self.fade_hours.into(), 0.0..=1e4)?;
        check("metres", self.metres.unwrap_or(0.0).into(), -4096.0..=12_288.0)?;
        check("wind", self.wind.into(), 0.0..=200.0)?;
        check("wind_from", self.wind_from.into(), FINITE)
    }
}
