//! Where rivers run, and what flows in them.

use frostline::{
    Climate, ClimateGrid, Error, Field, HeightMap, River, SeasonCycle, SimulationOptions, Surface,
};

use super::*;
use crate::support::shores;

/// From a cell to the sea or the edge.
pub fn course(climate: &ClimateGrid, (col, row): (i32, i32)) -> Vec<River> {
    let next = |river: &River| river.downstream.and_then(|(col, row)| climate.river(col, row));
    let all: Vec<River> =
        std::iter::successors(climate.river(col, row), next).take(100_000).collect();
    assert!(all.len() < 100_000, "it runs in a ring");
    all
}

#[test]
fn every_river_grows_on_its_way_to_the_sea_or_the_edge() {
    let planet = SimulationOptions::planet();
    for (map, options) in [
        (hills(90, 70), Default::default()),
        (shores(120, 60).with_wrap(true), planet),
        (shores(700, 330), with_cells(40.0)),
    ] {
        let (climate, [width, height]) =
            (simulate(&map, options), [map.width(), map.height()].map(|side| side as i32));
        let rivers = climate.rivers().unwrap();
        assert!(
            rivers.len() > 100
                && rivers
                    .iter()
                    .copied()
                    .eq(cells(&climate).filter_map(|(col, row)| climate.river(col, row)))
        );
        for river in &rivers {
            let Some((col, row)) = river.downstream else {
                assert!(
                    river.row == 0
                        || river.row == height - 1
                        || !map.wraps() && (river.col == 0 || river.col == width - 1),
                    "{river:?}"
                );
                continue;
            };
            assert!(
                (row - river.row).abs() <= 1
                    && [0, 1, width - 1].contains(&(col - river.col).abs())
            );
            match climate.river(col, row) {
                Some(next) => {
                    assert!(next.catchment_km2 >= river.catchment_km2, "{river:?} to {next:?}")
                }
                None => assert_eq!(climate.surface(col, row), Some(Surface::Sea)),
            }
        }
        rivers.iter().step_by(9).for_each(|river| drop(course(&climate, (river.col, river.row))));
    }
}

#[test]
fn a_river_passes_through_a_hollow_and_a_lake() {
    let is_lake = |x: f32, y: f32| (x - 24.0).hypot(y - 34.0) < 4.0;
    let map = in_metres(48, 48, |x, y| match is_lake(x, y) {
        true => 660.0,
        false => {
            700.0 - y + 8.0 * (x - 24.0).abs()
                - 30.0 * (1.0 - (x - 24.0).hypot(y - 18.0) / 4.0).max(0.0)
        }
    });
    let surfaces = (0..48 * 48).map(|at| {
        if is_lake((at % 48) as f32, (at / 48) as f32) { Surface::Lake } else { Surface::Land }
    });
    let climate = simulate(&map.with_surfaces(surfaces.collect()).unwrap(), Default::default());
    let all = course(&climate, (24, 8));
    assert!(all.iter().any(|river| climate.surface(river.col, river.row) == Some(Surface::Lake)));
    let mouth = all[all.len() - 1];
    assert!(
        (mouth.col, mouth.row) == (24, 47) && mouth.catchment_km2 > 0.9 * 4.8 * 4.8,
        "{mouth:?}"
    );
    assert!((mouth.width * mouth.depth * mouth.speed / mouth.flow - 1.0).abs() < 0.01);
}

#[test]
fn rivers_cross_a_plain_and_an_even_slope_with_no_ruled_lines() {
    for rise in [0.0, 0.1] {
        let climate = simulate(
            &in_metres(96, 96, |x, _| if x < 3.0 { -5.0 } else { 10.0 + rise * x }),
            Default::default(),
        );
        let rivers = climate.rivers().unwrap();
        let longest = rivers
            .iter()
            .map(|river| course(&climate, (river.col, river.row)))
            .max_by_key(Vec::len)
            .unwrap();
        let ways: Vec<_> = longest
            .windows(2)
            .map(|two| (two[1].col - two[0].col, two[1].row - two[0].row))
            .collect();
        let straightest = ways.chunk_by(PartialEq::eq).map(<[_]>::len).max().unwrap();
        assert!(ways.len() > 50 && straightest < 20, "{straightest} of {}", ways.len());
    }
}

