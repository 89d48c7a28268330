//! Saves that earlier releases wrote, against the values that they held. `tests/data/saves/README.md` describes
//! them. These tests are in the crate because no public call gives the ground's exact temperature.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use super::record::{Model, Quantity, Raster};
use super::{Form, Save, v3};
use crate::model::simulation::ground::{FIELDS, Sample};
use crate::{Climate, ClimateGrid, Error, HeightMap, SeasonCycle};

#[derive(serde::Deserialize)]
struct Golden {
    map: HeightMap,
    needs_map: bool,
    values: Value,
    cells: std::collections::BTreeMap<String, Vec<f32>>,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/saves")
}

/// A save, by the name of its file, and what it held.
fn open(file: &str) -> (Save, Golden) {
    let (name, mut text) = (file.split('.').next().unwrap(), Vec::new());
    let packed = std::fs::File::open(folder().join(format!("{name}.json.gz"))).unwrap();
    flate2::read::GzDecoder::new(packed).read_to_end(&mut text).unwrap();
    let save = Save::from_bytes(&std::fs::read(folder().join(file)).unwrap());
    (save.expect(file), serde_json::from_slice(&text).unwrap())
}

fn files() -> Vec<String> {
    let names = std::fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().file_name());
    let files: Vec<String> = names
        .map(|name| name.into_string().unwrap())
        .filter(|name| name.ends_with(".frsv"))
        .collect();
    assert!(files.len() >= 21);
    files
}

fn value_at(climate: &ClimateGrid, name: &str, (col, row): (i32, i32)) -> f32 {
    let ground = || Sample::of(&climate.site(col, row)).unwrap().ground();
    let now = || climate.conditions(col, row).unwrap();
    match name {
        "surface" => (climate.surface(col, row).unwrap() as u8).into(),
        "celsius" => FIELDS.heat.amount(ground().celsius()),
        "snow_cm" => now().snow_cm,
        "snow_water_mm" => now().snow_water_mm,
        "ice_cm" => now().ice_cm,
        "wetness" => now().wetness,
        "soil_water" => now().soil_water,
        "leaf_year" => FIELDS.stage.amount(ground().stage),
        "warmer_celsius" => now().warmer_celsius,
        "precipitation_scale" => now().precipitation_scale,
        "flow" => climate.river(col, row).map_or(0.0, |river| river.flow),
        "shelter" => climate.shelter(col, row),
        "temperature" => climate.temperature(col, row),
        "moisture" => climate.moisture(col, row),
        "snow_depth" => climate.snow_depth(col, row),
        "effective_temperature" => climate.effective_temperature(col, row),
        _ => panic!("no read for {name}"),
    }
}

fn values(seasons: &SeasonCycle, climate: &ClimateGrid) -> Value {
    let now =
        climate.meta.model.simulation().filter(|state| state.has_begun).map(|state| state.now);
    let mut eased = climate.clone();
    let next = |_| {
        seasons.apply_eased(&mut eased, Duration::from_millis(7));
        format!("{:016x}", eased.checksum())
    };
    json!({
        "version": climate.version(),
        "year": seasons.year(),
        "phase": seasons.phase(),
        "time_of_day": seasons.time_of_day(),
        "season_options": seasons.options(),
        "ground_years": now.map(|now| now.moment as f64 / now.calendar.year() as f64),
        "simulation_options": climate.simulation_options(),
        "temperature_options": climate.temperature_options(),
        "moisture_options": climate.moisture_options(),
        "weather": climate.weather(),
        "influences": climate.influences(),
        "inflows": climate.inflows(),
        "has_seam": climate.has_seam(),
        "latitudes": ([0, climate.height() as i32 - 1].map(|row| climate.latitude(row))),
        "checksums_as_it_eases": climate.simulation_options().is_none().then(|| (0..5).map(next).collect::<Vec<_>>()),
    })
}

/// A later release may have more keys than were stored.
fn has_all_of(found: &Value, stored: &Value) -> bool {
    match (found, stored) {
        (Value::Object(_), Value::Object(stored)) => {
            stored.iter().all(|(key, value)| has_all_of(&found[key], value))
        }
        (Value::Array(found), Value::Array(stored)) => {
            found.len() == stored.len()
                && found.iter().zip(stored).all(|(found, stored)| has_all_of(found, stored))
        }
        _ => found == stored,
    }
}

