//! Terraforming's near and far effects, and tiles and seams among hills.

use frostline::Save;

use super::*;

/// Crags, with lakes between them and a sea along the top. It repeats after `width`.
fn crags(width: u32, height: u32) -> HeightMap {
    in_metres(width, height, |x, y| {
        let x = x * std::f32::consts::TAU / width as f32;
        let hills =
            9.0 + 14.0 * (2.0 * x).sin() * (y * 0.2).cos() + 4.0 * (7.0 * x + y * 0.7).sin();
        if y < 2.0 { -9.0 } else { hills }
    })
}

fn all_of(climate: &ClimateGrid, col: i32, row: i32) -> String {
    format!("{:?}", (climate.conditions(col, row), climate.normals(col, row)))
}

fn in_late_winter(climate: &mut dyn Climate) {
    let mut seasons = calendar(8.0, 0.1);
    seasons.settle(climate);
    pass(0.6, &mut seasons, climate);
    climate.sync().unwrap();
}

#[test]
fn tiles_have_the_whole_maps_cells_before_and_after_any_terraforming() {
    let mut rng = fastrand::Rng::with_seed(3);
    for round in 0..24 {
        let [width, height] = if round == 0 { [330, 260] } else { [40, 30] };
        let options = with_cells([2.0, 30.0][round / 2 % 2]).with_latitudes(50.0, 49.0);
        let mut map = crags(width, height).with_wrap(round % 2 == 1);
        let size = [[rng.u32(1..40), 37, 40][round % 3], rng.u32(1..30)];
        let origin = [rng.u32(..=width - size[0]), rng.u32(..=height - size[1])];
        let mut cut = map.tile(origin, size).unwrap();
        let (mut whole, mut tile) = (simulate(&map, options), simulate(&cut, options));
        let [left, top] = origin.map(|at| at as i32);
        for _ in 0..3 {
            [&mut whole, &mut tile].into_iter().for_each(|climate| in_late_winter(climate));
            for (col, row) in cells(&tile) {
                assert_eq!(
                    all_of(&tile, col, row),
                    all_of(&whole, left + col, top + row),
                    "round {round}: {col}, {row}"
                );
            }
            let patch =
                in_metres(rng.u32(1..7), rng.u32(1..7), |x, y| 40.0 * (x + 2.0 * y).sin().abs());
            let at = [rng.i32(-9..size[0] as i32 + 5), rng.i32(-9..size[1] as i32 + 5)];
            whole.terraform(&mut map, [left + at[0], top + at[1]], &patch).unwrap();
            // Around a small world, a patch that lies beside a tile may lie on it too.
            let laps = i32::from(map.wraps() && size[0] < width);
            (-laps..=laps).for_each(|lap| {
                tile.terraform(&mut cut, [at[0] + lap * width as i32, at[1]], &patch).unwrap()
            });
        }
    }
}

#[test]
fn a_map_that_wraps_is_the_same_wherever_its_seam_is() {
    let map = crags(48, 24);
    let turned = in_metres(48, 24, |x, y| map.level((x as i32 + 19) % 48, y as i32).unwrap());
    let [first, second] = [map.clone(), turned].map(|map| {
        let mut climate = simulate(&map.with_wrap(true), with_cells(3.0));
        climate.set_weather(Some(Weather::new(-3.0, 1.0).at_metres(0.0).with_wind(5.0))).unwrap();
        in_late_winter(&mut climate);
        climate
    });
    for (col, row) in cells(&first) {
        let [a, b] =
            [first.conditions(col + 19, row), second.conditions(col, row)].map(Option::unwrap);
        for field in [Field::SnowWaterMm, Field::IceCm, Field::Wind, Field::Sunlight] {
            assert!(
                (a.get(field) - b.get(field)).abs() <= 0.01 + 0.01 * a.get(field),
                "{field:?} at {col}, {row}"
            );
        }
    }
}