#[test]
fn maps_with_no_lie_have_no_rivers_and_classic_gives_none() {
    for climate in
        [flat(40, 40), flat(1, 1), simulate(&in_metres(9, 9, |x, _| -1.0 - x), Default::default())]
    {
        assert_eq!(climate.rivers(), Some(Vec::new()));
    }
    let mut classic = ClimateGrid::from_map(&dale(32, 1.0, 5.0), &Default::default()).unwrap();
    assert_eq!((classic.river(16, 30), classic.rivers()), (None, None));
    assert_eq!(SeasonCycle::default().forecast_river(&classic, 16, 30, 1.0), None);
    assert!(matches!(classic.set_inflow(0, 0, 1.0, 1.0), Err(Error::WrongModel { .. })));
}

#[test]
fn what_falls_and_does_not_dry_comes_down_the_river() {
    let map = in_metres(33, 33, |x, y| 0.1 * (32.0 - y) + (x - 16.0).abs());
    let (mut climate, mut seasons) =
        begun(&map, with_cells(300.0).with_ticks_per_day(2), 365.25, 0.0);
    spell(900.0, [3.0, 20.0], &mut seasons, &mut climate);
    let river = climate.river(16, 32).unwrap();
    let mm = river.flow * 86.4 / river.catchment_km2;
    assert!((18.0..20.0).contains(&mm), "{mm}");
}

#[test]
fn the_usual_flow_is_the_mean_of_many_years() {
    for (days, ticks) in [(8.0, 48), (365.0, 1)] {
        let (mut climate, mut seasons) =
            begun(&dale(16, 2.0, 20.0), with_cells(500.0).with_ticks_per_day(ticks), days, 0.0);
        let share = mean((0..20 * 73).map(|_| {
            pass(days / 73.0, &mut seasons, &mut climate);
            climate.river(8, 15).map(|river| river.flow / river.usual_flow).unwrap()
        }));
        assert!((0.85..1.2).contains(&share), "{share}");
    }
}

#[test]
fn a_storm_peaks_later_downstream() {
    let map = in_metres(15, 120, |x, y| 200.0 - y + 9.0 * (x - 7.0).abs());
    let (mut climate, mut seasons) = begun(&map, with_cells(2000.0), 365.25, 0.5);
    spell(1.0, [15.0, 80.0], &mut seasons, &mut climate);
    let flows: Vec<[f32; 2]> = (0..60)
        .map(|_| {
            spell(0.25, [15.0, 0.0], &mut seasons, &mut climate);
            [6, 119].map(|row| climate.river(7, row).unwrap().flow)
        })
        .collect();
    let [near, far] =
        [0, 1].map(|at| (0..60).max_by(|&a, &b| flows[a][at].total_cmp(&flows[b][at])).unwrap());
    assert!(near < 3 && far > near + 4 && flows[59][1] < 0.6 * flows[far][1], "{near}, {far}");
}

#[test]
fn small_streams_dry_up_before_great_rivers() {
    let [brook, river] = [20.0, 2000.0].map(|metres| {
        let (mut climate, mut seasons) =
            begun(&dale(32, 1.0, 5.0), with_cells(metres).with_ticks_per_day(2), 365.25, 0.45);
        assert!(climate.river(16, 31).unwrap().flow > 0.0);
        spell(130.0, [25.0, 0.0], &mut seasons, &mut climate);
        climate.river(16, 31).unwrap()
    });
    assert_eq!([brook.flow, brook.width, brook.depth, brook.speed], [0.0; 4]);
    assert!((0.03..0.3).contains(&(river.flow / river.usual_flow)));
}

