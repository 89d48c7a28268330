//! A game's own weather.

use frostline::{Climate, Field, Save, SimulationOptions, Weather, WeatherKind};

use super::{
    ALL, assert_all_near, calendar, cells, checksum, flat, on_both_engines, pass, read, simulate,
    span, valley,
};
use crate::support::shores;

#[test]
fn weather_asked_for_by_name_has_that_name_everywhere_in_any_season() {
    for (&kind, phase) in WeatherKind::ALL.iter().flat_map(|kind| [(kind, 0.0), (kind, 0.57)]) {
        let (mut climate, mut seasons) =
            (simulate(&shores(12, 9), SimulationOptions::planet()), calendar(8.0, phase));
        seasons.apply(&mut climate);
        let ours = climate.clone();
        climate.set_weather(Some(Weather::named(kind))).unwrap();
        assert_eq!(climate.conditions(3, 4), ours.conditions(3, 4));
        pass(0.1, &mut seasons, &mut climate);
        for (col, row) in cells(&climate) {
            let now = climate.conditions(col, row).unwrap();
            assert_eq!(now.kind, kind, "{now:?}");
        }
    }
    assert_eq!(WeatherKind::Blizzard.to_string(), "blizzard");
}

#[test]
fn it_fades_in_from_one_to_another_and_out_with_no_jump() {
    for days_per_year in [8.0, 365.0] {
        let (mut climate, mut seasons) = (flat(1, 1), calendar(days_per_year, 0.5));
        let mut ours = climate.clone();
        seasons.apply(&mut climate);
        let mut last = climate.conditions(0, 0).unwrap();
        for minute in 0..600 {
            // It is set on every frame, and the first change comes before the first fade is over.
            let kind = [(60, WeatherKind::Fog), (300, WeatherKind::Blizzard)]
                .into_iter()
                .find(|(until, _)| minute < *until);
            climate.set_weather(kind.map(|(_, kind)| Weather::named(kind))).unwrap();
            pass(1.0 / 1440.0, &mut seasons, &mut climate);
            let now = climate.conditions(0, 0).unwrap();
            assert!(
                (now.fog - last.fog).abs() < 0.02
                    && (now.wind - last.wind).abs() < 0.4
                    && (now.celsius - last.celsius).abs() < 1.2,
                "{last:?} {now:?}"
            );
            assert!(minute != 200 || (now.kind, now.wind.round()) == (WeatherKind::Blizzard, 18.0));
            last = now;
        }
        seasons.apply(&mut ours);
        assert_eq!(
            ours.conditions(0, 0).map(|now| [now.celsius, now.wind]),
            Some([last.celsius, last.wind])
        );
    }
}

#[test]
fn rain_that_is_asked_for_in_a_frost_neither_comes_nor_goes_as_snow() {
    let (mut climate, mut seasons) = (flat(1, 1), calendar(8.0, 0.0));
    seasons.set_options(seasons.options().with_anomaly_celsius(-20.0)).unwrap();
    seasons.apply(&mut climate);
    climate.set_field_in(Field::SnowCm, ALL, 0.0).unwrap();
    for kind in [WeatherKind::Clear, WeatherKind::Storm, WeatherKind::Clear] {
        climate
            .set_weather(Some(
                Weather::named(kind).with_fade_hours(if climate.weather().is_some() {
                    2.0
                } else {
                    0.0
                }),
            ))
            .unwrap();
        for _ in 0..12 {
            pass(1.0 / 48.0, &mut seasons, &mut climate);
            assert!(climate.conditions(0, 0).unwrap().snow_cm < 1.0);
        }
    }
}

#[test]
fn named_snow_falls_in_game_time() {
    for (days_per_year, (kind, range)) in [8.0, 365.0].into_iter().flat_map(|days| {
        [(days, (WeatherKind::Snow, 4.0..17.0)), (days, (WeatherKind::Blizzard, 20.0..60.0))]
    }) {
        let (mut climate, mut seasons) = (flat(1, 1), calendar(days_per_year, 0.0));
        seasons.apply(&mut climate);
        climate.set_field_in(Field::SnowCm, ALL, 0.0).unwrap();
        climate.set_weather(Some(Weather::named(kind).with_fade_hours(0.0))).unwrap();
        pass(1.0, &mut seasons, &mut climate);
        let cm = climate.conditions(0, 0).unwrap().snow_cm;
        assert!(range.contains(&cm), "{cm} cm of {kind} in {days_per_year} days");
    }
}

#[test]
fn every_row_has_it_for_as_many_ticks_as_it_lasted() {
    on_both_engines(|engine| {
        let (climate, mut seasons) = (&mut *engine(flat(1, 150)), calendar(8.0, 0.0));
        for (ticks, mm) in [(0.7, 0.0), (2.0, 100.0), (2.9, 0.0)] {
            climate.set_weather(Some(Weather::new(-20.0, mm))).unwrap();
            seasons.apply(climate);
            pass(ticks / 48.0, &mut seasons, climate);
        }
        assert_all_near(&read(climate, Field::SnowWaterMm), 190.2, 0.6);
    });
}

#[test]
fn a_fade_gives_the_same_bytes_however_it_is_cut_and_through_a_save_or_a_clock_that_goes_back() {
    on_both_engines(|engine| {
        let [whole, cut] = [1, 37].map(|steps| {
            let (mut climate, mut seasons) = (engine(valley(12, 9)), calendar(8.0, 0.4));
            for (weather, back) in [
                (None, 0.0),
                (Some(WeatherKind::Snow), 0.0),
                (Some(WeatherKind::Rain), 1.0),
                (None, 0.0),
            ] {
                climate
                    .set_weather(weather.map(|kind| Weather::named(kind).with_fade_hours(9.0)))
                    .unwrap();
                pass(-back, &mut seasons, &mut *climate);
                (0..steps).for_each(|_| pass(0.23 / f64::from(steps), &mut seasons, &mut *climate));
                if steps > 1 {
                    climate.sync().unwrap();
                    let bytes = Save::capture_standalone(&seasons, &*climate).unwrap().to_bytes();
                    climate
                        .replace(Save::from_bytes(&bytes).unwrap().restore(None).unwrap().1)
                        .unwrap();
                }
            }
            (checksum(&mut *climate), climate.conditions(3, 4))
        });
        assert_eq!(whole, cut);
    });
}

#[test]
fn weather_measured_at_a_height_is_that_there_and_warmer_and_drier_below() {
    let map = frostline::HeightMap::from_metres(2, 1, vec![805.0, 2805.0]).unwrap();
    let mut climate = simulate(&map, SimulationOptions::default().with_latitude(85.0));
    climate.set_weather(Some(Weather::new(-3.0, 12.0).at_metres(2805.0))).unwrap();
    calendar(8.0, 0.0).apply(&mut climate);
    let [[least, most], [driest, wettest]] =
        [Field::Celsius, Field::PrecipitationMmPerDay].map(|field| span(read(&mut climate, field)));
    assert_all_near(&[least + 3.0, most - 7.0, driest - 8.1, wettest - 12.0], 0.0, 0.06);
    let error = climate
        .set_weather(Some(Weather::named(WeatherKind::Fog).with_fade_hours(-1.0)))
        .unwrap_err();
    assert!(error.to_string().starts_with("fade_hours is -1"));
}
