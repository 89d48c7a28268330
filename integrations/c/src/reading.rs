//! Reading a climate

use engine::Climate as _;

use crate::climates::Climate;
use crate::clock::{Date, Seasons};
use crate::declare::{Absent, Bool, Shows};
use crate::maps::Surface;
use crate::pointers::{Fills, Out, Reads, Room};
use crate::status::some;

const NO_CELL: &str = "the cell is off the map, or the climate is classic";

mirror! {
    /// A name for the weather.
    pub enum WeatherKind { Clear, Cloudy, Overcast, Fog, Rain, Sleet, Snow, Storm, Blizzard }
}

impl Absent for WeatherKind {
    const NONE: Self = Self(-1);
    fn is_none(&self) -> bool {
        *self == Self::NONE
    }
}

mirror! {
    /// The air and the ground at one cell. Rates are for a real day, 1/365.25 of the year, however many days the game's has.
    pub struct Conditions {
        kind: WeatherKind,
        celsius: f32, precipitation_mm_per_day: f32, snow_share: f32, cloud: f32, wind: f32, wind_from: f32, snow_cm: f32,
        snow_water_mm: f32, ice_cm: f32, wetness: f32, shelter: f32, ground_celsius: f32, humidity: f32, fog: f32, thunder: f32,
        felt_celsius: f32, sun_height: f32, sun_bearing: f32, day_hours: f32, local_time: f32, warmer_celsius: f32,
        precipitation_scale: f32, sunlight: f32, snow_packing: f32, soil_water: f32, leaves: f32, autumn_leaves: f32,
        parched: f32, growth: f32, puddles: f32,
        /// The depth of a river's water over the land: in a flood, or where it is wider than a cell.
        flood_cm: f32,
    }
}

mirror! {
    /// One number of the conditions. Those with a range here can be written.
    pub enum Field {
        Celsius, PrecipitationMmPerDay, SnowShare, Cloud, Wind, WindFrom, SnowCm, SnowWaterMm, IceCm, Wetness, Shelter,
        GroundCelsius, Humidity, Fog, Thunder, FeltCelsius, SunHeight, SunBearing, DayHours, LocalTime, WarmerCelsius,
        PrecipitationScale, Sunlight, SnowPacking, SoilWater, Leaves, AutumnLeaves, Parched, Growth, Puddles, FloodCm,
    }
}

mirror! {
    /// What grows in a climate.
    pub enum Biome {
        Rainforest, Savanna, Desert, Steppe, Mediterranean, TemperateForest, ContinentalForest, Taiga, Tundra, IceCap,
    }
}

mirror! {
    /// A cell's average year.
    pub struct Normals { celsius: [f32; 12], precipitation_mm: f32, monthly_precipitation_mm: [f32; 12], surface: Surface, biome: Biome }
}

growable! {
    /// What both models have of a cell: the four bytes of the climate texture, from 0 to 1.
    pub struct Cell {
        /// Classic's base temperature, or the simulation's warmest month.
        temperature: f32,
        /// Under the simulation it follows the soil.
        moisture: f32,
        /// 1 is full cover.
        snow_depth: f32,
        /// The ground's temperature now.
        effective_temperature: f32,
        /// Whether water is frozen here.
        is_frozen: Bool,
    }
}

impl Shows<(&engine::ClimateGrid, i32, i32)> for Cell {
    fn of((grid, col, row): (&engine::ClimateGrid, i32, i32)) -> Self {
        Self {
            size: 0,
            temperature: grid.temperature(col, row),
            moisture: grid.moisture(col, row),
            snow_depth: grid.snow_depth(col, row),
            effective_temperature: grid.effective_temperature(col, row),
            is_frozen: Bool::of(grid.is_frozen(col, row, Some(engine::WATER_FREEZE_POINT))),
        }
    }
}

calls! {
    /// Gives its size in cells.
    fn frostline_climate_size(climate: Reads<Climate>, width: Out<u32>, height: Out<u32>) {
        width.write(climate.grid.width());
        height.write(climate.grid.height());
    }

    /// Gives a simulated cell's conditions.
    fn frostline_conditions(climate: Reads<Climate>, col: i32, row: i32, conditions: Fills<Conditions>) {
        conditions.put(some(climate.grid.conditions(col, row), NO_CELL)?);
    }

    /// Gives one number for each cell of a rectangle, or 0 off the map. For a field that can be written, it is far faster.
    fn frostline_read_field(
        climate: Reads<Climate>,
        field: Field,
        col: i32,
        row: i32,
        width: u32,
        height: u32,
        values: Room<f32>,
        capacity: usize,
    ) {
        climate.grid.read_field(field, [col, row], [width, height], values.cells(capacity, [width, height])?)?;
    }

    /// Gives a simulated cell's average year.
    fn frostline_normals(climate: Reads<Climate>, col: i32, row: i32, normals: Fills<Normals>) {
        normals.put(some(climate.grid.normals(col, row), NO_CELL)?);
    }

    /// Gives a cell under either model. Off the map it is all 0.
    fn frostline_cell(climate: Reads<Climate>, col: i32, row: i32, cell: Fills<Cell>) {
        cell.put((&climate.grid, col, row));
    }

    /// Gives the date as it is at a cell, which in the south has the opposite season.
    fn frostline_date_at(seasons: Reads<Seasons>, climate: Reads<Climate>, col: i32, row: i32, date: Fills<Date>) {
        date.put((&*seasons, some(seasons.evaluate_at(&climate.grid, col, row), "the cell is off the map")?));
    }
}
