//! From the flags to a map and its options. Flags override the config file, which overrides what
//! the map suggests.

use super::config::Config;
use super::failure::{About, Result};
use super::flags::{WorldFlags, in_flag_terms};
use super::shrink::shrink;
use super::{classic, simulation};
use crate::{ClimateGrid, HeightMap, SimulationOptions, Terrain};

const EARTH: &[u8] = include_bytes!("../../assets/earth.png");
const EARTH_SEA_LEVEL: f64 = 11_000.0;

#[derive(Debug)]
pub struct World {
    pub map: HeightMap,
    /// For the file's own cells, even once the map has been averaged down.
    pub config: Config,
    /// Classic's. The simulation's is among its options.
    pub seed: u64,
    /// What was assumed, for the user.
    pub assumptions: Vec<String>,
    /// Names the config file's options that are the other model's, if it has any.
    pub ignored: Option<String>,
    file_size: [u32; 2],
}

impl World {
    pub fn load(flags: &WorldFlags) -> Result<Self> {
        let name = flags.name();
        let terrain = read(flags).map_err(in_flag_terms).about(name)?;
        let suggest = if flags.simulate { simulation::suggest } else { classic::suggest };
        let suggested = suggest(&terrain, flags);
        let (mut config, ignored) = configure(suggested, flags)?;
        if let Some(options) = &mut config.simulation {
            simulation::apply_level_height(options, &terrain, flags)?;
        }

        // `elevationMax` is classic's, so it must not scale a simulated map.
        let scale = if flags.simulate { suggested.temperature } else { config.temperature };
        let mut assumptions = terrain.assumptions().to_vec();
        assumptions.push(format!(
            "sea level {}, and {} a level ({})",
            terrain.sea_level() as f32,
            terrain.level_height(&scale) as f32,
            terrain.units()
        ));
        assumptions.extend(match &config.simulation {
            Some(options) => simulation::assumptions(options, &terrain, flags),
            None => classic::assumptions(&config, &suggested, flags),
        });
        if terrain.nodata() > 0 {
            assumptions
                .push(format!("{} nodata cells are like their surroundings", terrain.nodata()));
        }
        if flags.map.is_none() {
            assumptions.clear();
        }
        Ok(Self {
            file_size: [terrain.width(), terrain.height()],
            map: terrain.into_height_map(&scale).about(name)?,
            seed: flags.seed.unwrap_or(config.temperature.jitter_channel.into()),
            config,
            assumptions,
            ignored,
        })
    }

    /// Averages the map down to at most `side` cells along its longer side. Says whether it had more.
    pub fn shrink(&mut self, side: u32) -> crate::Result<bool> {
        Ok(shrink(&self.map, side)?.map(|smaller| self.map = smaller).is_some())
    }

    pub fn climate(&self) -> crate::Result<ClimateGrid> {
        let Config { temperature, moisture, simulation, .. } = &self.config;
        let Some(mut options) = *simulation else {
            return ClimateGrid::generate(&self.map, self.seed, temperature, moisture);
        };
        let [width, height] = self.file_size;
        let merged =
            f64::from(width.max(height)) / f64::from(self.map.width().max(self.map.height()));
        if merged > 1.0 {
            // Fewer cells cover the same ground, or every slope would be steeper.
            options.cell_metres = Some((merged * options.cell_metres_in(self.file_size)).min(1e6));
        }
        ClimateGrid::simulate(&self.map, &options)
    }

    /// The latitude of the middle of a row.
    pub fn degrees_north(&self, row: u32) -> f64 {
        let Config { temperature, simulation, .. } = self.config;
        let hemisphere = simulation.map_or(temperature.hemisphere, |options| options.hemisphere);
        hemisphere.degrees_north((f64::from(row) + 0.5) / f64::from(self.map.height()))
    }
}

fn read(flags: &WorldFlags) -> crate::Result<Terrain> {
    let mut reading = flags.reading.options();
    if let Some(path) = &flags.map {
        return Terrain::open(path, &reading);
    }
    reading.sea_level.get_or_insert(EARTH_SEA_LEVEL);
    if flags.simulate {
        // The Earth's samples are metres, though a PNG cannot say so.
        reading.level_height.get_or_insert(SimulationOptions::default().level_metres);
    }
    Terrain::from_bytes(EARTH, "", &reading)
}

/// Applies the config file to `base`, and then the flags. Also returns [`World::ignored`].
pub fn configure(base: Config, flags: &WorldFlags) -> Result<(Config, Option<String>)> {
    let (mut config, mut ignored) = (base, None);
    if let Some(path) = &flags.config {
        let keys;
        (config, keys) = base.with_file(path).about(path)?;
        let owner = if flags.simulate {
            "only classic reads them (`frostline config --simulate` lists the simulation's)"
        } else {
            "only --simulate reads them"
        };
        ignored = (!keys.is_empty()).then(|| {
            format!(
                "{}: these options are ignored, as {owner}: {}",
                path.display(),
                keys.join(", ")
            )
        });
    }
    config.season.phase = flags.phase.unwrap_or(config.season.phase);
    match &mut config.simulation {
        Some(options) => simulation::apply_flags(options, flags)?,
        None => classic::apply_flags(&mut config, flags),
    }
    Ok((config, ignored))
}
