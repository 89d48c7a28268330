//! That rivers are the same at any frame rate, on either engine, in a forecast, in a tile and after a save.

use frostline::{
    Climate, ClimateGrid, Field, HeightMap, River, Save, SeasonCycle, SimulationOptions, Surface,
};

use super::*;
use crate::support::shores;

/// One place that is larger than its relief, and a planet.
fn worlds() -> [(HeightMap, SimulationOptions); 2] {
    let rolling =
        in_metres(330, 220, |x, y| 600.0 - 0.1 * y + 3.0 * (x / 23.0 + (y / 31.0).sin()).sin());
    [
        (rolling, with_cells(50.0).with_ticks_per_day(6)),
        (shores(120, 60).with_wrap(true), SimulationOptions::planet().with_ticks_per_day(6)),
    ]
}

fn water(climate: &mut dyn Climate) -> (Vec<f32>, Vec<River>) {
    (read(climate, Field::FloodCm), climate.rivers().unwrap())
}

#[test]
fn rivers_are_the_same_on_either_engine_and_at_any_frame_rate() {
    let start = simulate(&dale(24, 0.1, 0.5), Default::default());
    let play = |climate: &mut dyn Climate, frames: u32| {
        let mut seasons = calendar(8.0, 0.15);
        seasons.apply(climate);
        for flow in [1.0, 9.0] {
            climate.set_inflow(12, 0, flow, 1.0).unwrap();
            (0..frames).for_each(|_| pass(0.51 / f64::from(frames), &mut seasons, climate));
        }
        (checksum(climate), water(climate))
    };
    let expected = play(&mut start.clone(), 1);
    assert!(expected.1.0.iter().any(|&cm| cm > 0.0));
    on_both_engines(|engine| {
        [7, 100]
            .into_iter()
            .for_each(|frames| assert!(play(&mut *engine(start.clone()), frames) == expected))
    });
}

#[test]
fn a_forecast_gives_the_river_and_the_flood_that_come() {
    for (map, options) in worlds() {
        let (mut climate, mut seasons) = begun(&map, options, 8.0, 0.1);
        let some: Vec<River> = climate.rivers().unwrap().into_iter().step_by(61).collect();
        let forecast = |at: &River| {
            (
                seasons.forecast_river(&climate, at.col, at.row, 1.3),
                seasons.forecast_conditions(&climate, at.col + 1, at.row, 1.3),
            )
        };
        let promised: Vec<_> = some.iter().map(forecast).collect();
        pass(1.3, &mut seasons, &mut climate);
        assert!(
            some.iter()
                .map(|at| (climate.river(at.col, at.row), climate.conditions(at.col + 1, at.row)))
                .eq(promised)
        );
    }
}

#[test]
fn a_tile_has_the_rivers_and_floods_of_its_part_of_the_whole() {
    for (map, options) in worlds() {
        let origin = [map.width() as i32 / 2, map.height() as i32 / 3];
        let tile = map.tile(origin.map(|at| at as u32), [50, 30]).unwrap();
        let ((mut whole, mut seasons), (mut part, _)) =
            (begun(&map, options, 8.0, 0.1), begun(&tile, options, 8.0, 0.1));
        let (col, row) = cells(&part)
            .find(|&(col, row)| col > 9 && part.surface(col, row) == Some(Surface::Land))
            .unwrap();
        whole.set_inflow(col + origin[0], row + origin[1], 3e3, 1e3).unwrap();
        part.set_inflow(col, row, 3e3, 1e3).unwrap();
        for _ in 0..3 {
            pass(0.7, &mut seasons, &mut whole);
            seasons.apply(&mut part);
            let numbers = |it: River| {
                (
                    it.flow,
                    it.usual_flow,
                    it.depth,
                    it.ice_cm,
                    it.downstream.map(|(col, row)| (col - it.col, row - it.row)),
                )
            };
            for (col, row) in cells(&part) {
                assert_eq!(
                    part.river(col, row).map(numbers),
                    whole.river(col + origin[0], row + origin[1]).map(numbers)
                );
                assert_eq!(
                    part.conditions(col, row).map(|now| (now.flood_cm, now.soil_water)),
                    whole
                        .conditions(col + origin[0], row + origin[1])
                        .map(|now| (now.flood_cm, now.soil_water))
                );
            }
        }
        assert!(part.rivers().unwrap().iter().any(|river| river.flow > 1e3));
    }
}

#[test]
fn rivers_carry_on_from_a_save_as_they_would_have() {
    let restored = |climate: &ClimateGrid, seasons: &SeasonCycle, map: Option<&HeightMap>| {
        let save = if map.is_some() {
            Save::capture(seasons, climate)
        } else {
            Save::capture_standalone(seasons, climate)
        };
        Save::from_bytes(&save.unwrap().to_bytes()).unwrap().restore(map).unwrap().1
    };
    let [place, planet] = worlds();
    let tile = (planet.0.tile([60, 10], [40, 30]).unwrap(), planet.1);
    let marked = (
        dale(20, 0.1, 1.0).with_rivers((0..400).map(|at| at % 20 == 10).collect()).unwrap(),
        Default::default(),
    );
    for (mut map, options) in [place, planet, tile, marked] {
        let (mut climate, mut seasons) = begun(&map, options, 8.0, 0.1);
        climate.set_inflow(9, 3, 30.0, 10.0).unwrap();
        pass(0.93, &mut seasons, &mut climate);
        // The rivers stay as they were surveyed.
        climate.terraform(&mut map, [4, 9], &in_metres(12, 3, |_, _| 900.0)).unwrap();
        let mut copies =
            [restored(&climate, &seasons, Some(&map)), restored(&climate, &seasons, None)];
        for days in [0.0, 0.6] {
            pass(days, &mut seasons, &mut climate);
            for copy in &mut copies {
                seasons.apply(copy);
                assert!(
                    copy.checksum() == climate.checksum() && water(copy) == water(&mut climate)
                );
            }
        }
    }
}

#[test]
fn a_resurvey_keeps_the_snow_and_the_water_that_are_on_their_way() {
    let mut map = dale(32, 1.0, 9.0);
    let (mut climate, mut seasons) = begun(&map, Default::default(), 8.0, 0.0);
    spell(1.0, [-9.0, 12.0], &mut seasons, &mut climate);
    let mut twin = climate.clone();
    climate.terraform(&mut map, [2, 2], &in_metres(4, 4, |_, _| 1400.0)).unwrap();
    climate.resurvey(&map).unwrap();
    let flows = [&mut climate, &mut twin].map(|each| {
        spell(0.6, [12.0, 0.0], &mut seasons.clone(), each);
        each.river(16, 31).unwrap()
    });
    assert!(
        flows[0].flow > 4.0 * flows[0].usual_flow
            && (flows[0].flow / flows[1].flow - 1.0).abs() < 0.1,
        "{flows:?}"
    );
}