#[test]
fn terraforming_acts_near_at_once_and_a_survey_gives_the_rest_of_a_fresh_map() {
    on_both_engines(|engine| {
        let mut map =
            in_metres(
                96,
                24,
                |x, y| if y < 2.0 || (x - 70.0).hypot(y - 12.0) < 4.0 { -6.0 } else { 2.0 },
            );
        let mut climate = engine(simulate(&map, Default::default()));
        let climate = &mut *climate;
        let rain = |climate: &dyn Climate| climate.normals(50, 12).unwrap().precipitation_mm;
        let before = rain(climate);
        climate
            .set_field_in(
                Field::WarmerCelsius,
                Region::Disc { col: 24, row: 12, radius: 2.0 },
                -3.0,
            )
            .unwrap();
        climate
            .terraform(
                &mut map,
                [20, 2],
                &in_metres(9, 22, |x, _| 1500.0 - 370.0 * (x - 4.0).abs()),
            )
            .unwrap();
        climate.terraform(&mut map, [70, 2], &in_metres(1, 7, |_, _| -3.0)).unwrap();
        climate.set_weather(Some(Weather::new(-20.0, 1.0))).unwrap();
        in_late_winter(climate);
        let [plain, cliff, foot] =
            [5, 22, 19].map(|col| climate.conditions(col, 12).unwrap().snow_water_mm);
        assert!(cliff < 0.3 * plain && foot > 1.2 * plain, "{plain} {cliff} {foot}");
        assert_eq!((rain(climate), climate.surface(70, 12)), (before, Some(Surface::Lake)));

        let snow = read(climate, Field::SnowCm);
        climate.resurvey(&map).unwrap();
        assert_eq!(read(climate, Field::SnowCm), snow);
        assert!(rain(climate) < 0.7 * before && climate.surface(70, 12) == Some(Surface::Sea));

        let mut fresh = simulate(&map, Default::default());
        fresh
            .set_field_in(
                Field::WarmerCelsius,
                Region::Disc { col: 24, row: 12, radius: 2.0 },
                -3.0,
            )
            .unwrap();
        fresh.set_weather(climate.weather()).unwrap();
        in_late_winter(climate);
        in_late_winter(&mut fresh);
        assert_eq!(checksum(climate), fresh.checksum());
    });
}

#[test]
fn a_save_changes_nothing_whether_or_not_the_map_has_been_surveyed_again() {
    let small = crags(40, 30);
    for mut map in [small.tile([8, 4], [20, 20]).unwrap(), small, crags(300, 230)] {
        let mut climate = simulate(&map, with_cells(4.0));
        climate
            .terraform(&mut map, [-2, 6], &in_metres(9, 9, |x, y| 60.0 - 9.0 * (x + y)))
            .unwrap();
        for _ in 0..2 {
            for capture in [Save::capture, Save::capture_standalone] {
                let save =
                    Save::from_bytes(&capture(&calendar(8.0, 0.1), &climate).unwrap().to_bytes())
                        .unwrap();
                let mut restored = save.restore(save.needs_map().then_some(&map)).unwrap().1;
                let mut kept = climate.clone();
                [&mut restored, &mut kept].into_iter().for_each(|climate| in_late_winter(climate));
                assert_eq!(restored.checksum(), kept.checksum());
                assert!((0..20).all(|at| all_of(&restored, at, at) == all_of(&kept, at, at)));
            }
            climate.resurvey(&map).unwrap();
        }
    }
}

#[test]
fn a_survey_of_the_wrong_map_is_refused_and_changes_nothing() {
    let mut climate = simulate(&crags(20, 20), Default::default());
    let before = (climate.checksum(), climate.version());
    assert_eq!(climate.resurvey(&in_metres(20, 20, |_, _| 1.0)), Err(frostline::Error::WrongMap));
    assert_eq!(climate.resurvey(&crags(20, 21)).unwrap_err().kind(), "SizeMismatch");
    assert_eq!((climate.checksum(), climate.version()), before);
    assert_eq!(
        crate::support::grid(20, 20).resurvey(&crags(20, 20)).unwrap_err().kind(),
        "WrongModel"
    );
}

#[test]
fn odd_maps_have_sane_conditions_on_cells_of_any_size() {
    let shapes: [fn(f32, f32) -> f32; 4] =
        [|_, _| 0.0, |_, _| -50.0, |x, _| 8000.0 * (x % 2.0), |x, y| 400.0 * (x - y)];
    for (shape, [width, height]) in shapes
        .into_iter()
        .flat_map(|shape| [[1, 1], [1, 9], [9, 1], [12, 12]].map(|size| (shape, size)))
    {
        for options in [
            with_cells(0.01),
            with_cells(1e6),
            with_cells(50.0).with_latitude(90.0).with_axial_tilt(0.0),
        ] {
            let mut climate =
                simulate(&in_metres(width, height, shape).with_wrap(width == 12), options);
            in_late_winter(&mut climate);
            for here in cells(&climate).map(|(col, row)| climate.conditions(col, row).unwrap()) {
                assert!(Field::ALL.iter().all(|&field| here.get(field).is_finite()), "{here:?}");
                assert!(
                    (0.0..=1.0).contains(&here.sunlight) && (0.0..80.0).contains(&here.wind),
                    "{here:?}"
                );
            }
        }
    }
}
