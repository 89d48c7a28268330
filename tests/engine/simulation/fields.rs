//! Reads and edits in real units, and that no edit loses what it was not asked to.

use frostline::{Climate, Field, HeightMap, Region, Save, SimulationOptions, Surface, Weather};

use super::{
    ALL, assert_all_near, calendar, cells, checksum, flat, on_both_engines, pass, read, simulate,
    valley,
};
use crate::script::STORED;
use crate::support::{FRAME, grid, shores};

fn cell(col: i32, row: i32) -> Region {
    Region::Rect { col, row, width: 1, height: 1 }
}

/// Land, a lake and the sea.
fn three() -> frostline::ClimateGrid {
    let map = HeightMap::from_metres(3, 1, vec![0.0; 3]).unwrap();
    simulate(
        &map.with_surfaces(vec![Surface::Land, Surface::Lake, Surface::Sea]).unwrap(),
        Default::default(),
    )
}

#[test]
fn a_bulk_read_gives_each_cells_conditions_and_goes_around_a_seam() {
    for wraps in [false, true] {
        let mut climate = simulate(&shores(40, 30).with_wrap(wraps), SimulationOptions::planet());
        climate.set_shelter_in(Region::Disc { col: 2, row: 4, radius: 5.0 }, 0.3);
        climate.set_field_in(Field::WarmerCelsius, cell(3, 4), -9.0).unwrap();
        climate.set_field_in(Field::PrecipitationScale, cell(3, 5), 0.5).unwrap();
        calendar(8.0, 0.1).catch_up(&mut climate, 1.0).unwrap();
        climate.set_field_in(Field::SnowPacking, ALL, 0.4).unwrap();
        let river = climate.rivers().unwrap()[0];
        climate.set_inflow(river.col, river.row, 1e7, 1e5).unwrap();
        for &field in Field::ALL {
            let mut values = [f32::NAN; 100 * 34];
            climate.read_field(field, [-7, -2], [100, 34], &mut values).unwrap();
            let each = (0..100 * 34).map(|at| climate.conditions(at % 100 - 7, at / 100 - 2));
            assert!(
                each.map(|here| here.map_or(0.0, |here| here.get(field))).eq(values),
                "{field:?}"
            );
            assert!(values.iter().any(|&value| value != 0.0), "{field:?}");
        }
    }
}

#[test]
fn every_stored_field_takes_its_whole_range_where_its_surface_has_it() {
    on_both_engines(|engine| {
        let climate = &mut *engine(three());
        calendar(8.0, 0.5).apply(climate);
        let mut set = |field: Field, value: f32| {
            climate.set_field_in(field, ALL, value).unwrap();
            read(climate, field)
                .iter()
                .map(|value| (value * 10.0).round() / 10.0)
                .collect::<Vec<_>>()
        };
        assert_eq!(set(Field::GroundCelsius, 128.0), [128.0, 128.0, 126.2]);
        assert_eq!(set(Field::GroundCelsius, -128.0), [-128.0, 0.0, -1.8]);
        assert_eq!(set(Field::SnowCm, 140.0), [140.0, 0.0, 0.0]);
        assert_eq!(set(Field::IceCm, 512.0), [0.0, 512.0, 512.0]);
        assert_eq!(set(Field::GroundCelsius, 9.0), [9.0, 0.0, -1.8]);
        assert_eq!(set(Field::SnowCm, 1638.0), [1638.0; 3]);
        assert_eq!(set(Field::SnowWaterMm, 4096.0), [4095.9; 3]);
        assert_eq!(set(Field::SnowWaterMm, 427.0), [427.0; 3]);
        assert_eq!(set(Field::Wetness, 0.6), [0.6, 0.0, 0.0]);
        assert_eq!(set(Field::Shelter, 0.2), [0.2; 3]);

        climate.add_field_in(Field::SnowCm, cell(0, 0), f32::MIN).unwrap();
        climate.add_field_in(Field::IceCm, ALL, -500.0).unwrap();
        climate.write_field(Field::Shelter, [-1, 0], [3, 1], &[0.0, 1.0, 0.4]).unwrap();
        climate.add_field_in(Field::Shelter, ALL, 0.2).unwrap();
        assert_eq!(read(climate, Field::SnowWaterMm), [0.0, 427.0, 427.0]);
        assert_all_near(&read(climate, Field::IceCm)[1..], 12.0, 0.02);
        assert_eq!(read(climate, Field::Shelter), [1.0, 0.6, 0.4]);
    });
}

