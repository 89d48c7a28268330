//! What is generated for a map whose east edge meets its west.

use std::f64::consts::TAU;

use frostline::{Climate, ClimateGrid, HeightMap, Hemisphere, MoistureOptions, SimulationOptions};

use crate::support::{assert_same, at_phase, map_of};

/// Continents and seas that fit around the map, moved `roll` columns west.
pub fn ring(width: u32, height: u32, roll: u32) -> HeightMap {
    map_of(width, height, |col, row| {
        let x = TAU * f64::from((col + roll) % width) / f64::from(width);
        let y = f64::from(row) / f64::from(height);
        (1.0 + 3.0 * libm::sin(2.0 * x + 2.0 + y) + libm::sin(5.0 * x + 9.0 * y)) as f32
    })
    .with_wrap(true)
}

/// The step across the seam, against the mean of those in the six columns around it.
fn seam_step(climate: &ClimateGrid, read: impl Fn(&ClimateGrid, i32, i32) -> f32) -> f32 {
    let step = |col: i32| -> f32 {
        let [left, right] = [col - 1, col].map(|col| col.rem_euclid(climate.width() as i32));
        (0..climate.height() as i32)
            .map(|row| (read(climate, left, row) - read(climate, right, row)).abs())
            .sum()
    };
    6.0 * step(0) / [-3, -2, -1, 1, 2, 3].map(step).iter().sum::<f32>()
}

#[track_caller]
fn assert_only_wrapping_is_seamless(map: HeightMap, step: impl Fn(&HeightMap) -> f32) {
    let [wrapped, cut] = [true, false].map(|wraps| step(&map.clone().with_wrap(wraps)));
    println!("the step at the seam is {wrapped} times the usual, and {cut} with no wrap");
    assert!(wrapped < 1.4 && cut > 2.5, "{wrapped}, {cut}");
}

#[test]
fn temperature_noise_meets_itself_at_any_width() {
    for width in [64, 180, 333] {
        assert_only_wrapping_is_seamless(map_of(width, 200, |_, _| 1.0), |map| {
            seam_step(
                &ClimateGrid::from_map(map, &Default::default()).unwrap(),
                ClimateGrid::temperature,
            )
        });
    }
}

#[test]
fn tiles_of_a_wrapping_world_equal_the_whole() {
    let makers: [fn(&HeightMap) -> ClimateGrid; 2] = [
        |map| ClimateGrid::from_map(map, &Default::default()).unwrap(),
        |map| ClimateGrid::simulate(map, &region(20_000.0)).unwrap(),
    ];
    for make in makers {
        let stepped = |map: &HeightMap| {
            let mut climate = make(map);
            at_phase(0.1).catch_up(&mut climate, 1.0).unwrap();
            climate
        };
        let world = ring(77, 20, 0);
        let whole = stepped(&world);
        for left in [0, 30, 57] {
            let rows = whole.raw_data().chunks(4 * 77);
            let part: Vec<u8> = rows.flat_map(|row| &row[4 * left..][..80]).copied().collect();
            assert_same(
                stepped(&world.tile([left as u32, 0], [20, 20]).unwrap()).raw_data(),
                &part,
                "tile",
            );
        }
    }
}

fn moist(map: &HeightMap, options: MoistureOptions) -> ClimateGrid {
    ClimateGrid::generate(map, 7, &Default::default(), &options).unwrap()
}

#[test]
fn moisture_continues_across_the_seam_in_any_wind() {
    for (width, from) in [(180, 270.0), (180, 10.0), (800, 120.0)] {
        let options = MoistureOptions::default().with_wind_from(from).with_wind_belts(width > 180);
        assert_only_wrapping_is_seamless(ring(width, 90, 0), |map| {
            seam_step(&moist(map, options), ClimateGrid::moisture)
        });
    }
}

#[test]
fn but_for_its_noise_moisture_does_not_depend_on_where_the_seam_is() {
    for (height, from, reach) in [(40, 270.0, 0.15), (40, 160.0, 0.15), (200, 80.0, 3.0)] {
        let options = MoistureOptions::default().with_moisture_jitter(0.0).with_wind_belts(false);
        let options = options.with_wind_from(from).with_reach(reach);
        let [here, rolled] = [0, 25].map(|roll| moist(&ring(60, height, roll), options));
        for (col, row) in (0..60 * height as i32).map(|at| (at % 60, at / 60)) {
            assert!(
                (here.moisture((col + 25) % 60, row) - rolled.moisture(col, row)).abs() < 0.005
            );
        }
    }
}

#[test]
fn the_narrowest_maps_wrap_too() {
    for (width, height) in [(1, 1), (1, 50), (2, 3), (50, 1)] {
        let map = map_of(width, height, |_, _| 1.0).with_wrap(true);
        let simulated = ClimateGrid::simulate(&map, &region(900_000.0)).unwrap();
        for climate in [moist(&map, MoistureOptions::default()), simulated] {
            assert!((0.01..1.0).contains(&climate.moisture(0, 0)), "{width}x{height}");
        }
    }
}

pub fn region(cell_metres: f64) -> SimulationOptions {
    let latitudes = Hemisphere::Range { top: 60.0, bottom: 40.0 };
    SimulationOptions::default().with_hemisphere(latitudes).with_cell_metres(Some(cell_metres))
}

#[test]
fn weather_continues_across_the_seam_of_a_valley_and_of_a_region() {
    for cell_metres in [100.0, 30_000.0] {
        assert_only_wrapping_is_seamless(map_of(200, 100, |_, _| 1.0), |map| {
            let mut climate = ClimateGrid::simulate(map, &region(cell_metres)).unwrap();
            // A valley has one air, so only its clouds can show a seam.
            let (mut seasons, cloud) = (at_phase(0.3), |climate: &ClimateGrid, col, row| {
                climate.conditions(col, row).unwrap().cloud
            });
            while !(0.3..0.7).contains(&cloud(&climate, 0, 50)) || climate.version() == 0 {
                seasons.advance_days(0.02).unwrap();
                seasons.apply(&mut climate);
            }
            seam_step(&climate, cloud)
        });
    }
}

#[test]
fn a_regions_normals_do_not_depend_on_where_the_seam_is() {
    let [here, rolled] =
        [0, 25].map(|roll| ClimateGrid::simulate(&ring(60, 30, roll), &region(80_000.0)).unwrap());
    for (col, row) in (0..60 * 30).map(|at| (at % 60, at / 60)) {
        let [a, b] = [here.normals((col + 25) % 60, row), rolled.normals(col, row)];
        assert!((a.unwrap().celsius[0] - b.unwrap().celsius[0]).abs() < 0.01, "{col}, {row}");
    }
}

#[test]
fn only_a_climate_as_wide_as_its_wrapping_world_has_a_seam() {
    let world = map_of(16, 8, |_, _| 1.0).with_wrap(true);
    let maps = [
        world.tile([0, 2], [16, 4]).unwrap(),
        world.tile([0, 0], [8, 8]).unwrap(),
        world.with_wrap(false),
    ];
    let seams =
        maps.map(|map| ClimateGrid::from_map(&map, &Default::default()).unwrap().has_seam());
    assert_eq!(seams, [true, false, false]);
}
