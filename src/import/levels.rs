//! From a terrain's samples to levels, and the options that suit it.

use super::raster::bad;
use super::voids::fill_voids;
use super::water::SHALLOWS;
use super::{Terrain, Units};
use crate::base::error::Result;
use crate::map::{HeightMap, Hemisphere, METRES_A_LEVEL, TemperatureOptions};
use crate::model::simulation::{CELL_METRES, SimulationOptions};

/// A level of one place that gives no heights. Its summit is then at 2400 m, where snow lasts into June.
const METRES_A_LEVEL_OF_A_PLACE: f64 = 200.0;

/// The most that the land of a pictured planet stands above its sea, as a mean. The Earth's is about 840 m, and much higher land is
/// all desert and snow.
const PLANETS_LAND_METRES: f64 = 900.0;

impl Terrain {
    /// The default options, with the file's latitudes as a [`Hemisphere::Range`] if it knows them. A tile's
    /// are those of its world.
    #[must_use]
    pub fn temperature_options(&self) -> TemperatureOptions {
        TemperatureOptions::default().with_hemisphere(self.hemisphere().unwrap_or_default())
    }

    /// The options for [`into_simulation_map`](Self::into_simulation_map)'s map, with all that the file says of
    /// its place on the Earth, heights and cell size. A file of the whole globe is a planet, and so is a picture that
    /// has a floor of sea and is twice as wide as it is tall. One that says nothing is a
    /// temperate place, with its summit at 2400 m.
    #[must_use]
    pub fn simulation_options(&self) -> SimulationOptions {
        self.simulation_options_as(self.place.spans_globe || self.looks_like_a_planet)
    }

    pub(crate) fn simulation_options_as(&self, is_planet: bool) -> SimulationOptions {
        let usual = if is_planet { SimulationOptions::planet() } else { Default::default() };
        let level_metres = match (self.metres_per_unit(), self.options.level_height) {
            (Some(unit), Some(height)) => unit * height,
            (None, None) if self.units() == Units::Unitless && !is_planet => {
                METRES_A_LEVEL_OF_A_PLACE
            }
            (None, None) if self.looks_like_a_planet => {
                METRES_A_LEVEL.min((PLANETS_LAND_METRES / self.mean_land_level()).round().max(1.0))
            }
            _ => METRES_A_LEVEL,
        };
        // A cell too large or small for the option is left to follow from the latitudes.
        let cell_metres = self.cell_metres().filter(|metres| CELL_METRES.contains(metres));
        usual
            .with_hemisphere(self.hemisphere().unwrap_or(usual.hemisphere))
            .with_longitude(self.place.longitude.filter(|_| !is_planet && !self.place.spans_globe))
            .with_level_metres(level_metres)
            .with_cell_metres(cell_metres)
    }

    fn mean_land_level(&self) -> f64 {
        let heights =
            self.raster.samples.iter().map(|&sample| f64::from(sample) - self.sea_level());
        let (sum, count) = heights
            .filter(|&height| height > 0.0)
            .fold((0.0, 0.0), |(sum, count), height| (sum + height, count + 1.0));
        sum / f64::max(count, 1.0) / self.level_height(&TemperatureOptions::default())
    }

    pub(super) fn hemisphere(&self) -> Option<Hemisphere> {
        self.place.world_latitudes.map(|[top, bottom]| Hemisphere::Range { top, bottom })
    }

    /// The sample that becomes level 0.
    #[must_use]
    pub fn sea_level(&self) -> f64 {
        let lowest = self.starts_at_its_lowest().then(|| self.range()[0].into());
        self.options.sea_level.or(lowest).unwrap_or(0.0)
    }

    /// Whether nothing says where the sea is, so that level 0 is put at the lowest sample.
    pub(super) fn starts_at_its_lowest(&self) -> bool {
        self.units() == Units::Unitless
            && !self.raster.sea_is_at_zero
            && self.options.sea_level.is_none()
            && self.options.tile_origin.is_none()
    }