#[test]
fn tiny_adds_come_to_their_sum_on_a_still_clock_however_many_different_calls_there_are() {
    let mut climate = simulate(&crate::support::map_of(20_000, 1, |_, _| 1.0), Default::default());
    calendar(8.0, 0.5).apply(&mut climate);
    for col in 0..255 {
        climate
            .add_field_in(Field::SnowCm, Region::Disc { col, row: 0, radius: 300.0 }, 0.01)
            .unwrap();
    }
    assert_all_near(&read(&mut climate, Field::SnowCm)[..256], 2.55, 0.5);
    for col in (0..12).flat_map(|_| 1000..20_000) {
        climate.add_field_in(Field::SnowCm, cell(col, 0), 0.01).unwrap();
    }
    let each = &read(&mut climate, Field::SnowCm)[1000..];
    assert!((each.iter().sum::<f32>() / 19_000.0 - 0.12).abs() < 0.002);
    assert_all_near(each, 0.12, 0.11);
}

#[test]
fn writing_back_what_was_read_changes_nothing() {
    on_both_engines(|engine| {
        for full_snow_cm in [25.0, 2.0, 500.0] {
            let start = simulate(
                &shores(40, 12),
                SimulationOptions::planet().with_full_snow_cm(full_snow_cm),
            );
            let climate = &mut *engine(start);
            calendar(8.0, 0.2).catch_up(climate, 0.7).unwrap();
            climate
                .add_field_in(
                    Field::SnowWaterMm,
                    Region::Disc { col: 20, row: 0, radius: 9.0 },
                    427.0,
                )
                .unwrap();
            let (before, seen) = (checksum(climate), climate.grid().clone());
            assert!(read(climate, Field::SnowWaterMm).iter().any(|&mm| mm > 400.0));
            for (field, _) in STORED {
                let values = read(climate, field);
                climate.write_field(field, [0, 0], [40, 12], &values).unwrap();
            }
            for (col, row) in cells(&seen) {
                climate.set_snow_depth(col, row, seen.snow_depth(col, row));
                climate.set_snow_in(cell(col, row), seen.snow_depth(col, row));
                climate.set_effective_temperature(col, row, seen.effective_temperature(col, row));
            }
            climate.load(&seen.serialize()).unwrap();
            assert_eq!(checksum(climate), before);
        }
    });
}

#[test]
fn small_adds_come_to_their_sum_whether_or_not_the_clock_runs() {
    on_both_engines(|engine| {
        for full in [25.0, 5.0, 1.0] {
            let map = HeightMap::from_metres(2, 1, vec![0.0; 2]).unwrap();
            let climate =
                &mut *engine(simulate(&map, SimulationOptions::default().with_full_snow_cm(full)));
            calendar(8.0, 0.5).apply(climate);
            for turn in 0..2 * 255 {
                climate.add_snow_in(cell(turn % 2, 0), 1.0 / 255.0);
            }
            assert_all_near(&read(climate, Field::SnowCm), full as f32, 0.026);
            assert_all_near(&read(climate, Field::SnowWaterMm), 2.0 * full as f32, 0.07);
        }

        let (climate, mut seasons) = (&mut *engine(three()), calendar(1e6, 0.0));
        climate.set_weather(Some(Weather::new(-0.5, 0.0))).unwrap();
        seasons.apply(climate);
        climate.set_field_in(Field::IceCm, ALL, 30.0).unwrap();
        for _ in 0..1000 {
            pass(1e-5, &mut seasons, climate);
            climate.add_field_in(Field::IceCm, ALL, 0.002).unwrap();
            climate.add_field_in(Field::SnowCm, ALL, 0.01).unwrap();
        }
        assert_all_near(&read(climate, Field::IceCm)[1..], 32.0, 0.2);
        assert_all_near(&read(climate, Field::SnowCm), 10.0, 0.3);
    });
}

#[test]
fn an_add_on_the_textures_scale_has_no_cap() {
    let mut climate = flat(1, 1);
    climate.add_snow_in(ALL, 6.0);
    assert_eq!(read(&mut climate, Field::SnowCm), [150.0]);
    climate.add_snow_in(ALL, f32::NEG_INFINITY);
    assert_eq!(read(&mut climate, Field::SnowWaterMm), [0.0]);
}

