//! How much of the land is under snow, and of the water under ice.

use frostline::tool::failure::Result;
use frostline::{Climate, ClimateGrid, HeightMap, Hemisphere, SeasonState, WATER_FREEZE_POINT};

/// The most rows in the printed table.
const ROWS: usize = 8;

pub struct Cover {
    when: SeasonState,
    /// Percentages, or `None` on a map with no land, or no water.
    snow: Option<f64>,
    ice: Option<f64>,
}

impl Cover {
    /// Cells are weighted by their area on the globe. Snow counts from half depth.
    pub fn measure(
        map: &HeightMap,
        hemisphere: Hemisphere,
        climate: &ClimateGrid,
        when: SeasonState,
    ) -> Self {
        let (mut area, mut covered) = ([0.0; 2], [0.0; 2]);
        for (row, levels) in (0..).zip(map.levels().chunks(map.width() as usize)) {
            let degrees =
                hemisphere.degrees_north((f64::from(row) + 0.5) / f64::from(map.height()));
            let weight = degrees.to_radians().cos();
            for (col, &level) in (0..).zip(levels) {
                let water = level < 0.0;
                let white = match water {
                    true => climate.is_frozen(col, row, Some(WATER_FREEZE_POINT)),
                    false => climate.snow_depth(col, row) > 0.5,
                };
                area[usize::from(water)] += weight;
                covered[usize::from(water)] += if white { weight } else { 0.0 };
            }
        }
        let [snow, ice] = [0, 1]
            .map(|kind: usize| (area[kind] > 0.0).then(|| 100.0 * covered[kind] / area[kind]));
        Self { when, snow, ice }
    }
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
