//! Options
//!
//! Wherever a call makes something from options, NULL gives the defaults.
//!
//! ```c
//! frostline_SimulationOptions place = {.size = sizeof place};
//! frostline_default_simulation_options(&place);
//! place.hemisphere = frostline_latitudes(60.4, 60.4);
//! frostline_ready_made_year("oceanic", &place.normal_year);
//! ```

use crate::declare::{Absent, Bool, Given, Maybe, Shows, unknown};
use crate::pointers::{Fills, Out, Text};
use crate::status::{Failure, Result, Status};

codes! {
    /// How a map's rows lie on the globe.
    pub enum HemisphereKind {
        /// From the north pole to the south.
        Both,
        /// Classic only: from the equator to the north pole.
        North,
        /// Classic only: from the north pole to the equator.
        South,
        /// From `top` to `bottom`.
        Range,
    }
}

/// The latitudes of a map's rows.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Hemisphere {
    /// Whether the other two count.
    kind: HemisphereKind,
    /// Of the top edge, in degrees north.
    top: f64,
    /// Of the bottom edge.
    bottom: f64,
}

impl Given for Hemisphere {
    type Checked = engine::Hemisphere;
    fn check(self, _: &'static str) -> Result<engine::Hemisphere> {
        match self.kind {
            HemisphereKind::Both => Ok(engine::Hemisphere::Both),
            HemisphereKind::North => Ok(engine::Hemisphere::North),
            HemisphereKind::South => Ok(engine::Hemisphere::South),
            HemisphereKind::Range => {
                Ok(engine::Hemisphere::Range { top: self.top, bottom: self.bottom })
            }
            HemisphereKind(code) => Err(unknown("kind", code)),
        }
    }
}

impl Shows<engine::Hemisphere> for Hemisphere {
    fn of(value: engine::Hemisphere) -> Self {
        let (kind, top, bottom) = match value {
            engine::Hemisphere::North => (HemisphereKind::North, 0.0, 90.0),
            engine::Hemisphere::South => (HemisphereKind::South, 90.0, 0.0),
            engine::Hemisphere::Range { top, bottom } => (HemisphereKind::Range, top, bottom),
            _ => (HemisphereKind::Both, 90.0, -90.0),
        };
        Self { kind, top, bottom }
    }
}

impl Absent for Hemisphere {
    const NONE: Self = Self { kind: HemisphereKind(-1), top: 0.0, bottom: 0.0 };
    fn is_none(&self) -> bool {
        self.kind == Self::NONE.kind
    }
}

/// Rows that run from one latitude to another, in degrees north. For one place, give the same twice.
#[unsafe(no_mangle)]
pub extern "C" fn frostline_latitudes(top: f64, bottom: f64) -> Hemisphere {
    Hemisphere { kind: HemisphereKind::Range, top, bottom }
}

/// A climate as an atlas gives it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct NormalYear {
    /// Each month's mean, from January.
    celsius: [f32; 12],
    /// Each month's rain and snow, as water.
    precipitation_mm: [f32; 12],
    /// The height at which they hold.
    metres: f32,
    /// Whether the months are those of the north, and move by six on a southern map.
    follows_hemisphere: Bool,
}

impl Given for NormalYear {
    type Checked = engine::NormalYear;
    fn check(self, name: &'static str) -> Result<engine::NormalYear> {
        let mut year =
            engine::NormalYear::new(self.celsius, self.precipitation_mm).at_metres(self.metres);
        year.follows_hemisphere = self.follows_hemisphere.check(name)?;
        Ok(year)
    }
}

impl Shows<engine::NormalYear> for NormalYear {
    fn of(
        engine::NormalYear { celsius, precipitation_mm, metres, follows_hemisphere, .. }: engine::NormalYear,
    ) -> Self {
        Self { celsius, precipitation_mm, metres, follows_hemisphere: Bool::of(follows_hemisphere) }
    }
}

impl Absent for NormalYear {
    const NONE: Self = Self {
        celsius: [f32::NONE; 12],
        precipitation_mm: [0.0; 12],
        metres: 0.0,
        follows_hemisphere: Bool(0),
    };
    fn is_none(&self) -> bool {
        self.celsius[0].is_nan()
    }
}

