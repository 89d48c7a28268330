//! What a map and the flags mean to classic.

use super::config::Config;
use super::flags::WorldFlags;
use crate::import::REAL_PLACE_JITTER;
use crate::{HeightMap, Hemisphere, Terrain, Units};

/// Where a local map with no latitudes is put. Lowlands there are temperate, and mountains have room to be colder.
const ONE_PLACE: Hemisphere = Hemisphere::Range { top: 30.0, bottom: 30.0 };

pub fn suggest(terrain: &Terrain, flags: &WorldFlags) -> Config {
    let mut config = Config { temperature: terrain.temperature_options(), ..Config::default() };
    if flags.map.is_none() || terrain.latitudes().is_some() {
        config.temperature.temperature_jitter = REAL_PLACE_JITTER;
    }
    make_planet(&mut config, flags.map.is_none());
    config
}

/// What to suggest under local scope, for a map that would otherwise have bands from pole to pole. hex-world's
/// maps were drawn for those bands, so they keep them.
pub fn suggest_one_place(terrain: &Terrain, flags: &WorldFlags) -> Option<Config> {
    let mut config = suggest(terrain, flags);
    config.temperature.hemisphere = ONE_PLACE;
    config.temperature.temperature_jitter = REAL_PLACE_JITTER;
    let has_no_place = terrain.latitudes().is_none() && terrain.units() != Units::Levels;
    (flags.map.is_some() && has_no_place).then_some(config)
}

/// Moisture follows from the land upwind, which a tile cannot see. So that tiles meet, all their land is alike.
pub fn tile_moisture(tile: &HeightMap) -> Vec<f32> {
    tile.levels().iter().map(|&level| if level < 0.0 { 1.0 } else { 0.5 }).collect()
}

pub fn apply_flags(config: &mut Config, flags: &WorldFlags) {
    if let Some([top, bottom]) = flags.latitudes {
        (config.temperature.hemisphere, config.season.hemisphere) =
            (Hemisphere::Range { top, bottom }, None);
    }
    if let Some(planet) = flags.opposite_hemispheres {
        make_planet(config, planet);
    }
    config.season.scope = flags.scope.unwrap_or(config.season.scope);
}

fn make_planet(config: &mut Config, planet: bool) {
    (config.season.opposite_hemispheres, config.moisture.wind_belts) = (planet, planet);
}
