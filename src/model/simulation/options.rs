//! The options of a simulated climate.

use super::NormalYear;
use super::climate::geography::EARTHS_TILT;
use crate::base::error::{Error, Result};
use crate::base::options::saved_options;
use crate::map::{Body, Hemisphere, METRES_A_LEVEL};

/// From pole to pole.
pub const MERIDIAN_METRES: f64 = 20_004_000.0;

/// What the height of a level may be.
pub const LEVEL_METRES: std::ops::RangeInclusive<f64> = 0.0..=1e4;

/// What the side of a cell may be.
pub const CELL_METRES: std::ops::RangeInclusive<f64> = 0.01..=1e6;

saved_options! {
    /// Where a simulated map lies, and what kind of place it is. The default is one temperate place;
    /// [`planet`](Self::planet) is a whole world.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, HeightMap, SimulationOptions};
    ///
    /// let map = HeightMap::from_metres(1, 1, vec![0.0])?;
    /// let january = |options| ClimateGrid::simulate(&map, &options).unwrap().normals(0, 0).unwrap().celsius[0];
    /// assert!(january(SimulationOptions::default().with_latitude(65.0)) < -10.0);
    /// assert!(january(SimulationOptions::default().with_latitude(-35.0)) > 20.0);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    pub struct SimulationOptions {
        /// The latitudes of the rows: a range, or [`Both`](Hemisphere::Both) for pole to pole. Default all at 47° north.
        hemisphere, with_hemisphere: Hemisphere = Hemisphere::Range { top: 47.0, bottom: 47.0 };
        /// Whether the map's width goes once around the globe. Air then crosses from one side edge to the
        /// other, and weather moves west in the tropics. Default false.
        spans_globe, with_spans_globe: bool = false;
        /// The height of one level, from 0 to 10⁴. Default 550. A map [from metres](crate::HeightMap::from_metres)
        /// has no use for it.
        level_metres, with_level_metres: f64 = METRES_A_LEVEL, range LEVEL_METRES, slider 0.0..=1000.0;
        /// The side of a cell, from 0.01 to 10⁶. It decides how steep slopes are and how far away the sea is.
        /// By default it follows from the latitudes, or is 100 if they are all the same.
        cell_metres, with_cell_metres: Option<f64> = None, range CELL_METRES;
        /// Chooses the weather. The normal year does not depend on it. Default 0.
        seed, with_seed: u64 = 0;
        /// How often a cell is brought up to date in a game day, from 1 to 10⁴. A year has at least 24
        /// ticks whatever this says. Default 48.
        ticks_per_day, with_ticks_per_day: u32 = 48, range 1.0..=1e4, slider 1.0..=192.0;
        /// The depth at which [`snow_depth`](crate::Climate::snow_depth) reaches 1, from 1 to 500.
        /// Default 25.
        full_snow_cm, with_full_snow_cm: f64 = 25.0, range 1.0..=500.0, slider 1.0..=100.0;
        /// Added to every temperature, from -60 to 60. Default 0.
        warmer_celsius, with_warmer_celsius: f64 = 0.0, range -60.0..=60.0, slider -15.0..=15.0;
        /// Multiplies rain and snow, from 0 to 10. Default 1.
        precipitation_scale, with_precipitation_scale: f64 = 1.0, range 0.0..=10.0, slider 0.0..=4.0;
        /// From 0, with steady temperatures, light winds and gentle rain, to 3, with wild swings and a year's
        /// rain in a few gales. Default 1.
        storminess, with_storminess: f64 = 1.0, range 0.0..=3.0, slider 0.0..=3.0;
        /// Makes the seasons milder, down to -1, or harsher, up to 1. Default 0.
        continentality, with_continentality: f64 = 0.0, range -1.0..=1.0, slider -1.0..=1.0;
        /// Puts the map's middle on the Earth, so many degrees east, from -180 to 180. Its climate is then that of its
        /// real surroundings. A map that spans the globe has no use for it. Default `None`.
        longitude, with_longitude: Option<f64> = None, range -180.0..=180.0;
        /// The climate at the map's middle, in place of the one that its geography would give. Default `None`.
        normal_year, with_normal_year: Option<NormalYear> = None;
        /// In degrees, from 0, with no seasons, to 90. Default 23.44, the Earth's.
        axial_tilt, with_axial_tilt: f64 = EARTHS_TILT, range 0.0..=90.0, slider 0.0..=90.0;
        /// Whether the sun rises in the west. Winds, currents and storms then run the other way too. Default false.
        turns_backward, with_turns_backward: bool = false;
        /// Where the prevailing wind comes from, in degrees clockwise from the top of the map, from 0 to 360. Rain shadows
        /// and drifts lie downwind. By default it is from the west, and from the east within 27° of the equator.
        wind_from, with_wind_from: Option<f64> = None, range 0.0..=360.0;
        /// For a game with no nights: the hour that it always is, everywhere, from 0 to 24. The sun and the air are then
        /// read at that hour, while the ground and [`totals`](crate::SeasonCycle::totals) still get whole days. Default `None`.
        fixed_hour, with_fixed_hour: Option<f64> = None, range 0.0..=24.0;
    }
    stored_in_order []
}