mirror! {
    /// Where a simulated map lies, and what kind of place it is.
    #[starts_as(Default::default())]
    pub struct SimulationOptions {
        /// The latitudes of the rows. Default all at 47° north.
        hemisphere: Hemisphere,
        spans_globe: Bool,
        level_metres: f64,
        cell_metres: Maybe<f64>,
        seed: u64,
        ticks_per_day: u32,
        full_snow_cm: f64,
        warmer_celsius: f64,
        precipitation_scale: f64,
        storminess: f64,
        continentality: f64,
        longitude: Maybe<f64>,
        normal_year: Maybe<NormalYear>,
        axial_tilt: f64,
        turns_backward: Bool,
        wind_from: Maybe<f64>,
        fixed_hour: Maybe<f64>,
    }
}

mirror! {
    /// Under classic: whether a map spans climates.
    pub enum Scope { Continental, Local }
}

mirror! {
    /// The calendar. From `polar_amplitude` on, and in `scope`, the options are classic's alone.
    #[starts_as(Default::default())]
    pub struct SeasonOptions {
        phase: f64,
        /// Whether the clock stands still. Default false.
        paused: Bool,
        /// Whether the map spans climates or is one place.
        scope: Scope,
        days_per_year: f64,
        /// Seconds in a day; 0 stops `frostline_advance`. Default 120.
        day_length: f64,
        season_lengths: [f64; 4],
        /// Added to every temperature, where 1 is 37 °C. Default 0.
        temperature_anomaly: f64,
        polar_amplitude: f64,
        equator_amplitude: f64,
        local_summer: f64,
        local_amplitude: f64,
        /// Local scope: how much a cell's height and latitude count. Default 0.1, which leaves a peak nearly as warm as a valley.
        local_variation: f64,
        snow_threshold: f64,
        band: f64,
        accumulation_rate: f64,
        melt_rate: f64,
        opposite_hemispheres: Bool,
        hemisphere: Maybe<Hemisphere>,
    }
}

mirror! {
    /// Classic's base temperature, from 0 to 1.
    #[starts_as(Default::default())]
    pub struct TemperatureOptions {
        low_temperature: f64,
        high_temperature: f64,
        hemisphere: Hemisphere,
        temperature_jitter: f64,
        /// Which of four patterns of noise. `frostline_classic` chooses that by its seed.
        jitter_channel: u8,
        elevation_max: f64,
    }
}

mirror! {
    /// Classic's moisture, from 0 to 1. Distances are shares of the map.
    #[starts_as(Default::default())]
    pub struct MoistureOptions { wind_from: f64, reach: f64, rain_shadow: f64, wind_belts: Bool, moisture_jitter: f64 }
}

calls! {
    /// One temperate place, with cells of 100 m.
    fn frostline_default_simulation_options(options: Fills<SimulationOptions>) {
        options.put(engine::SimulationOptions::default());
    }

    /// A whole world, from pole to pole and around the globe.
    fn frostline_planet_options(options: Fills<SimulationOptions>) {
        options.put(engine::SimulationOptions::planet());
    }

    /// A year of 8 days of 120 seconds, from mid-April.
    fn frostline_default_season_options(options: Fills<SeasonOptions>) {
        options.put(engine::SeasonOptions::default());
    }

    /// Cold poles at the top and the bottom, and a hot equator.
    fn frostline_default_temperature_options(options: Fills<TemperatureOptions>) {
        options.put(engine::TemperatureOptions::default());
    }

    /// A wind from the left.
    fn frostline_default_moisture_options(options: Fills<MoistureOptions>) {
        options.put(engine::MoistureOptions::default());
    }

    /// Gives a climate by its name, such as "oceanic", "mediterranean" or "tundra". The error for any other lists them all.
    fn frostline_ready_made_year(name: Text, year: Out<NormalYear>) {
        let all = engine::NormalYear::READY_MADE;
        let Some((_, found)) = all.iter().find(|(own, _)| own.eq_ignore_ascii_case(&name)) else {
            let names: Vec<&str> = all.iter().map(|(own, _)| *own).collect();
            return Err(Failure(Status::OutOfRange, format!("name is {name:?}, but must be one of {}", names.join(", "))));
        };
        year.write(NormalYear::of(*found));
    }
}
