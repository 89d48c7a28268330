//! One open map and its climate.

use std::time::Duration;

use frostline::tool::config::Config;
use frostline::tool::failure::Result;
use frostline::tool::flags::WorldFlags;
use frostline::tool::world::World;
use frostline::{ClimateData, Preview, SeasonCycle, wgpu};

pub struct Session {
    pub world: World,
    pub seasons: SeasonCycle,
    pub climate: ClimateData,
    pub preview: Preview,
}

impl Session {
    pub fn open(device: &wgpu::Device, queue: &wgpu::Queue, flags: &WorldFlags) -> Result<Self> {
        let mut world = World::load(flags)?;
        if world.shrink(device.limits().max_texture_dimension_2d)? {
            world.assumptions.push("averaged down to fit the GPU".to_owned());
        }
        let seasons = SeasonCycle::new(world.config.season)?;
        let mut climate = ClimateData::new(device, queue, world.climate()?)?;
        seasons.apply(&mut climate);
        // The canvas sets the size on every frame.
        let preview = Preview::new(device, queue, &world.map, [1, 1])?;
        Ok(Self { world, seasons, climate, preview })
    }

    /// What was assumed or ignored in opening it.
    pub fn remarks(&self) -> String {
        let all = self.world.ignored.iter().chain(&self.world.assumptions);
        all.cloned().collect::<Vec<_>>().join("; ")
    }

    /// The options as they stand, at the present time of year.
    pub fn config(&self) -> Config {
        Config {
            season: self.world.config.season.with_phase(self.seasons.phase()),
            ..self.world.config
        }
    }

    /// Takes edited options, and shows their effect at once.
    pub fn configure(&mut self, config: Config) -> Result {
        let old = self.config();
        self.seasons.set_options(config.season)?;
        // Setting the same phase again can round the clock back, which restarts a simulated ground.
        if config.season.phase != old.season.phase {
            self.seasons.set_phase(config.season.phase)?;
        }
        self.world.config = config;
        if config.temperature.jitter_channel != old.temperature.jitter_channel {
            self.world.seed = config.temperature.jitter_channel.into();
        }
        if (Config { season: old.season, ..config }) != old {
            self.climate.replace(self.world.climate()?)?;
        }
        self.seasons.apply(&mut self.climate);
        Ok(())
    }

    /// While paused nothing steps, so that painted snow stays to be looked at.
    pub fn tick(&mut self, dt: Duration) -> Result {
        if !self.seasons.is_paused() {
            self.seasons.advance(dt);
            self.seasons.apply_eased(&mut self.climate, dt);
        }
        Ok(self.climate.poll()?)
    }
}