impl Golden {
    fn assert_cells(&self, climate: &ClimateGrid, name: &str, what: &str) {
        let width = self.map.width() as i32;
        assert_eq!(self.cells[name].len(), self.map.levels().len());
        for (at, &held) in (0..).zip(&self.cells[name]) {
            assert_eq!(
                value_at(climate, name, (at % width, at / width)),
                held,
                "{what}: {name} of cell {at}"
            );
        }
    }

    fn assert_holds(&self, (seasons, climate): &(SeasonCycle, ClimateGrid), what: &str) {
        let found = values(seasons, climate);
        assert!(has_all_of(&found, &self.values), "{what}: {found:#} is not {:#}", self.values);
        self.cells.keys().for_each(|name| self.assert_cells(climate, name, what));
    }
}

#[test]
fn every_golden_save_opens_with_its_values_saves_again_and_plays_on() {
    for file in files() {
        let (save, golden) = open(&file);
        assert_eq!(save.needs_map(), golden.needs_map, "{file}");
        let map = golden.needs_map.then_some(&golden.map);
        let opened = save.restore(map).expect(&file);
        golden.assert_holds(&opened, &file);

        let (mut seasons, mut climate) = opened;
        let capture = if golden.needs_map { Save::capture } else { Save::capture_standalone };
        let bytes = capture(&seasons, &climate).unwrap().to_bytes();
        let mut again = Save::from_bytes(&bytes).unwrap().restore(map).unwrap();
        assert_eq!(values(&again.0, &again.1), values(&seasons, &climate), "{file}");
        assert_eq!(again.1.checksum(), climate.checksum(), "{file}");

        // A fresh start would forget the saved ground, and then what was made of it could not matter.
        let mut cleared = climate.clone();
        cleared.clear_seasonal();
        seasons.advance_days(0.05).unwrap();
        [&mut climate, &mut again.1, &mut cleared]
            .into_iter()
            .for_each(|each| _ = seasons.apply(each));
        assert_eq!(again.1.checksum(), climate.checksum(), "{file}");
        if !golden.values["ground_years"].is_null() {
            assert_ne!(cleared.checksum(), climate.checksum(), "{file}");
        }
    }
}

#[test]
fn snow_that_a_golden_save_was_given_before_its_first_step_outlasts_that() {
    let (save, golden) = open("early_edit.v2.frsv");
    let (seasons, mut climate) = save.restore(Some(&golden.map)).unwrap();
    seasons.apply(&mut climate);
    let (width, snow) = (golden.map.width() as i32, &golden.cells["snow_cm"]);
    let edited: Vec<_> = (0..).zip(snow).filter(|(_, cm)| **cm > 0.0).collect();
    assert!(!edited.is_empty());
    for (at, &cm) in edited {
        assert_eq!(value_at(&climate, "snow_cm", (at % width, at / width)), cm);
    }
}

#[test]
fn a_golden_save_refuses_a_map_with_any_one_height_a_metre_off() {
    let mut rng = fastrand::Rng::with_seed(1);
    for file in ["defaults.v2.frsv", "planet.v2.frsv", "southern.v2.frsv"] {
        let (old, Golden { map, .. }) = open(file);
        let (seasons, climate) = old.restore(Some(&map)).unwrap();
        let metre = 1.0 / climate.simulation_options().unwrap().level_metres as f32;
        let new = Save::from_bytes(&Save::capture(&seasons, &climate).unwrap().to_bytes()).unwrap();
        let land: Vec<usize> =
            (0..map.levels().len()).filter(|&at| map.levels()[at] >= 0.0).collect();
        for _ in 0..20 {
            let mut levels = map.levels().to_vec();
            levels[land[rng.usize(..land.len())]] += metre;
            let wrong = HeightMap::new(map.width(), map.height(), levels).unwrap();
            assert_eq!(
                [&old, &new].map(|save| save.restore(Some(&wrong)).err()),
                [const { Some(Error::WrongMap) }; 2]
            );
            assert_eq!(old.restore_onto(&wrong).err(), Some(Error::WrongMap));
            assert!(new.restore_onto(&wrong).is_ok());
        }
    }
}