#[test]
fn edits_before_the_first_step_are_as_if_made_after_it_even_through_a_save() {
    let edit = |climate: &mut dyn Climate| {
        climate.set_snow_in(Region::Path { from: [0, 2], to: [39, 2], width: 1.0 }, 0.0);
        climate
            .add_field_in(Field::SnowCm, Region::Disc { col: 9, row: 5, radius: 8.0 }, 12.0)
            .unwrap();
        climate.write_field(Field::IceCm, [0, 7], [40, 1], &[3.0; 40]).unwrap();
        climate.set_effective_temperature(3, 3, 0.9);
    };
    on_both_engines(|engine| {
        let (map, seasons) = (shores(40, 12), calendar(8.0, 0.0123));
        let [mut early, mut late] = [(); 2].map(|()| engine(simulate(&map, Default::default())));
        edit(&mut *early);
        early.sync().unwrap();
        let save = Save::from_bytes(&Save::capture(&seasons, &*early).unwrap().to_bytes()).unwrap();
        let mut restored = engine(save.restore(Some(&map)).unwrap().1);
        let promised = seasons.forecast_conditions(&*early, 9, 2, 0.0);
        for climate in [&mut early, &mut late, &mut restored] {
            seasons.apply(&mut **climate);
        }
        edit(&mut *late);
        assert_eq!([checksum(&mut *early), checksum(&mut *restored)], [checksum(&mut *late); 2]);
        assert_eq!(early.conditions(9, 2), promised);
        assert!(
            early.snow_depth(30, 2) == 0.0
                && read(&mut *early, Field::SnowCm).iter().any(|&cm| cm > 50.0)
        );
    });
}

#[test]
fn snow_that_sinks_through_broken_ice_stays_gone() {
    on_both_engines(|engine| {
        let (climate, mut seasons) = (&mut *engine(three()), calendar(8.0, 0.0));
        climate.set_weather(Some(Weather::new(-10.0, 0.0))).unwrap();
        seasons.apply(climate);
        climate.set_field_in(Field::SnowCm, ALL, 63.0).unwrap();
        for (cm, temperature) in [(0.0, 1.0), (20.0, 0.0)] {
            climate.set_field_in(Field::IceCm, cell(1, 0), cm).unwrap();
            climate.set_effective_temperature(2, 0, temperature);
        }
        pass(0.05, &mut seasons, climate);
        assert!(
            read(climate, Field::SnowCm)[0] > 50.0
                && read(climate, Field::SnowWaterMm)[1..] == [0.0; 2]
        );
    });
}

#[test]
fn a_bad_field_size_length_or_value_is_refused_by_name_and_changes_nothing() {
    let (mut climate, mut classic) = (valley(4, 4), grid(4, 4));
    let nowhere = Region::Disc { col: 0, row: 0, radius: f32::NAN };
    let refusals = [
        (
            climate.set_field_in(Field::Celsius, ALL, 3.0),
            "celsius cannot be written; use set_influence",
        ),
        (
            climate.add_field_in(Field::WindFrom, ALL, 3.0),
            "wind_from cannot be written; use set_weather",
        ),
        (
            climate.set_field_in(Field::SnowCm, ALL, -1.0),
            "snow_cm is -1, but must be from 0 to 1638",
        ),
        (climate.set_field_in(Field::Wetness, ALL, 50.0), "wetness is 50, but must be from 0 to 1"),
        (climate.add_field_in(Field::IceCm, ALL, f32::NAN), "ice_cm is NaN"),
        (climate.set_field_in(Field::IceCm, nowhere, 1.0), "radius is NaN"),
        (
            climate.write_field(Field::IceCm, [0, 0], [2, 2], &[1.0; 3]),
            "ice_cm has 3 values, but 4",
        ),
        (
            climate.write_field(Field::IceCm, [0, 0], [1, 2], &[1.0, 600.0]),
            "ice_cm is 600, but must be from 0 to 512; it is at column 0, row 1",
        ),
        (
            climate.write_field(Field::IceCm, [0, 0], [2, 1], &[1.0, f32::INFINITY]),
            "ice_cm at column 1, row 0",
        ),
        (
            climate.read_field(Field::Cloud, [i32::MAX; 2], [u32::MAX; 2], &mut [0.0]),
            "cloud has 1 values",
        ),
        (classic.set_field_in(Field::SnowCm, ALL, 1.0), "snow_cm does not apply"),
        (classic.read_field(Field::Wind, [0, 0], [1, 1], &mut [0.0]), "wind does not apply"),
    ];
    for (result, start) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
    climate.read_field(Field::SnowCm, [i32::MIN; 2], [0, u32::MAX], &mut []).unwrap();
    assert_eq!((climate.version(), classic.version()), (0, 0));

    classic.write_field(Field::Shelter, [1, 0], [2, 1], &[0.2, 1.0]).unwrap();
    calendar(8.0, 0.0).apply_eased(&mut classic, 600 * FRAME);
    assert_eq!([0, 1, 2].map(|col| classic.snow_depth(col, 0)), [1.0, 0.8, 0.0]);
    assert_eq!(read(&mut classic, Field::Shelter)[..3], [0.0, 0.2, 1.0]);
}