#[test]
fn slow_reaches_freeze_and_rapids_stay_open() {
    let map =
        in_metres(21, 60, |x, y| 300.0 - 0.05 * y - 8.0 * y.min(25.0) + 12.0 * (x - 10.0).abs());
    for map in
        [map.clone(), map.with_rivers((0..21 * 60).map(|at| at % 21 == 10).collect()).unwrap()]
    {
        let (mut climate, mut seasons) =
            begun(&map, SimulationOptions::default().with_ticks_per_day(4), 365.25, 0.8);
        spell(50.0, [-15.0, 0.0], &mut seasons, &mut climate);
        let ice =
            |climate: &ClimateGrid| [12, 50].map(|row| climate.river(10, row).unwrap().ice_cm);
        assert!(ice(&climate)[0] == 0.0 && ice(&climate)[1] > 25.0, "{:?}", ice(&climate));
        spell(70.0, [12.0, 0.0], &mut seasons, &mut climate);
        assert_eq!(ice(&climate), [0.0; 2]);
    }
}

#[test]
fn a_band_of_water_across_the_map_is_a_river_that_freezes() {
    let band = |x: f32, y: f32| (y - 30.0 - 8.0 * (x / 9.0).sin()).abs() < 1.6;
    let (climate, _) = begun(
        &in_metres(64, 64, |x, y| if band(x, y) { -1.0 } else { 20.0 }),
        Default::default(),
        8.0,
        0.02,
    );
    for (col, row) in cells(&climate).filter(|&(col, row)| band(col as f32, row as f32)) {
        let river = climate.river(col, row).unwrap();
        assert!(
            climate.surface(col, row) == Some(Surface::Lake) && river.ice_cm > 5.0,
            "{river:?}"
        );
        assert_eq!(river.ice_cm, climate.conditions(col, row).unwrap().ice_cm);
    }
    // A coast, a fjord, a wide strait, a gulf between two narrows and the sounds among islands are still the sea.
    let seas: [&dyn Fn(f32, f32) -> bool; 5] = [
        &|x, _| x < 2.0,
        &|x, y| band(x, y) && x < 50.0,
        &|_, y| (20.0..40.0).contains(&y),
        &|x, y| band(x, y) || (x - 32.0).hypot(y - 32.0) < 11.0,
        &|x, y| band(x, y) || (20.0..23.0).contains(&x) || (40.0..43.0).contains(&x),
    ];
    for is_sea in seas {
        let climate = simulate(
            &in_metres(64, 64, |x, y| if is_sea(x, y) { -1.0 } else { 20.0 }),
            Default::default(),
        );
        assert_eq!(climate.surface(0, 30), Some(Surface::Sea));
    }
}

#[test]
fn a_marked_river_keeps_to_its_bed_and_carries_an_inflow_across_its_whole_width() {
    for side in [48, 400] {
        let is_marked = |col: i32, row: i32| (row - side / 2 - col / 6).abs() <= side / 24;
        // The land falls across the river, and not along it.
        let map = in_metres(side as u32, side as u32, |_, y| 500.0 - 0.02 * y);
        let map = map
            .with_rivers((0..side * side).map(|at| is_marked(at % side, at / side)).collect())
            .unwrap();
        let mut climate = simulate(&map, with_cells(10.0));
        climate.set_inflow(0, side / 2, 50.0, 50.0).unwrap();
        let all = course(&climate, (0, side / 2));
        assert!(
            all.iter()
                .all(|river| is_marked(river.col, river.row) && (50.0..51.0).contains(&river.flow))
        );
        assert_eq!(all[all.len() - 1].col, side - 1);
        if side == 48 {
            let across = (0..side).filter(|&row| is_marked(30, row));
            assert!(
                across.map(|row| climate.river(30, row).unwrap().flow).all(|flow| flow >= 50.0)
            );
        }
    }
}

