//! How much of the land is under snow, and of the water under ice.

use frostline::tool::failure::Result;
use frostline::tool::world::World;
use frostline::{Climate, ClimateGrid, SeasonState, Surface, WATER_FREEZE_POINT};

/// The most rows in the printed table.
const ROWS: usize = 8;

/// Simulated snow counts from this depth, an inch, as it does in weather records.
const SNOW_CM: f32 = 2.5;

pub struct Cover {
    pub when: SeasonState,
    /// Percentages, or `None` on a map with no land, or no water.
    snow: Option<f64>,
    ice: Option<f64>,
}

/// What measuring needs to know of a map, and is the same all year.
pub struct Survey {
    /// The area on the globe of a cell in each row.
    weights: Vec<f64>,
    is_water: Vec<bool>,
}

impl Survey {
    pub fn new(world: &World, climate: &ClimateGrid) -> Self {
        let (width, height) = (world.map.width() as usize, world.map.height());
        let weight = |row| world.degrees_north(row).to_radians().cos();
        let is_water = |(at, &level): (usize, &f32)| {
            let normals = climate.normals((at % width) as i32, (at / width) as i32);
            normals.map_or(level < 0.0, |normals| normals.surface != Surface::Land)
        };
        Self {
            weights: (0..height).map(weight).collect(),
            is_water: world.map.levels().iter().enumerate().map(is_water).collect(),
        }
    }

    pub fn measure(&self, climate: &ClimateGrid, when: SeasonState) -> Cover {
        let (mut area, mut covered) = ([0.0; 2], [0.0; 2]);
        let rows = self.is_water.chunks(climate.width() as usize).zip(&self.weights);
        for (row, (cells, &weight)) in (0..).zip(rows) {
            for (col, &water) in (0..).zip(cells) {
                let white = match water {
                    true => climate.is_frozen(col, row, Some(WATER_FREEZE_POINT)),
                    false => has_snow(climate, col, row),
                };
                area[usize::from(water)] += weight;
                covered[usize::from(water)] += if white { weight } else { 0.0 };
            }
        }
        let [snow, ice] = [0, 1]
            .map(|kind: usize| (area[kind] > 0.0).then(|| 100.0 * covered[kind] / area[kind]));
        Cover { when, snow, ice }
    }
}

fn has_snow(climate: &ClimateGrid, col: i32, row: i32) -> bool {
    let depth = climate.snow_depth(col, row);
    let Some(options) = climate.simulation_options() else { return depth > 0.5 };
    // `conditions` works out the sky too, so it is asked only where the byte leaves a doubt.
    let least = (depth - 1.0 / 255.0) * options.full_snow_cm as f32;
    least >= SNOW_CM
        || depth > 0.0 && climate.conditions(col, row).is_some_and(|here| here.snow_cm >= SNOW_CM)
}

pub fn print_table(year: &[Cover], say: impl Fn(String) -> Result) -> Result {
    say("phase  season        snow on land  ice on water".to_owned())?;
    let percent = |share: Option<f64>| share.map_or("-".to_owned(), |share| format!("{share:.1}%"));
    year.iter().step_by(year.len().div_ceil(ROWS)).try_for_each(|Cover { when, snow, ice }| {
        say(format!("{:.3}  {when:<12}  {:>12}  {:>12}", when.phase, percent(*snow), percent(*ice)))
    })
}

pub fn write_csv(year: &[Cover], file: &mut dyn std::io::Write) -> Result {
    writeln!(file, "phase,season,snow_percent_of_land,ice_percent_of_water")?;
    let percent = |share: Option<f64>| share.map_or(String::new(), |share| format!("{share:.2}"));
    for Cover { when, snow, ice } in year {
        writeln!(file, "{:.4},{when},{},{}", when.phase, percent(*snow), percent(*ice))?;
    }
    Ok(())
}
