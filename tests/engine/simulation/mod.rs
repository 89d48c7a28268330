//! The simulation, and what its tests share.

mod calendar;
mod calls;
mod designed;
mod fields;
mod floods;
mod ground;
mod ice;
mod influences;
mod lie_of_the_land;
mod metres;
mod naive;
mod options;
mod paint;
mod places;
mod plants;
mod rivers;
mod rivers_kept;
mod scripted;
mod sky;
mod slides;
mod soil;
mod sun;
mod surveys;
mod time;
mod totals;
mod valley;

use frostline::{
    Climate, ClimateGrid, Conditions, Field, HeightMap, Region, SeasonCycle, SeasonOptions,
    SimulationOptions, Surface, Weather,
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

pub fn pass(days: f64, seasons: &mut SeasonCycle, climate: &mut (impl Climate + ?Sized)) {
    seasons.advance_days(days).unwrap();
    seasons.apply(climate);
}

pub type Engine<'a> = &'a dyn Fn(ClimateGrid) -> Box<dyn Climate>;

/// Runs `test` on the CPU, and then on every adapter.
pub fn on_both_engines(test: impl Fn(Engine<'_>)) {
    test(&|grid| Box::new(grid));
    #[cfg(gpu)]
    crate::gpu::host::on_every_adapter(|host| {
        let pipelines = frostline::ClimatePipelines::new(&host.device).unwrap();
        let options = frostline::GpuOptions::default().with_pipelines(pipelines);
        test(&|grid| {
            Box::new(
                frostline::ClimateData::with_options(&host.device, &host.queue, grid, &options)
                    .unwrap(),
            )
        });
    });
}

pub fn in_metres(width: u32, height: u32, metres: impl Fn(f32, f32) -> f32) -> HeightMap {
    let cells = (0..width * height).map(|at| metres((at % width) as f32, (at / width) as f32));
    HeightMap::from_metres(width, height, cells.collect()).unwrap()
}

pub fn with_cells(metres: f64) -> SimulationOptions {
    SimulationOptions::default().with_cell_metres(Some(metres))
}

/// A valley of square cells whose floor runs down column `side / 2`, and falls by so many metres a row. Its sides rise by `rise` a column.
pub fn dale(side: u32, fall: f32, rise: f32) -> HeightMap {
    in_metres(side, side, |x, y| 700.0 - fall * y + rise * (x - (side / 2) as f32).abs())
}

/// A climate that has had its first step, with the cycle that gave it.
pub fn begun(
    map: &HeightMap,
    options: SimulationOptions,
    days_per_year: f64,
    phase: f64,
) -> (ClimateGrid, SeasonCycle) {
    let (mut climate, seasons) = (simulate(map, options), calendar(days_per_year, phase));
    seasons.apply(&mut climate);
    (climate, seasons)
}

/// Some days of one weather.
pub fn spell(
    days: f64,
    [celsius, mm]: [f32; 2],
    seasons: &mut SeasonCycle,
    climate: &mut (impl Climate + ?Sized),
) {
    climate.set_weather(Some(Weather::new(celsius, mm))).unwrap();
    pass(days, seasons, climate);
}

/// Level ground at sea level.
pub fn flat(width: u32, height: u32) -> ClimateGrid {
    simulate(
        &HeightMap::from_metres(width, height, vec![0.0; (width * height) as usize]).unwrap(),
        Default::default(),
    )
}

pub const ALL: Region = Region::Rect { col: 0, row: 0, width: 1 << 16, height: 1 << 16 };

/// One field of every cell, once reads have caught up.
pub fn read(climate: &mut dyn Climate, field: Field) -> Vec<f32> {
    climate.sync().unwrap();
    let size = [climate.width(), climate.height()];
    let mut values = vec![f32::NAN; (size[0] * size[1]) as usize];
    climate.read_field(field, [0, 0], size, &mut values).unwrap();
    values
}

pub fn checksum(climate: &mut dyn Climate) -> u64 {
    climate.sync().unwrap();
    climate.grid().checksum()
}

#[track_caller]
pub fn assert_all_near(values: &[f32], expected: f32, within: f32) {
    let worst =
        values.iter().max_by(|a, b| (*a - expected).abs().total_cmp(&(*b - expected).abs()));
    assert!(
        worst.is_some_and(|worst| (worst - expected).abs() <= within),
        "{worst:?} is not {expected}"
    );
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

pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values
        .into_iter()
        .fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value), count + 1.0));
    (sum / count) as f32
}

/// The least and the greatest.
pub fn span(values: impl IntoIterator<Item = f32>) -> [f32; 2] {
    values
        .into_iter()
        .fold([f32::MAX, f32::MIN], |[least, most], value| [least.min(value), most.max(value)])
}

/// One cell of land at sea level.
pub fn one_cell(options: SimulationOptions) -> ClimateGrid {
    simulate(&HeightMap::from_metres(1, 1, vec![0.0]).unwrap(), options)
}

pub fn cells(climate: &ClimateGrid) -> impl Iterator<Item = (i32, i32)> + use<> {
    let (width, height) = (climate.width() as i32, climate.height() as i32);
    (0..width * height).map(move |at| (at % width, at / width))
}
