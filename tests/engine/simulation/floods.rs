//! Rivers that leave their banks, and watching for them.

use std::collections::BTreeMap;

use frostline::{Climate, ClimateGrid, Field, HeightMap, Watch};

use super::*;

fn lowland() -> HeightMap {
    in_metres(48, 48, |x, y| 700.0 - 0.1 * y + 0.06 * (x - 24.0).powi(2))
}

fn flooded(climate: &mut dyn Climate) -> usize {
    read(climate, Field::FloodCm).into_iter().filter(|&cm| cm > 0.0).count()
}

#[test]
fn a_snowy_valley_has_a_spring_flood_that_a_player_can_watch() {
    for (days, ticks) in [(8.0, 48), (365.0, 2)] {
        let (mut climate, mut seasons) =
            begun(&lowland(), SimulationOptions::default().with_ticks_per_day(ticks), days, 0.0);
        for _ in 0..3 {
            let year: Vec<usize> = (0..96)
                .map(|_| {
                    pass(days / 96.0, &mut seasons, &mut climate);
                    flooded(&mut climate)
                })
                .collect();
            // Each of these lasts ten seconds by default.
            let in_spring = year[12..40].iter().filter(|&&cells| cells > 20).count();
            assert!(
                in_spring >= 2 && year.iter().filter(|&&cells| cells == 0).count() > 70,
                "{year:?}"
            );
        }
    }
}

#[test]
fn a_long_storm_floods_the_low_ground_and_then_recedes() {
    let (mut climate, mut seasons) =
        begun(&lowland(), SimulationOptions::default().with_ticks_per_day(4), 365.25, 0.55);
    let across = |climate: &ClimateGrid| {
        [24, 25, 26, 34].map(|col| climate.conditions(col, 40).unwrap().flood_cm)
    };
    assert_eq!(flooded(&mut climate), 0);
    spell(20.0, [18.0, 30.0], &mut seasons, &mut climate);
    let [bed, near, far, hill] = across(&climate);
    assert!(
        bed > near && near > far && far > 0.0 && hill == 0.0 && bed < 300.0,
        "{:?}",
        across(&climate)
    );
    assert_eq!(climate.conditions(25, 40).unwrap().growth, 0.0);
    spell(40.0, [18.0, 0.0], &mut seasons, &mut climate);
    assert_eq!(flooded(&mut climate), 0);
}

#[test]
fn a_dyke_keeps_a_flood_out_and_a_mound_stands_above_it() {
    let mut map = in_metres(40, 40, |x, y| 50.0 - 0.002 * y + 0.004 * (x - 20.0).abs());
    let (mut climate, _) = begun(&map, with_cells(10.0), 365.25, 0.55);
    climate.set_inflow(20, 0, 20.0, 2.0).unwrap();
    let depths = |climate: &ClimateGrid| {
        [(12, 20), (29, 20), (14, 30)]
            .map(|(col, row)| climate.conditions(col, row).unwrap().flood_cm > 0.0)
    };
    assert_eq!(depths(&climate), [true; 3]);

    climate.terraform(&mut map, [14, 30], &in_metres(1, 1, |_, _| 53.0)).unwrap();
    assert_eq!(depths(&climate), [true, true, false]);
    let ring =
        in_metres(
            5,
            5,
            |x, y| if (x - 2.0).abs().max((y - 2.0).abs()) == 2.0 { 53.0 } else { 50.0 },
        );
    climate.terraform(&mut map, [27, 18], &ring).unwrap();
    climate.resurvey(&map).unwrap();
    assert_eq!(depths(&climate), [true, false, false]);
}

#[test]
fn a_river_in_a_gorge_floods_all_its_cells_on_a_map_of_any_size() {
    for (side, middle) in [(256, 100.0), (257, 101.0), (512, 101.0)] {
        let gorge = in_metres(side, side, |x, y| 1100.0 - 2.0 * y + 10.0 * (x - middle).abs());
        let mut climate = simulate(&gorge, Default::default());
        climate.set_inflow(middle as i32, 0, 300.0, 10.0).unwrap();
        for river in climate.rivers().unwrap().into_iter().filter(|it| it.flow > 300.0) {
            assert!(
                climate.conditions(river.col, river.row).unwrap().flood_cm > 20.0,
                "{side}: {river:?}"
            );
        }
        assert!(flooded(&mut climate) < 3 * side as usize);
    }
}

