//! The sun, and the days and seasons that it makes.

use frostline::{Climate, ClimateGrid, Conditions, HeightMap, SimulationOptions, Weather};

use super::{calendar, mean, one_cell, simulate, span};

/// The phase of the June solstice.
const SOLSTICE: f64 = 0.5 - 25.0 / 365.25;

/// Each hour from the midnight nearest to a phase.
fn day(mut climate: ClimateGrid, phase: f64) -> Vec<Conditions> {
    let mut seasons = calendar(365.0, (phase * 365.0).round() / 365.0);
    let hour = |_| {
        seasons.apply(&mut climate);
        seasons.advance_days(1.0 / 24.0).unwrap();
        climate.conditions(0, 0).unwrap()
    };
    (0..24).map(hour).collect()
}

fn at(latitude: f64) -> SimulationOptions {
    SimulationOptions::default().with_latitude(latitude)
}

#[test]
fn the_sun_stands_where_the_almanac_has_it() {
    // The height and bearing at noon, and the hours of day.
    for (options, phase, expected) in [
        (at(51.5), SOLSTICE, [61.9, 180.0, 16.4]),
        (at(51.5), SOLSTICE + 0.5, [15.1, 180.0, 7.6]),
        (at(-34.0), SOLSTICE, [32.6, 0.0, 9.7]),
        (at(78.0), SOLSTICE, [35.4, 180.0, 24.0]),
        (at(78.0), SOLSTICE + 0.5, [-11.4, 180.0, 0.0]),
        (at(51.5).with_axial_tilt(0.0), SOLSTICE, [38.5, 180.0, 12.0]),
        (at(30.0).with_axial_tilt(80.0), SOLSTICE, [40.0, 0.0, 24.0]),
        (at(0.0).with_latitudes(51.49, 51.51), SOLSTICE, [61.9, 0.0, 16.4]),
    ] {
        let noon = day(one_cell(options), phase)[12];
        let misses = [
            noon.sun_height - expected[0],
            (noon.sun_bearing - expected[1] + 540.0) % 360.0 - 180.0,
            noon.day_hours - expected[2],
        ];
        assert!(misses.iter().all(|miss| miss.abs() < 0.15), "{noon:?} is not {expected:?}");
    }
    for (is_backward, bearing) in [(false, 90.0), (true, 270.0)] {
        let dawn = day(one_cell(at(40.0).with_turns_backward(is_backward)), SOLSTICE - 0.25)[6];
        assert!(
            dawn.sun_height.abs() < 0.5 && (dawn.sun_bearing - bearing).abs() < 0.5,
            "{dawn:?}"
        );
    }
}

#[test]
fn it_is_noon_on_one_side_of_a_planet_while_it_is_midnight_on_the_other() {
    let map = HeightMap::from_metres(12, 1, vec![0.0; 12]).unwrap();
    for (is_backward, turning) in [(false, 1.0), (true, -1.0)] {
        let options =
            SimulationOptions::planet().with_turns_backward(is_backward).with_storminess(0.0);
        let (mut planet, mut tile) =
            (simulate(&map, options), simulate(&map.tile([9, 0], [1, 1]).unwrap(), options));
        planet.set_weather(Some(Weather::new(20.0, 0.0))).unwrap();
        calendar(8.0, 0.0).apply(&mut planet);
        calendar(8.0, 0.0).apply(&mut tile);
        let hours: Vec<Conditions> =
            (0..12).map(|col| planet.conditions(col, 0).unwrap()).collect();
        for (col, now) in (0..).zip(&hours) {
            assert!(
                (now.local_time - (turning * (col as f32 - 5.5) / 12.0).rem_euclid(1.0)).abs()
                    < 1e-4
            );
            assert_eq!(now.sun_height > 0.0, !(3..9).contains(&col));
        }
        assert!(hours[0].celsius > hours[6].celsius + 5.0);
        assert!((tile.conditions(0, 0).unwrap().local_time - hours[9].local_time).abs() < 1e-5);
    }
}

#[test]
fn the_daily_swing_follows_the_sun_and_the_airs_dryness() {
    let range = |options: SimulationOptions, phase: f64| {
        let (climate, seasons) = (one_cell(options.with_storminess(0.0)), calendar(365.0, phase));
        mean((0..30).map(f64::from).map(|day| {
            let its = seasons.totals(&climate, 0, 0, day - 15.0..day - 14.0).unwrap();
            its.greatest_celsius - its.least_celsius
        }))
    };
    let year = |year| at(25.0).with_normal_year(Some(year));
    let found = [
        range(at(80.0), 0.95),
        range(at(47.0), 0.0),
        range(at(47.0), 0.5),
        range(year(frostline::NormalYear::RAINFOREST), 0.5),
        range(year(frostline::NormalYear::DESERT), 0.5),
    ];
    for (found, range) in
        found.into_iter().zip([0.0..0.3, 4.0..8.0, 8.0..13.0, 4.0..8.0, 13.0..18.0])
    {
        assert!(range.contains(&found), "{found} is not in {range:?}");
    }
}

#[test]
fn a_planets_tilt_makes_its_seasons_and_at_the_most_its_poles_are_warmer_than_its_equator() {
    let planet = |tilt| {
        simulate(&crate::support::shores(60, 30), SimulationOptions::planet().with_axial_tilt(tilt))
    };
    let [upright, earth, sideways] = [0.0, 23.44, 90.0].map(planet);
    let swing = |climate: &ClimateGrid| {
        span(climate.normals(30, 6).unwrap().celsius)
            .into_iter()
            .reduce(|least, most| most - least)
            .unwrap()
    };
    assert!(swing(&upright) < 0.01 && swing(&sideways) > 2.0 * swing(&earth));
    let zone = |climate: &ClimateGrid, row| {
        mean((0..60).flat_map(|col| climate.normals(col, row).unwrap().celsius))
    };
    assert!(zone(&upright, 0) < zone(&earth, 0) && zone(&sideways, 0) > zone(&sideways, 15));
    let error =
        ClimateGrid::simulate(&crate::support::shores(2, 2), &at(0.0).with_axial_tilt(91.0))
            .unwrap_err();
    assert_eq!(error.to_string(), "axial_tilt is 91, but must be from 0 to 90");
}

#[test]
fn at_a_fixed_hour_the_air_has_no_nights_but_the_ground_and_the_totals_do() {
    let hours = day(one_cell(at(51.5).with_fixed_hour(Some(12.0))), SOLSTICE);
    assert_eq!(hours[12], day(one_cell(at(51.5)), SOLSTICE)[12]);
    assert!(hours.iter().all(|hour| hour.local_time == 0.5 && hour.sun_height > 61.0));

    let map = HeightMap::from_metres(8, 4, vec![200.0; 32]).unwrap();
    let [fixed, turning] = [Some(12.0), None].map(|hour| {
        let mut planet =
            ClimateGrid::simulate(&map, &SimulationOptions::planet().with_fixed_hour(hour))
                .unwrap();
        let seasons = calendar(8.0, 0.1);
        seasons.catch_up(&mut planet, 3.0).unwrap();
        let times = [0, 4].map(|col| planet.conditions(col, 1).unwrap().local_time);
        (times, planet.raw_data().to_vec(), seasons.totals(&planet, 0, 1, -1.0..0.0).unwrap())
    });
    assert!(fixed.0 == [0.5; 2] && turning.0[0] != turning.0[1]);
    assert_eq!((fixed.1, fixed.2), (turning.1, turning.2));
}
