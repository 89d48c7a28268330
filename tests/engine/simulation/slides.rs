//! Snow that slides, drifts and is trampled.

use super::*;

/// Each cell's snow, as a multiple of what fell.
fn lying(map: &HeightMap, options: SimulationOptions) -> Vec<f32> {
    lying_on(simulate(map, options))
}

fn lying_on(mut climate: ClimateGrid) -> Vec<f32> {
    let mut seasons = calendar(8.0, 0.0);
    climate.set_weather(Some(Weather::new(-30.0, 0.0))).unwrap();
    seasons.apply(&mut climate);
    climate.set_weather(Some(Weather::new(-30.0, 20.0))).unwrap();
    pass(0.125, &mut seasons, &mut climate);
    read(&mut climate, Field::SnowWaterMm).iter().map(|mm| mm / (20.0 * 365.25 / 64.0)).collect()
}

#[test]
fn snow_slides_off_a_cliff_and_gathers_at_its_foot() {
    // The larger map's relief is too coarse to show the short cliff.
    for (width, height, face) in [(64, 4, 3.0), (64, 4, 14.0), (1024, 520, 3.0), (1024, 520, 24.0)]
    {
        let map = in_metres(width, height, |x, _| 17.0 * (10.0 + face - x).clamp(0.0, face));
        let snow = lying(&map, with_cells(10.0).with_wind_from(Some(0.0)));
        let [top, cliff] = [2.0, 10.0 + face / 2.0].map(|col| snow[col as usize]);
        let foot = mean(snow[10 + face as usize..][..4].iter().copied());
        assert!(cliff < 0.25 && foot > 1.25 * top, "{width}, {face}: {top} {cliff} {foot}");
    }
}

#[test]
fn long_slopes_shed_their_snow_to_the_valley_and_not_to_the_summits() {
    let valley = in_metres(200, 8, |x, _| 45.0 * (x - 100.0).abs().min(80.0));
    let snow = lying(&valley, with_cells(30.0));
    assert!(snow[2] < 1.2 && snow[40] < 0.3 && snow[96] > 3.0, "{:?}", &snow[..100]);
}

#[test]
fn a_mound_that_is_levelled_leaves_no_trace_in_new_snow() {
    let mut map = in_metres(48, 48, |x, y| (6.0 - 2.0 * (x - 24.0).hypot(y - 24.0)).max(0.0));
    let mut climate = simulate(&map, with_cells(1.0));
    climate.terraform(&mut map, [20, 20], &in_metres(9, 9, |_, _| 0.0)).unwrap();
    assert_all_near(&lying_on(climate), 1.0, 0.02);
}

#[test]
fn an_even_slope_of_hexes_has_no_stripes() {
    let slope = in_metres(40, 40, |x, y| 0.2 * (x + y % 2.0 / 2.0));
    let snow = lying(&slope, with_cells(1.0).with_wind_from(Some(0.0)));
    let column: Vec<f32> = (12..28).map(|row| snow[40 * row + 20]).collect();
    assert_all_near(&column, 1.0, 0.05);
}

#[test]
fn wind_scours_a_crest_and_builds_a_drift_behind_it_only_on_small_cells() {
    let bank =
        |scale: f32| in_metres(64, 4, move |x, _| scale * (1.0 - (x - 32.0).abs() / 4.0).max(0.0));
    for (from, lee) in [(270.0, 36), (90.0, 28)] {
        let snow = lying(&bank(1.0), with_cells(1.0).with_wind_from(Some(from)));
        assert!(snow[32] < 0.6 && snow[lee] > 1.4 && snow[64 - lee] < 1.0, "{:?}", &snow[24..44]);
    }
    assert_all_near(&lying(&bank(100.0), with_cells(100.0)), 1.0, 0.01);
}

#[test]
fn any_map_keeps_its_total_of_snow() {
    let rough = |x: f32, y: f32| {
        let wave = |octave: i32| {
            let length = 2.3f32.powi(octave);
            let (sin, cos) = (octave as f32 * 2.4).sin_cos();
            0.5 * length
                * ((x * cos + y * sin) / length).sin()
                * ((y * cos - x * sin) / length).cos()
        };
        100.0 + (0..6).map(wave).sum::<f32>()
    };
    let shapes: [&dyn Fn(f32, f32) -> f32; 7] = [
        &rough,
        &|x, y| 2.0 * rough(x, y),
        &|x, _| 1.7 * x.min(200.0),
        &|x, _| (x % 64.0 - 32.0).abs(),
        &|x, _| f32::from(x % 6.0 == 0.0),
        &|x, _| (x / 4.0).floor(),
        &|x, y| 5.0 * f32::from(x % 16.0 < 2.0 && y % 32.0 < 20.0),
    ];
    for (at, shape) in shapes.into_iter().enumerate() {
        for (side, cell) in [(64, 1.0), (64, 20.0), (800, 2.0)] {
            let map = in_metres(side, side, |x, y| cell * shape(x, y));
            let total = mean(lying(&map, with_cells(cell.into())));
            assert!((total - 1.0).abs() < 0.1, "shape {at}, {side} cells of {cell} m: {total}");
        }
    }
}

#[test]
fn trampling_keeps_the_water_and_the_track_lasts_until_new_snow_covers_it() {
    on_both_engines(|engine| {
        let (mut climate, mut seasons) = (engine(flat(3, 1)), calendar(365.0, 0.0));
        let climate = &mut *climate;
        climate.set_weather(Some(Weather::new(-10.0, 0.0))).unwrap();
        seasons.apply(climate);
        climate.set_field_in(Field::SnowCm, ALL, 200.0).unwrap();
        let cell = |col| Region::Rect { col, row: 0, width: 1, height: 1 };
        climate.set_field_in(Field::SnowPacking, cell(2), 1.0).unwrap();
        (0..50).for_each(|_| climate.add_field_in(Field::SnowPacking, cell(1), 0.01).unwrap());
        assert_eq!(read(climate, Field::SnowWaterMm), [400.0; 3]);
        let rounded = |values: Vec<f32>, per: f32| {
            values.iter().map(|value| (value * per).round() / per).collect::<Vec<_>>()
        };
        assert_eq!(rounded(read(climate, Field::SnowCm), 1.0), [200.0, 70.0, 60.0]);

        pass(60.0, &mut seasons, climate);
        assert_eq!(rounded(read(climate, Field::SnowPacking), 10.0), [0.0, 0.5, 1.0]);
        climate.set_weather(Some(Weather::new(-10.0, 30.0))).unwrap();
        pass(2.0, &mut seasons, climate);
        assert_eq!(read(climate, Field::SnowPacking), [0.0; 3]);
    });
}

#[test]
fn snow_that_nobody_treads_is_never_packed() {
    for days in [8.0, 365.0] {
        let (mut climate, mut seasons) =
            (simulate(&crate::support::shores(24, 24), with_cells(2000.0)), calendar(days, 0.7));
        for _ in 0..40 {
            pass(days / 40.0, &mut seasons, &mut climate);
            climate.add_field_in(Field::SnowCm, ALL, -1.3).unwrap();
            assert_all_near(&read(&mut climate, Field::SnowPacking), 0.0, 0.0);
        }
    }
}
