//! What rebuilds a climate's base fields from its map.
//!
//! Saves store a recipe in place of the bytes, so what a given recipe makes can never change.

use super::blocks::Blocks;
use super::moisture::fill_moisture;
use super::temperature::fill_temperature;
use super::{HeightMap, METRES_A_LEVEL, Placement, Seeded, TemperatureOptions};
use crate::base::cell::Cell;
use crate::base::error::Result;
use crate::base::options::Options;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    pub temperature: TemperatureOptions,
    pub moisture: Option<Seeded>,
    /// Where temperature, and moisture, have since been set by hand.
    pub edited: [Option<Blocks>; 2],
}

impl Recipe {
    pub fn validate(&self) -> Result<()> {
        self.temperature.validate()?;
        self.moisture.map_or(Ok(()), |seeded| seeded.options.check_ranges())
    }

    /// Writes the fields that it covers, with the map placed at `placement`. It must be valid.
    pub fn fill(&self, map: &HeightMap, placement: &Placement, cells: &mut [Cell]) {
        let map = &*map.in_unit(false, METRES_A_LEVEL);
        fill_temperature(map, placement, &self.temperature, cells);
        if let Some(seeded) = &self.moisture {
            fill_moisture(map, placement, self.temperature.hemisphere, seeded, cells);
        }
    }
}
