//! Snow, ice and mud.

use frostline::{Climate, Region, SimulationOptions, Surface, WATER_FREEZE_POINT, Weather};

use super::{Plot, calendar, cells, pass, simulate};
use crate::support::{map_of, shores};

#[test]
fn snow_keeps_all_that_falls_and_settles() {
    let mut plot = Plot::new(Surface::Land, 0.75);
    let fresh = plot.live(2, -8.0, 25.0);
    assert!(
        (fresh.snow_water_mm - 50.0).abs() < 0.3 && (35.0..40.0).contains(&fresh.snow_cm),
        "{fresh:?}"
    );
    let settled = plot.live(60, -8.0, 0.0);
    assert_eq!(settled.snow_water_mm, fresh.snow_water_mm);
    assert!((11.0..14.0).contains(&settled.snow_cm), "{settled:?}");
}

#[test]
fn a_flurry_too_light_for_any_one_tick_adds_up_at_any_tick_length() {
    for (days_per_year, ticks_per_day) in [(8.0, 48), (365.25, 48), (365.25, 500), (1.0, 1)] {
        let options = SimulationOptions::default().with_ticks_per_day(ticks_per_day);
        let (mut climate, mut seasons) =
            (simulate(&map_of(1, 1, |_, _| 0.0), options), calendar(days_per_year, 0.75));
        seasons.apply(&mut climate);
        climate.set_weather(Some(Weather::new(-20.0, 0.25))).unwrap();
        (0..128).for_each(|_| pass(days_per_year / 512.0, &mut seasons, &mut climate));
        let found = climate.conditions(0, 0).unwrap().snow_water_mm;
        assert!(
            (found - 0.25 * 365.25 / 4.0).abs() < 1.0,
            "{found} mm at {days_per_year}, {ticks_per_day}"
        );
    }
}

#[test]
fn deep_snow_melts_by_degree_days_and_faster_in_spring() {
    let loss = |phase: f64, celsius: f32| {
        let mut plot = Plot::new(Surface::Land, phase);
        plot.live(1, -10.0, 600.0).snow_water_mm - plot.live(5, celsius, 0.0).snow_water_mm
    };
    assert_eq!(loss(0.4, -5.0), 0.0);
    assert!((1.7..2.2).contains(&(loss(0.18, 12.0) / loss(0.18, 6.0))));
    assert!(loss(0.35, 6.0) > 2.0 * loss(0.95, 6.0));
}

#[test]
fn ploughed_snow_stays_gone_until_it_next_snows() {
    let plateau = simulate(&super::in_metres(8, 8, |_, _| 1650.0), Default::default());
    let (mut climate, mut seasons) = (plateau, calendar(8.0, 0.05));
    seasons.apply(&mut climate);
    climate.set_weather(Some(Weather::new(-10.0, 0.0))).unwrap();
    climate.set_snow_in(Region::Rect { col: 3, row: 0, width: 1, height: 8 }, 0.0);
    assert_eq!(climate.conditions(3, 4).unwrap().snow_water_mm, 0.0);
    pass(1.0, &mut seasons, &mut climate);
    assert_eq!((climate.snow_depth(3, 4), climate.snow_depth(2, 4)), (0.0, 1.0));

    climate.set_weather(Some(Weather::new(-10.0, 2.0))).unwrap();
    pass(0.1, &mut seasons, &mut climate);
    assert!((0.1..0.5).contains(&climate.snow_depth(3, 4)));
}

#[test]
fn snow_set_by_hand_is_real_snow() {
    let mut plot = Plot::new(Surface::Land, 0.75);
    plot.climate.set_snow_depth(0, 0, 0.4);
    assert_eq!((plot.now().snow_cm, plot.now().snow_water_mm), (10.0, 20.0));
    assert_eq!(plot.live(3, -10.0, 0.0).snow_water_mm, 20.0);
    assert!(plot.days_until(8.0, |now| now.snow_cm == 0.0) < 4);
}

