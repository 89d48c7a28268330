//! Water's depth, and the snow on its ice.

use super::*;

/// A pond at column 10 and a lake at column 50, both in row 32.
fn pond_and_lake(pond_bed: f32, lake_bed: f32) -> HeightMap {
    in_metres(80, 64, |x, y| match [10.0, 50.0].map(|middle| (x - middle).hypot(y - 32.0)) {
        [..3.0, _] => pond_bed,
        [_, ..26.0] => lake_bed,
        _ => 1.0,
    })
}

#[test]
fn a_pond_freezes_weeks_before_a_lake_and_a_lake_from_its_shore() {
    for (beds, cell, days) in
        [([-2.0, -40.0], 100.0, 365.0), ([-20.0, -20.0], 10.0, 365.0), ([-2.0, -40.0], 100.0, 8.0)]
    {
        let options = with_cells(cell).with_latitude(55.0).with_storminess(0.0);
        let (mut climate, seasons) =
            (simulate(&pond_and_lake(beds[0], beds[1]), options), calendar(days, 0.55));
        seasons.apply(&mut climate);
        let real_days =
            |col| 365.0 / days * seasons.days_until_ice(&climate, col, 32, 0.5).unwrap();
        let [pond, shore, further, middle] = [10, 25, 29, 50].map(real_days);
        assert!(
            pond + 7.0 < middle && shore + 2.0 < further && further + 2.0 < middle,
            "{beds:?}: {pond} {shore} {further} {middle}"
        );
        assert!(beds[0] == beds[1] || pond + 28.0 < middle);
    }
}

#[test]
fn a_mountain_pond_freezes_weeks_before_a_large_lake_there() {
    let shape = pond_and_lake(-1.0, -1.0);
    let surface = |&level: &f32| if level < 0.0 { Surface::Lake } else { Surface::Land };
    let map =
        in_metres(80, 64, |_, _| 800.0).with_surfaces(shape.levels().iter().map(surface).collect());
    let options = with_cells(40.0).with_latitude(50.0).with_storminess(0.0);
    let (mut climate, seasons) = (simulate(&map.unwrap(), options), calendar(365.0, 0.55));
    seasons.apply(&mut climate);
    let [pond, lake] = [10, 50].map(|col| seasons.days_until_ice(&climate, col, 32, 0.5).unwrap());
    assert!(pond + 10.0 < lake, "{pond} {lake}");
}

#[test]
fn snow_slows_the_ice_and_is_never_more_than_it_floats() {
    let ice_after = |mm: f32| {
        let mut lake = Plot::new(Surface::Lake, 0.7);
        for _ in 0..90 {
            let now = lake.live(1, -15.0, mm);
            assert!(now.snow_water_mm <= now.ice_cm * 10.0 / 12.0 + 0.1, "{now:?}");
        }
        lake.now().ice_cm
    };
    assert!(ice_after(5.0) < 0.75 * ice_after(0.0));
}

#[test]
fn the_pole_has_some_decimetres_of_snow_on_about_two_metres_of_ice() {
    // The continent turns a warm current toward it.
    let ocean =
        in_metres(36, 18, |x, y| if x < 20.0 && (4.0..10.0).contains(&y) { 1.0 } else { -3000.0 });
    let (mut climate, mut seasons) =
        (simulate(&ocean, SimulationOptions::planet()), calendar(8.0, 0.25));
    for _ in 0..3 {
        pass(40.0, &mut seasons, &mut climate);
        let now = climate.conditions(0, 0).unwrap();
        assert!(
            (10.0..60.0).contains(&now.snow_cm) && (100.0..300.0).contains(&now.ice_cm),
            "{now:?}"
        );
    }
}

#[test]
fn landlocked_water_is_a_lake_unless_it_is_really_the_size_of_a_sea() {
    let map = pond_and_lake(-5.0, -5.0);
    for (cell, lake) in [(100.0, Surface::Lake), (5000.0, Surface::Lake), (20_000.0, Surface::Sea)]
    {
        let (whole, tile) = (
            simulate(&map, with_cells(cell)),
            simulate(&map.tile([48, 30], [4, 4]).unwrap(), with_cells(cell)),
        );
        assert_eq!(
            [whole.surface(10, 32), whole.surface(50, 32), tile.surface(2, 2)],
            [Surface::Lake, lake, lake].map(Some)
        );
    }
}
