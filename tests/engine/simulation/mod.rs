//! The simulation on the CPU, and what its tests share.

mod calls;
mod ground;
mod naive;
mod places;
mod sky;
mod time;

use frostline::{
    Climate, ClimateGrid, Conditions, HeightMap, SeasonCycle, SeasonOptions, SimulationOptions,
    Surface, Weather,
};

use crate::support::hills;

pub fn simulate(map: &HeightMap, options: SimulationOptions) -> ClimateGrid {
    ClimateGrid::simulate(map, &options).unwrap()
}

pub fn valley(width: u32, height: u32) -> ClimateGrid {
    simulate(&hills(width, height), SimulationOptions::default())
}

pub fn calendar(days_per_year: f64, phase: f64) -> SeasonCycle {
    SeasonCycle::new(SeasonOptions::default().with_days_per_year(days_per_year).with_phase(phase))
        .unwrap()
}

pub fn pass(days: f64, seasons: &mut SeasonCycle, climate: &mut impl Climate) {
    seasons.advance_days(days).unwrap();
    seasons.apply(climate);
}

/// One cell at level 0, in a year of real days.
pub struct Plot {
    pub climate: ClimateGrid,
    pub seasons: SeasonCycle,
}

impl Plot {
    pub fn new(surface: Surface, phase: f64) -> Self {
        let map = HeightMap::new(1, 1, vec![0.0]).unwrap().with_surfaces(vec![surface]).unwrap();
        let mut plot =
            Self { climate: simulate(&map, Default::default()), seasons: calendar(365.25, phase) };
        plot.seasons.apply(&mut plot.climate);
        plot
    }

    pub fn now(&self) -> Conditions {
        self.climate.conditions(0, 0).unwrap()
    }

    pub fn live(&mut self, days: u32, celsius: f32, mm: f32) -> Conditions {
        self.climate.set_weather(Some(Weather::new(celsius, mm))).unwrap();
        (0..days).for_each(|_| pass(1.0, &mut self.seasons, &mut self.climate));
        self.now()
    }

    /// The days of this weather until `holds`.
    pub fn days_until(&mut self, celsius: f32, holds: impl Fn(Conditions) -> bool) -> u32 {
        (1..400).find(|_| holds(self.live(1, celsius, 0.0))).expect("it never holds")
    }
}

pub fn cells(climate: &ClimateGrid) -> impl Iterator<Item = (i32, i32)> + use<> {
    let (width, height) = (climate.width() as i32, climate.height() as i32);
    (0..width * height).map(move |at| (at % width, at / width))
}