#[test]
fn a_footprint_in_deep_snow_takes_only_its_own_depth() {
    let mut plot = Plot::new(Surface::Land, 0.75);
    let deep = plot.live(5, -10.0, 50.0);
    let here = Region::Disc { col: 0, row: 0, radius: 0.0 };
    plot.climate.add_snow_in(here, -0.2);
    assert_eq!((plot.now().snow_cm, plot.climate.snow_depth(0, 0)), (deep.snow_cm - 5.0, 1.0));
    assert!(
        (plot.now().snow_water_mm / plot.now().snow_cm - deep.snow_water_mm / deep.snow_cm).abs()
            < 0.001
    );
    plot.climate.set_snow_in(here, 0.0);
    plot.climate.add_snow_in(here, 1.0);
    assert_eq!(plot.now().snow_cm, 25.0);
}

#[test]
fn clearing_thaws_the_ground_without_heating_it() {
    let mut plot = Plot::new(Surface::Land, 0.0);
    plot.climate.clear_seasonal();
    plot.live(1, -16.0, 0.0);
    assert!(plot.climate.effective_temperature(0, 0) < WATER_FREEZE_POINT);
}

#[test]
fn a_lake_cools_freezes_thickens_and_thaws_late_and_the_sea_is_slower() {
    let (mut lake, mut sea) = (Plot::new(Surface::Lake, 0.75), Plot::new(Surface::Sea, 0.75));
    let [lake_days, sea_days] =
        [&mut lake, &mut sea].map(|plot| plot.days_until(-10.0, |now| now.ice_cm > 0.0));
    assert!((15..40).contains(&lake_days) && sea_days > 2 * lake_days, "{lake_days}, {sea_days}");

    let [first, second] = [(); 2].map(|()| lake.live(25, -10.0, 0.0).ice_cm);
    assert!((22.0..32.0).contains(&first) && second - first < 0.6 * first, "{first}, {second}");
    assert!(lake.days_until(5.0, |now| now.ice_cm == 0.0) > 14);
}

#[test]
fn the_sea_stays_open_where_a_lake_freezes() {
    let ice = |surface| {
        let mut plot = Plot::new(surface, 0.0);
        plot.climate.clear_seasonal();
        (0..4).map(|_| plot.live(365, -1.5, 0.0).ice_cm).last().unwrap()
            + plot.live(30, -1.5, 0.0).ice_cm
    };
    assert!(ice(Surface::Lake) > 0.0 && ice(Surface::Sea) == 0.0);
}

#[test]
fn thin_ice_does_not_come_and_go_in_a_steady_frost() {
    let mut sea = Plot::new(Surface::Sea, 0.0);
    sea.live(700, -2.6, 0.0);
    for _ in 0..100 {
        pass(1.0 / 48.0, &mut sea.seasons, &mut sea.climate);
        assert!(!sea.climate.is_frozen(0, 0, Some(WATER_FREEZE_POINT)));
    }
}