#[cfg(feature = "serde")]
crate::base::grown::serde! {
    SimulationOptions, starting as Self::default(), marked on full_snow_cm
    old [hemisphere, spans_globe, level_metres, cell_metres, seed, ticks_per_day, full_snow_cm, warmer_celsius, precipitation_scale, storminess, continentality]
    new [longitude, normal_year, axial_tilt, turns_backward, wind_from, fixed_hour]
}

impl SimulationOptions {
    /// A whole world: the rows run from the north pole to the south, and the columns around the globe.
    #[must_use]
    pub fn planet() -> Self {
        Self::default().with_hemisphere(Hemisphere::Both).with_spans_globe(true)
    }

    /// A real place, with its middle so many degrees north and east.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, HeightMap, SimulationOptions};
    ///
    /// let map = HeightMap::from_metres(1, 1, vec![50.0])?;
    /// let january = |options| ClimateGrid::simulate(&map, &options).unwrap().normals(0, 0).unwrap().celsius[0];
    /// let [bordeaux, harbin] = [-0.6, 126.6].map(|east| january(SimulationOptions::on_earth(45.0, east)));
    /// assert!(bordeaux > 3.0 && harbin < -8.0);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    #[must_use]
    pub fn on_earth(degrees_north: f64, degrees_east: f64) -> Self {
        Self::default().with_latitude(degrees_north).with_longitude(Some(degrees_east))
    }

    /// Puts the whole map at one latitude, in degrees north.
    #[must_use]
    pub fn with_latitude(self, degrees_north: f64) -> Self {
        self.with_latitudes(degrees_north, degrees_north)
    }

    /// Runs the rows from one latitude to another, in degrees north.
    #[must_use]
    pub fn with_latitudes(self, top: f64, bottom: f64) -> Self {
        self.with_hemisphere(Hemisphere::Range { top, bottom })
    }

    /// Refuses hex-world's two hemispheres, whose names say the opposite of what they seem to.
    pub(crate) fn check_hemisphere(&self) -> Result<()> {
        let ([top, bottom], hemisphere) = (self.degrees_north(), self.hemisphere);
        let likely = match hemisphere {
            Hemisphere::North => "with_latitudes(90.0, 0.0) for the northern half",
            Hemisphere::South => "with_latitudes(0.0, -90.0) for the southern half",
            _ => return Ok(()),
        };
        let reason = format!(
            "Hemisphere::{hemisphere:?} is hex-world's name for rows from {top}° to {bottom}° north; give degrees \
             north instead, as in with_latitude(-35.0) for one place or {likely} of a globe"
        );
        Err(Error::Misread { reason })
    }

    /// Of the top and bottom edges of the world.
    pub(crate) fn degrees_north(&self) -> [f64; 2] {
        [0.0, 1.0].map(|y| self.hemisphere.degrees_north(y))
    }

    pub(crate) fn smallest_sea_in(&self, world: [u32; 2]) -> Body {
        Body::smallest_sea(self.cell_metres_in(world))
    }

    /// The side of a cell, in a world of this width and height.
    pub(crate) fn cell_metres_in(&self, [width, height]: [u32; 2]) -> f64 {
        let [top, bottom] = self.degrees_north();
        self.cell_metres.unwrap_or(if top != bottom {
            ((top - bottom).abs() / 180.0 * MERIDIAN_METRES / f64::from(height)).max(0.01)
        } else if self.spans_globe {
            2.0 * MERIDIAN_METRES / f64::from(width)
        } else {
            100.0
        })
    }
}
