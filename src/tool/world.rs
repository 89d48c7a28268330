//! From the flags to a map and its options. Flags override the config file, which overrides what
//! the map suggests.

use super::config::Config;
use super::failure::{About, Result};
use super::flags::{WorldFlags, in_flag_terms};
use crate::{ClimateGrid, HeightMap, Hemisphere, Terrain};

const EARTH: &[u8] = include_bytes!("../../assets/earth.png");
const EARTH_SEA_LEVEL: f64 = 11_000.0;

/// The temperature jitter for real terrain, whose own detail the larger default would blot out.
const REAL_PLACE_JITTER: f64 = 0.02;

#[derive(Debug)]
pub struct World {
    pub map: HeightMap,
    pub config: Config,
    pub seed: u64,
    /// What was assumed, for the user.
    pub assumptions: Vec<String>,
}

impl World {
    pub fn load(flags: &WorldFlags) -> Result<Self> {
        let reading = flags.reading.options();
        let name = flags.map.as_deref().unwrap_or("the built-in Earth".as_ref());
        let terrain = match &flags.map {
            Some(path) => Terrain::open(path, &reading),
            None => Terrain::from_bytes(
                EARTH,
                "",
                &reading.with_sea_level(reading.sea_level.or(Some(EARTH_SEA_LEVEL))),
            ),
        };
        let terrain = terrain.map_err(in_flag_terms).about(name)?;

        let mut suggested =
            Config { temperature: terrain.temperature_options(), ..Config::default() };
        let is_real = flags.map.is_none() || suggested.temperature.hemisphere != Hemisphere::Both;
        if is_real {
            suggested.temperature.temperature_jitter = REAL_PLACE_JITTER;
        }
        make_planet(&mut suggested, flags.map.is_none());
        let config = configure(suggested, flags)?;

        let mut assumptions = terrain.assumptions().to_vec();
        let (sea, level) = (terrain.sea_level(), terrain.level_height(&config.temperature));
        assumptions.push(format!(
            "sea level {}, and {} a level ({})",
            sea as f32,
            level as f32,
            terrain.units()
        ));
        let [top, bottom] =
            [0.0, 1.0].map(|y| config.temperature.hemisphere.degrees_north(y) as f32);
        let source = match suggested.temperature.hemisphere {
            _ if flags.latitudes.is_some() => "as given",
            own if own != config.temperature.hemisphere => "from the config",
            Hemisphere::Both => "as the file does not say; see --latitudes",
            _ => "from the file",
        };
        assumptions.push(format!("latitudes {top} to {bottom}, {source}"));
        if is_real && config.temperature.temperature_jitter == REAL_PLACE_JITTER {
            assumptions.push(format!("temperatureJitter {REAL_PLACE_JITTER}, for a real place"));
        }
        if terrain.nodata() > 0 {
            assumptions
                .push(format!("{} nodata cells are like their surroundings", terrain.nodata()));
        }
        if flags.map.is_none() {
            assumptions.clear();
        }
        let seed = flags.seed.unwrap_or(config.temperature.jitter_channel.into());
        Ok(Self {
            map: terrain.into_height_map(&config.temperature).about(name)?,
            config,
            seed,
            assumptions,
        })
    }

    pub fn climate(&self) -> crate::Result<ClimateGrid> {
        ClimateGrid::generate(&self.map, self.seed, &self.config.temperature, &self.config.moisture)
    }
}

fn make_planet(config: &mut Config, planet: bool) {
    (config.season.opposite_hemispheres, config.moisture.wind_belts) = (planet, planet);
}

/// Applies the config file to `base`, and then the flags.
pub fn configure(base: Config, flags: &WorldFlags) -> Result<Config> {
    let mut config =
        flags.config.as_ref().map_or(Ok(base), |path| base.with_file(path).about(path))?;
    if let Some([top, bottom]) = flags.latitudes {
        (config.temperature.hemisphere, config.season.hemisphere) =
            (Hemisphere::Range { top, bottom }, None);
    }
    if let Some(planet) = flags.opposite_hemispheres {
        make_planet(&mut config, planet);
    }
    config.season.phase = flags.phase.unwrap_or(config.season.phase);
    config.season.scope = flags.scope.unwrap_or(config.season.scope);
    Ok(config)
}
