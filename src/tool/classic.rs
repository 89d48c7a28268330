//! What a map and the flags mean to classic.

use super::config::Config;
use super::flags::WorldFlags;
use crate::{Hemisphere, Terrain};

/// The temperature jitter for real terrain, whose own detail the larger default would blot out.
const REAL_PLACE_JITTER: f64 = 0.02;

pub fn suggest(terrain: &Terrain, flags: &WorldFlags) -> Config {
    let mut config = Config { temperature: terrain.temperature_options(), ..Config::default() };
    if flags.map.is_none() || config.temperature.hemisphere != Hemisphere::Both {
        config.temperature.temperature_jitter = REAL_PLACE_JITTER;
    }
    make_planet(&mut config, flags.map.is_none());
    config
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

pub fn assumptions(config: &Config, suggested: &Config, flags: &WorldFlags) -> Vec<String> {
    let (ours, suggested) = (config.temperature, suggested.temperature);
    let [top, bottom] = [0.0, 1.0].map(|y| ours.hemisphere.degrees_north(y) as f32);
    let source = match suggested.hemisphere {
        _ if flags.latitudes.is_some() => "as given",
        own if own != ours.hemisphere => "from the config",
        Hemisphere::Both => "as the file does not say; see --latitudes",
        _ => "from the file",
    };
    let mut all = vec![format!("latitudes {top} to {bottom}, {source}")];
    if [ours, suggested].iter().all(|options| options.temperature_jitter == REAL_PLACE_JITTER) {
        all.push(format!("temperatureJitter {REAL_PLACE_JITTER}, for a real place"));
    }
    all
}

fn make_planet(config: &mut Config, planet: bool) {
    (config.season.opposite_hemispheres, config.moisture.wind_belts) = (planet, planet);
}
