//! Snow and sea ice on the played Earth, and their scores.

use frostline::{Climate, ClimateGrid, SeasonCycle, SeasonOptions, SimulationOptions, Surface};

use crate::Result;
use crate::earth::{COLUMNS, Earth, ROWS, locate};
use crate::observations::Extents;
use crate::stations::LYING_CM;

pub const NAMES: [&str; 3] = ["northern snow", "northern sea ice", "southern sea ice"];

const YEARS: usize = 3;
const LOOKS_A_MONTH: usize = 4;
const SEEDS: u64 = 3;

/// Of a cell at the equator, in million km².
const CELL_AREA: f64 = 0.111_195 * 0.111_195;

pub struct Run {
    pub days_per_year: f64,
    pub options: SimulationOptions,
    pub extents: Extents,
    /// The thickest ice ever seen at 60°N, from 35°W to 5°W.
    pub atlantic_ice_cm: f32,
}

/// The defaults come first.
pub fn play_all(earth: &Earth) -> Result<Vec<Run>> {
    let planet = SimulationOptions::planet();
    // At the default 48 ticks a day, a long year would take minutes.
    let calendars =
        [(SeasonOptions::default().days_per_year, planet), (365.0, planet.with_ticks_per_day(2))];
    let seeds = |(days, options): (f64, SimulationOptions)| {
        (0..SEEDS).map(move |seed| play(earth, days, options.with_seed(seed)))
    };
    calendars.into_iter().flat_map(seeds).collect()
}

fn play(earth: &Earth, days_per_year: f64, options: SimulationOptions) -> Result<Run> {
    let mut climate = ClimateGrid::simulate(&earth.map, &options)?;
    let mut seasons = SeasonCycle::new(SeasonOptions::default().with_days_per_year(days_per_year))?;
    let looks_a_year = 12 * LOOKS_A_MONTH;
    // Phase 0 is the middle of January, and each look is in the middle of its part of a month.
    seasons.set_phase(1.0 - (LOOKS_A_MONTH - 1) as f64 / 2.0 / looks_a_year as f64)?;

    let surfaces: Vec<_> = (0..ROWS)
        .flat_map(|row| (0..COLUMNS).map(move |col| (col, row)))
        .map(|place| (place, earth.normals(place).surface))
        .collect();
    let ((west, sixty), (east, _)) = (locate(60.0, -35.0), locate(60.0, -5.0));
    let mut run = Run { days_per_year, options, extents: [[0.0; 12]; 3], atlantic_ice_cm: 0.0 };
    for look in 0..(1 + YEARS) * looks_a_year {
        seasons.apply(&mut climate);
        // The first year is left out: it starts from typical ground, not from played weather.
        if look >= looks_a_year {
            for (year, area) in run.extents.iter_mut().zip(covered(&climate, &surfaces)) {
                year[look / LOOKS_A_MONTH % 12] += area / (YEARS * LOOKS_A_MONTH) as f64;
            }
            let atlantic = (west..east).filter_map(|col| climate.conditions(col, sixty));
            run.atlantic_ice_cm =
                atlantic.fold(run.atlantic_ice_cm, |cm, here| cm.max(here.ice_cm));
        }
        seasons.advance_days(days_per_year / looks_a_year as f64)?;
    }
    Ok(run)
}

fn covered(climate: &ClimateGrid, surfaces: &[((i32, i32), Surface)]) -> [f64; 3] {
    let mut areas = [0.0; 3];
    for &((col, row), surface) in surfaces {
        let (here, is_north) = (climate.conditions(col, row).unwrap_or_default(), row < ROWS / 2);
        let kind = match surface {
            Surface::Land if is_north && f64::from(here.snow_cm) >= LYING_CM => 0,
            Surface::Sea if here.ice_cm > 5.0 => 2 - usize::from(is_north),
            _ => continue,
        };
        areas[kind] += CELL_AREA * (f64::from(row) + 0.5).to_radians().sin();
    }
    areas
}

impl Run {
    /// The RMSE of each extent over the twelve months, in million km².
    pub fn errors(&self, observed: &Extents) -> [f64; 3] {
        [0, 1, 2].map(|kind| {
            let months = self.extents[kind].iter().zip(observed[kind]);
            (months.map(|(ours, seen)| (ours - seen).powi(2)).sum::<f64>() / 12.0).sqrt()
        })
    }
}