#[test]
fn a_standalone_golden_save_goes_onto_any_map_of_its_size() {
    for file in ["standalone.v2.frsv", "classic_standalone.v2.frsv"] {
        let (save, Golden { map, .. }) = open(file);
        let levels = map.levels().iter().map(|level| level + 2.0).collect();
        let raised = HeightMap::new(map.width(), map.height(), levels).unwrap();
        let [before, after] = [save.restore(None), save.restore_onto(&raised)].map(Result::unwrap);
        assert_eq!(after.1.influences(), before.1.influences());
        assert_ne!(after.1.checksum(), before.1.checksum());
    }
}

/// The bytes of a golden save as another model might have written it, with `change` made to its cells.
fn by_another_model(file: &str, change: fn(Raster<'_>) -> Raster<'_>) -> (Vec<u8>, Golden) {
    let (save, golden) = open(file);
    let (seasons, climate) = save.restore(Some(&golden.map)).unwrap();
    let Form::Captured(snapshot) = Save::capture(&seasons, &climate).unwrap().form else {
        unreachable!()
    };
    let mut record = snapshot.record();
    let Model::Simulated(simulated) = &mut record.model else { unreachable!() };
    let cells = std::mem::replace(&mut simulated.cells, Box::new(|_| Err(Error::Damaged)));
    simulated.cells = Box::new(move |map| cells(map).map(change));
    (v3::write(&record), golden)
}

#[test]
fn a_save_in_other_units_and_another_order_has_the_same_values() {
    let (bytes, golden) =
        by_another_model("planet.v2.frsv", |Raster { size, quantities, strip_rows, read }| {
            let finer = |old: &Quantity<'_>| old.per_unit * 3.0;
            let quantities = quantities
                .iter()
                .rev()
                .map(|old| Quantity { per_unit: finer(old), ..*old })
                .collect();
            let tripled =
                |numbers: Vec<i32>| numbers.into_iter().map(|number| 3 * number).collect();
            let read = move |rows| Ok(read(rows)?.into_iter().rev().map(tripled).collect());
            Raster { size, quantities, strip_rows, read: Box::new(read) }
        });
    golden.assert_holds(
        &Save::from_bytes(&bytes).unwrap().restore(Some(&golden.map)).unwrap(),
        "tripled",
    );
}

#[test]
fn a_field_that_a_save_lacks_starts_as_what_is_typical_of_its_date() {
    let (bytes, golden) = by_another_model("defaults.v2.frsv", |mut cells| {
        let at = cells.find("wetness").unwrap();
        cells.quantities.remove(at);
        let read = move |rows| (cells.read)(rows).map(|mut strip| (strip.remove(at), strip).1);
        Raster { read: Box::new(read), ..cells }
    });
    let (seasons, climate) = Save::from_bytes(&bytes).unwrap().restore(Some(&golden.map)).unwrap();
    golden
        .cells
        .keys()
        .filter(|&name| name != "wetness")
        .for_each(|name| golden.assert_cells(&climate, name, "lacking"));

    let mut typical =
        ClimateGrid::simulate(&golden.map, climate.simulation_options().unwrap()).unwrap();
    let mut at_its_tick = seasons.clone();
    at_its_tick.set_phase((seasons.phase() * 384.0).floor() / 384.0).unwrap();
    at_its_tick.apply(&mut typical);
    let wetness = |climate| {
        (0..1200).map(|at| value_at(climate, "wetness", (at % 40, at / 40))).collect::<Vec<_>>()
    };
    assert!(
        wetness(&climate) == wetness(&typical)
            && wetness(&climate).iter().any(|&share| share > 0.05)
    );
}

#[test]
fn a_field_from_a_later_release_is_refused_by_name() {
    let (bytes, _) = by_another_model("defaults.v2.frsv", |mut cells| {
        cells.quantities[1].name = "lava_cm";
        cells
    });
    assert_eq!(
        Save::from_bytes(&bytes).err(),
        Some(Error::UnknownValue { name: "lava_cm".into() })
    );
}