#[test]
fn an_inflow_runs_across_a_plain_and_its_changes_travel_down() {
    let mut climate = simulate(&in_metres(64, 64, |_, _| 30.0), with_cells(1000.0));
    let mut seasons = calendar(365.25, 0.5);
    climate.set_inflow(0, 32, 100.0, 100.0).unwrap();
    spell(0.0, [20.0, 0.0], &mut seasons, &mut climate);
    let (all, flow) = (course(&climate, (0, 32)), |climate: &ClimateGrid, at: &River| {
        climate.river(at.col, at.row).unwrap().flow
    });
    assert!(all.len() > 30 && climate.inflows() == [(0, 32, 100.0, 100.0)]);

    climate.set_inflow(0, 32, 400.0, 100.0).unwrap();
    let mouth = &all[all.len() - 1];
    pass(0.125, &mut seasons, &mut climate);
    assert!(flow(&climate, &all[0]) > 200.0 && flow(&climate, mouth) < 130.0);
    pass(6.0, &mut seasons, &mut climate);
    assert!(
        (flow(&climate, mouth) - 400.0).abs() < 5.0
            && climate.conditions(mouth.col, mouth.row).unwrap().flood_cm > 10.0
    );

    climate.set_inflow(0, 32, 0.0, 0.0).unwrap();
    assert!(climate.rivers().unwrap().is_empty() && climate.inflows().is_empty());
}

#[test]
fn a_bad_inflow_is_refused_and_changes_nothing() {
    let mut climate = flat(8, 8);
    let before = (climate.checksum(), climate.version());
    for (col, row, flow, name) in
        [(8, 0, 1.0, "col"), (0, -1, 1.0, "row"), (0, 0, -1.0, "flow"), (0, 0, f32::NAN, "flow")]
    {
        assert!(climate.set_inflow(col, row, flow, 1.0).unwrap_err().to_string().starts_with(name));
    }
    assert_eq!((climate.checksum(), climate.version()), before);
    assert!(
        climate
            .set_field_in(Field::FloodCm, ALL, 1.0)
            .unwrap_err()
            .to_string()
            .contains("set_inflow")
    );
    assert!(HeightMap::from_metres(1, 1, vec![0.0]).unwrap().with_rivers(vec![]).is_err());
}

#[test]
fn a_dam_and_a_channel_move_the_river() {
    for side in [64, 512] {
        // Two valleys, with the western one's head higher up.
        let unit = side as f32 / 64.0;
        let height = |x: f32, y: f32| {
            300.0 - y / unit + 2.0 * ((x / unit - 32.0).abs() - 16.0).abs() - 0.2 * x / unit
        };
        let mut map = in_metres(side, side, height);
        let (mut climate, _) = begun(&map, with_cells(f64::from(80.0 / unit)), 8.0, 0.5);
        let mouths = |climate: &ClimateGrid| {
            let rivers = climate.rivers().unwrap();
            [true, false].map(|is_west| {
                let leaving = rivers.iter().filter(|it| {
                    it.row == side as i32 - 1 && (it.col < side as i32 / 2) == is_west
                });
                span(leaving.map(|it| it.catchment_km2))[1]
            })
        };
        let (before, at) = (mouths(&climate), |cells: u32| cells * side / 64);
        let channel = in_metres(at(32), 1, |x, _| 265.0 - 0.2 * x / unit);
        climate.terraform(&mut map, [at(16) as i32, at(30) as i32], &channel).unwrap();
        climate
            .terraform(&mut map, [0, at(33) as i32], &in_metres(at(32), 2, |_, _| 330.0))
            .unwrap();
        assert_eq!(mouths(&climate), before);

        climate.resurvey(&map).unwrap();
        let after = mouths(&climate);
        assert!(after[0] < 0.6 * before[0] && after[1] > 1.35 * before[1], "{before:?}, {after:?}");
        assert_eq!(after, mouths(&simulate(&map, *climate.simulation_options().unwrap())));
    }
}
