//! From the flags to a map and its options.

use frostline::{ClimateGrid, HeightMap, Hemisphere, Scope, SeasonOptions, TemperatureOptions};

use crate::args::{self, WorldArgs};
use crate::console::{About, Result};

const EARTH: &[u8] = include_bytes!("../../../assets/earth.png");

pub struct World {
    pub map: HeightMap,
    pub temperature: TemperatureOptions,
    pub season: SeasonOptions,
    pub seed: u64,
}

impl World {
    pub fn climate(&self) -> frostline::Result<ClimateGrid> {
        let moisture =
            frostline::MoistureOptions::default().with_wind_belts(self.season.opposite_hemispheres);
        ClimateGrid::generate(&self.map, self.seed, &self.temperature, &moisture)
    }

    pub fn load(args: &WorldArgs) -> Result<Self> {
        let (width, height, samples) = match &args.map {
            Some(path) => crate::terrain::read(&std::fs::read(path).about(path)?).about(path)?,
            None => crate::terrain::read(EARTH)?,
        };
        let mut temperature = TemperatureOptions::default();
        if let Some([top, bottom]) = args.latitudes {
            temperature.hemisphere = Hemisphere::Range { top, bottom };
        }
        let [low, high] =
            [f32::min, f32::max].map(|pick| samples.iter().copied().reduce(pick).unwrap_or(0.0));
        let sea = args.sea_level.unwrap_or(if args.map.is_none() { 11_000.0 } else { low.into() });
        let scale = temperature.elevation_max / (f64::from(high) - sea).max(1.0);
        let levels = samples.iter().map(|&sample| ((f64::from(sample) - sea) * scale) as f32);
        let season = SeasonOptions::default()
            .with_opposite_hemispheres(args.opposite_hemispheres.unwrap_or(args.map.is_none()))
            .with_scope(if matches!(args.scope, Some(args::Scope::Local)) {
                Scope::Local
            } else {
                Scope::Continental
            });
        Ok(Self {
            map: HeightMap::new(width, height, levels.collect())?,
            temperature,
            season,
            seed: args.seed.unwrap_or(0),
        })
    }
}