#[test]
fn a_burst_pipe_makes_a_flood_of_its_own_size() {
    let mut climate = simulate(&lowland(), Default::default());
    climate.set_inflow(5, 5, 5.0, 0.0).unwrap();
    let deepest = read(&mut climate, Field::FloodCm).into_iter().fold(0.0, f32::max);
    assert!((50.0..200.0).contains(&deepest), "{deepest}");
}

#[test]
fn a_stream_that_stops_in_a_long_frost_keeps_its_ice() {
    let (mut climate, mut seasons) =
        begun(&lowland(), SimulationOptions::default().with_ticks_per_day(1), 365.25, 0.8);
    spell(300.0, [-30.0, 0.0], &mut seasons, &mut climate);
    let stream = climate.river(24, 40).unwrap();
    assert!(stream.flow == 0.0 && stream.ice_cm > 50.0, "{stream:?}");
}

#[test]
fn a_great_rivers_flood_covers_the_brooks_beside_it() {
    let mut climate = simulate(&dale(60, 0.002, 0.004), with_cells(10.0));
    climate.set_inflow(30, 0, 100.0, 10.0).unwrap();
    let brooks = climate.rivers().unwrap().into_iter().filter(|it| it.flow < 1.0 && it.row > 9);
    let depths: Vec<f32> =
        brooks.map(|it| climate.conditions(it.col, it.row).unwrap().flood_cm).collect();
    assert!(depths.len() > 20 && depths.iter().all(|&cm| cm > 30.0), "{depths:?}");
}

#[test]
fn a_river_that_is_wider_than_a_cell_lies_over_those_beside_it() {
    let mut climate = simulate(&dale(60, 0.002, 0.004), with_cells(2.0));
    climate.set_inflow(30, 0, 10.0, 10.0).unwrap();
    let river =
        *climate.rivers().unwrap().iter().find(|it| it.row == 30 && it.flow >= 10.0).unwrap();
    let wet = (0..60).filter(|&col| climate.conditions(col, 30).unwrap().flood_cm > 0.0).count();
    assert!(
        river.width > 12.0 && (2.0 * wet as f32 - river.width).abs() < 5.0,
        "{wet} cells, {river:?}"
    );
}

#[test]
fn a_watch_reports_every_ford_that_floods_or_freezes_and_no_other() {
    let map = lowland()
        .with_rivers((0..48 * 48).map(|at| at % 48 == 24 && at / 48 > 40).collect())
        .unwrap();
    on_both_engines(|engine| {
        let (mut climate, mut seasons) =
            (engine(simulate(&map, Default::default())), calendar(8.0, 0.7));
        let reached = |climate: &dyn Climate| -> BTreeMap<_, _> {
            let of_cell = |(col, row)| {
                let (river, flood) = (
                    climate.river(col, row).unwrap_or_default(),
                    climate.conditions(col, row).unwrap().flood_cm,
                );
                (
                    (row, col),
                    [
                        i32::from(river.depth >= 0.3) + i32::from(river.depth >= 0.6),
                        (river.ice_cm >= 10.0).into(),
                        (flood > 0.0).into(),
                    ],
                )
            };
            cells(climate.grid()).map(of_cell).collect()
        };
        climate.watch(
            Watch::NOTHING
                .with_river_depth(0.3)
                .with_river_depth(0.6)
                .with_river_ice_cm(10.0)
                .with_flood_cm(0.0),
        );
        let (mut before, mut seen) = (reached(&*climate), [false; 6]);
        for turn in 0..24 {
            if turn == 12 {
                climate.set_field_in(Field::IceCm, ALL, 0.0).unwrap();
            } else {
                pass(0.3, &mut seasons, &mut *climate);
            }
            climate.sync().unwrap();
            let now = reached(&*climate);
            let events = |cell| {
                std::array::from_fn(|at| {
                    (now[cell][at / 2] - before[cell][at / 2]).signum() == [1, -1][at % 2]
                })
            };
            let expected: Vec<(_, [bool; 6])> = now
                .keys()
                .filter(|cell| now[cell] != before[cell])
                .map(|cell| (*cell, events(cell)))
                .collect();
            let found: Vec<_> = (climate.take_changes().iter())
                .map(|it| {
                    (
                        (it.row, it.col),
                        [
                            it.river_rose(),
                            it.river_fell(),
                            it.river_froze(),
                            it.river_thawed(),
                            it.flooded(),
                            it.drained(),
                        ],
                    )
                })
                .collect();
            assert_eq!(found, expected);
            found
                .iter()
                .for_each(|(_, events)| seen = std::array::from_fn(|at| seen[at] | events[at]));
            before = now;
        }
        assert_eq!(seen, [true; 6]);
    });
}