    /// The height of one level, in the file's units. A unitless file's highest sample becomes the
    /// options' `elevation_max`.
    #[must_use]
    pub fn level_height(&self, options: &TemperatureOptions) -> f64 {
        self.options.level_height.unwrap_or_else(|| match self.metres_per_unit() {
            Some(unit) => METRES_A_LEVEL / unit,
            None if self.units() == Units::Levels => 1.0,
            None => {
                // With nothing above the sea there is no summit to scale by.
                let height = (self.summit() - self.sea_level()) / options.elevation_max;
                if height > 0.0 && height.is_finite() { height } else { 1.0 }
            }
        })
    }

    /// The sample that a unitless file is scaled by. Tiles must share theirs, and floats run to 1 by custom.
    fn summit(&self) -> f64 {
        match self.options.tile_origin {
            Some(_) => self.raster.ceiling.unwrap_or(1.0),
            None => self.range()[1].into(),
        }
    }

    /// Refuses a tile whose neighbours' scale cannot be guessed.
    pub(super) fn check_scale(&self) -> Result<()> {
        let has_no_scale = self.units() == Units::Unitless && self.options.level_height.is_none();
        if has_no_scale && f64::from(self.range()[1]) > self.summit() {
            return Err(bad(
                "this tile's heights go past 1 and have no unit, so the scale of its world is not known; \
                 set ImportOptions::metres_per_unit or ImportOptions::level_height",
            ));
        }
        Ok(())
    }

    /// The map for classic. Each void is filled from its surroundings, and the samples become levels.
    ///
    /// To classic, water is what lies below level 0. So a [water mask](Self::with_water_mask) lifts dry
    /// basins to that level, and sinks mountain lakes below it.
    ///
    /// # Errors
    /// The sea level and level height put a sample past what an `f32` holds.
    pub fn into_height_map(mut self, options: &TemperatureOptions) -> Result<HeightMap> {
        let earlier = self.earlier.take().and_then(|earlier| earlier.into_height_map(options).ok());
        let mut levels = self.take_levels(options)?;
        self.water.fit_levels(&mut levels);
        Ok(self.map_of(levels)?.with_earlier(earlier))
    }

    /// The map for the simulation, to go with [`simulation_options`](Self::simulation_options). It is
    /// [`into_height_map`](Self::into_height_map)'s, but that a water mask gives it surfaces and leaves
    /// its heights true.
    ///
    /// # Errors
    /// The sea level and level height put a sample past what an `f32` holds.
    pub fn into_simulation_map(mut self) -> Result<HeightMap> {
        let earlier = self.earlier.take().and_then(|earlier| earlier.into_simulation_map().ok());
        let levels = self.take_levels(&TemperatureOptions::default())?;
        let bodies = self.water.bodies(&self.placement, &levels)?;
        let map = self.map_of(levels)?.with_earlier(earlier);
        match bodies {
            Some(bodies) => map.with_bodies(bodies),
            None => Ok(map),
        }
    }

    fn take_levels(&mut self, options: &TemperatureOptions) -> Result<Vec<f32>> {
        let (sea, level) = (self.sea_level(), self.level_height(options));
        let mut samples = std::mem::take(&mut self.raster.samples);
        if self.nodata() > self.sea_voids {
            fill_voids(&mut samples, self.raster.size, self.nodata() - self.sea_voids)?;
        }
        for sample in &mut samples {
            *sample = match self.water.is_flat_sea(*sample) {
                true => SHALLOWS,
                false => ((f64::from(*sample) - sea) / level) as f32,
            };
        }
        Ok(samples)
    }

    fn map_of(&self, levels: Vec<f32>) -> Result<HeightMap> {
        HeightMap::new(self.width(), self.height(), levels)?
            .into_tile(self.placement.origin, self.placement.world)
    }
}