#[test]
fn the_four_bytes_agree_with_the_conditions_all_year() {
    let mut climate = simulate(&shores(120, 40), SimulationOptions::planet());
    let (mut seasons, mut seen) = (calendar(8.0, 0.0), [0; 3]);
    for _ in 0..20 {
        pass(0.41, &mut seasons, &mut climate);
        for (col, row) in cells(&climate).step_by(3) {
            let (now, normals) =
                (climate.conditions(col, row).unwrap(), climate.normals(col, row).unwrap());
            assert!(
                (climate.snow_depth(col, row) - (now.snow_cm / 25.0).min(1.0)).abs() <= 1.0 / 255.0
            );
            let warmest = normals.celsius.into_iter().fold(f32::MIN, f32::max);
            assert!(
                (climate.temperature(col, row) - (0.12 + warmest / 37.0).clamp(0.0, 1.0)).abs()
                    < 0.025
            );
            if normals.surface == Surface::Land {
                assert!(now.ice_cm == 0.0 && climate.moisture(col, row) < 1.0);
            } else {
                assert_eq!(climate.is_frozen(col, row, Some(WATER_FREEZE_POINT)), now.ice_cm > 0.0);
                assert!((now.ice_cm > 0.0 || now.snow_cm == 0.0) && now.wetness == 0.0);
                seen[usize::from(now.ice_cm > 0.0) + usize::from(now.snow_cm > 0.0)] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 0), "open, bare ice and snowy ice: {seen:?}");
}

#[test]
fn rain_and_melt_make_mud_which_dries() {
    let mut plot = Plot::new(Surface::Land, 0.3);
    assert!(plot.live(20, 15.0, 0.0).wetness < 0.02);
    assert!(plot.live(2, 15.0, 15.0).wetness > 0.8);
    assert!((4..15).contains(&plot.days_until(15.0, |now| now.wetness < 0.1)));
    assert!(plot.live(10, -10.0, 10.0).wetness < 0.1);
    assert!(plot.live(3, 6.0, 0.0).wetness > 0.8);
}

#[test]
fn the_ground_follows_the_air_too_slowly_for_leaves_to_flicker() {
    let mut plot = Plot::new(Surface::Land, 0.5);
    plot.live(90, 14.0, 0.0);
    assert!((plot.climate.effective_temperature(0, 0) - (0.12 + 14.0 / 37.0)).abs() < 0.004);
    plot.live(1, 4.0, 0.0);
    assert!(plot.climate.effective_temperature(0, 0) > 0.12 + 12.5 / 37.0);
}

#[test]
fn the_snow_line_climbs_for_months_and_north_faces_clear_last() {
    // Ridges that run east and west, from 300 m to 2,800 m high, with sides of 25°.
    let ridge = |step: usize| {
        map_of(1, 5, |_, row| 0.6 + 0.9 * step as f32 - 0.085 * row.abs_diff(2) as f32)
    };
    for (latitude, start, [shady, sunny]) in [(47.0, 0.1, [1, 3]), (-47.0, 0.6, [3, 1])] {
        let options = SimulationOptions::default().with_latitude(latitude).with_storminess(0.0);
        let mut cleared = [[0; 6]; 5];
        for (step, map) in (0..6).map(ridge).enumerate() {
            let (mut climate, mut seasons) = (simulate(&map, options), calendar(365.0, start));
            for day in 0..200 {
                pass(1.0, &mut seasons, &mut climate);
                for (_, row) in cells(&climate).filter(|&(_, row)| climate.snow_depth(0, row) > 0.1)
                {
                    cleared[row as usize][step] = day;
                }
            }
        }
        assert!(cleared[2].is_sorted() && cleared[2][5] > cleared[2][0] + 75, "{cleared:?}");
        assert!((1..6).all(|col| cleared[shady][col] >= cleared[sunny][col] + 10), "{cleared:?}");
    }
}

#[test]
fn the_most_extreme_weather_saturates() {
    let map = map_of(3, 2, |col, row| {
        [[-40.0, 122.0, 0.0], [122.0, -3e38, 110.0]][row as usize][col as usize]
    });
    let map = map.with_surfaces([Surface::Land, Surface::Lake, Surface::Sea].repeat(2)).unwrap();
    let options = SimulationOptions::planet()
        .with_level_metres(100.0)
        .with_storminess(3.0)
        .with_precipitation_scale(10.0)
        .with_ticks_per_day(1);
    for (warmer, anomaly, own) in [(60.0, 2.0, 100.0), (-60.0, -2.0, -100.0), (0.0, 0.0, -30.0)] {
        let (mut climate, mut seasons) =
            (simulate(&map, options.with_warmer_celsius(warmer)), calendar(2.0, 0.0));
        seasons.set_options(seasons.options().with_temperature_anomaly(anomaly)).unwrap();
        for weather in [None, Some(Weather::new(own, 1000.0)), Some(Weather::new(-own, 1000.0))] {
            climate.set_weather(weather).unwrap();
            (0..2).for_each(|_| pass(40.0, &mut seasons, &mut climate));
            let now = climate.conditions(1, 0).unwrap();
            assert!(now.celsius.is_finite() && now.snow_water_mm <= 4096.0 && now.ice_cm <= 512.0);
            if weather.is_some_and(|own| own.celsius == -30.0) {
                assert_eq!((now.snow_water_mm.round(), now.ice_cm.round()), (424.0, 512.0));
                assert_eq!(climate.conditions(0, 0).unwrap().snow_water_mm.round(), 4096.0);
            }
        }
    }
}
