//! Clocks that go back, jump far ahead, or change their calendar in play.

use std::time::Duration;

use frostline::{Climate, Field, Influence, SeasonCycle, SeasonOptions, Weather};

use super::{ALL, assert_all_near, calendar, checksum, flat, on_both_engines, pass, read, valley};
use crate::support::FRAME;

/// Begins on bare ground, under a steady snowfall of 1 mm in a real day.
fn snowfall(climate: &mut dyn Climate, seasons: &SeasonCycle) {
    climate.set_weather(Some(Weather::new(-20.0, 0.0))).unwrap();
    seasons.apply(climate);
    climate.set_weather(Some(Weather::new(-20.0, 1.0))).unwrap();
}

fn change(seasons: &mut SeasonCycle, how: impl Fn(SeasonOptions) -> SeasonOptions) {
    seasons.set_options(how(*seasons.options())).unwrap();
}

#[test]
fn a_clock_that_goes_back_leaves_the_ground_to_play_on_with_its_rows_even() {
    type Back = fn(&mut SeasonCycle);
    let backs: [(f64, Back); 6] = [
        (0.1, |seasons| _ = seasons.advance_days(-1.0 / 48.0).unwrap()),
        (0.1, |seasons| _ = seasons.advance_days(-3.21).unwrap()),
        (0.1, |seasons| seasons.set_year(-5)),
        // A client copies the phase of a server that is just ahead of it, or just behind.
        (0.999, |seasons| seasons.set_phase(0.001).unwrap()),
        (0.001, |seasons| seasons.set_phase(0.999).unwrap()),
        (0.999, |seasons| {
            seasons.advance_days(0.016).unwrap();
            seasons.set_phase(0.9985).unwrap();
        }),
    ];
    on_both_engines(|engine| {
        for (phase, back) in backs {
            let (climate, mut seasons) = (&mut *engine(flat(2, 40)), calendar(8.0, phase));
            snowfall(climate, &seasons);
            climate.set_field_in(Field::SnowWaterMm, ALL, 300.0).unwrap();
            let before = checksum(climate);
            back(&mut seasons);
            seasons.apply(climate);
            assert_eq!(checksum(climate), before);

            pass(1.0, &mut seasons, climate);
            assert_all_near(&read(climate, Field::SnowWaterMm), 300.0 + 45.2, 0.6);
            // The sky is that of the clock.
            let mut new = flat(2, 40);
            climate.set_weather(None).unwrap();
            seasons.apply(&mut new);
            assert_eq!(read(climate, Field::Celsius), read(&mut new, Field::Celsius));
        }
    });
}

#[test]
fn a_skip_from_just_after_one_new_year_to_just_before_the_next_is_played() {
    let [whole, halves] = [1, 2].map(|steps| {
        let (mut climate, mut seasons) = (valley(12, 9), calendar(8.0, 0.001));
        seasons.apply(&mut climate);
        (0..steps).for_each(|_| pass(7.984 / f64::from(steps), &mut seasons, &mut climate));
        climate.checksum()
    });
    assert_eq!(whole, halves);
}

#[test]
fn settling_gives_what_a_new_climate_has() {
    on_both_engines(|engine| {
        let (old, mut new, mut seasons) =
            (&mut *engine(valley(12, 9)), valley(12, 9), calendar(8.0, 0.0));
        (0..4).for_each(|_| pass(0.3, &mut seasons, old));
        old.set_snow_depth(3, 5, 0.0);
        pass(-0.53, &mut seasons, old);
        seasons.settle(old);
        seasons.apply(&mut new);
        pass(0.1, &mut seasons, old);
        seasons.apply(&mut new);
        assert_eq!((checksum(old), old.snow_depth(3, 5)), (new.checksum(), 1.0));
    });
}

#[test]
fn any_cutting_of_a_long_year_gives_the_same_bytes_and_a_skip_that_cannot_says_so() {
    on_both_engines(|engine| {
        let [one, two, three] = [1, 2, 3].map(|steps| {
            let (climate, mut seasons) = (&mut *engine(valley(6, 5)), calendar(365.0, 0.8003));
            seasons.apply(climate);
            for _ in 0..steps {
                seasons.advance_days(30.0 / f64::from(steps)).unwrap();
                assert!(seasons.apply(climate).is_exact);
            }
            checksum(climate)
        });
        assert_eq!([two, three], [one; 2]);
    });

    let (mut whole, mut seasons) = (valley(3, 3), calendar(365.0, 0.8003));
    seasons.apply(&mut whole);
    let mut cut = whole.clone();
    [0.4, 200.0, 164.6].into_iter().for_each(|days| pass(days, &mut seasons, &mut cut));
    assert!(seasons.apply(&mut whole).is_exact && whole.checksum() == cut.checksum());

    #[cfg(gpu)]
    crate::gpu::host::on_every_adapter(|host| {
        // Nothing is updated, so these steps only queue.
        for (width, days, is_exact) in
            [(512, 365.0, true), (512, 366.0, false), (513, 10.0, true), (513, 30.0, false)]
        {
            let (mut climate, mut seasons) =
                (host.climate(&flat(width, 512)), calendar(365.0, 0.3));
            seasons.apply(&mut climate);
            seasons.advance_days(days).unwrap();
            assert_eq!(seasons.apply(&mut climate).is_exact, is_exact, "{width}, {days}");
        }
    });
}

#[test]
fn a_skip_of_years_and_the_first_step_have_the_games_weather_and_influences() {
    on_both_engines(|engine| {
        for (days_per_year, years) in [(8.0, 1.375), (8.0, 7.3), (365.0, 1.1), (365.0, 4.0)] {
            let (climate, mut seasons) = (&mut *engine(flat(2, 3)), calendar(days_per_year, 0.5));
            climate.set_weather(Some(Weather::new(-20.0, 0.75))).unwrap();
            let storm = Influence::new(ALL).with_softness(0.0).with_precipitation_mm_per_day(0.25);
            climate.set_influence(1, storm).unwrap();
            seasons.apply(climate);
            assert_all_near(&read(climate, Field::SnowWaterMm), 365.25, 1.0);
            pass(years * days_per_year, &mut seasons, climate);
            assert_all_near(&read(climate, Field::SnowWaterMm), 365.25 * (1.0 + years as f32), 3.0);
        }
    });
}

#[test]
fn a_dragged_length_of_year_plays_each_tick_once_and_the_same_for_every_row() {
    on_both_engines(|engine| {
        for (phase, frame) in [(0.25, Duration::ZERO), (0.2512, Duration::ZERO), (0.25, FRAME * 4)]
        {
            let (climate, mut seasons) = (&mut *engine(flat(1, 60)), calendar(8.0, phase));
            snowfall(climate, &seasons);
            climate.set_weather(Some(Weather::new(-20.0, 30.0))).unwrap();
            climate.set_field_in(Field::SnowWaterMm, ALL, 100.0).unwrap();
            let before = checksum(climate);
            for at in 0..300 {
                change(&mut seasons, |options| {
                    options.with_days_per_year(8.0 + 0.013 * f64::from(at))
                });
                seasons.advance(frame);
                seasons.apply(climate);
            }
            if frame.is_zero() {
                assert_eq!(checksum(climate), before);
                continue;
            }
            // That was 8 ticks, each as long as the year made it when it began.
            let snow = read(climate, Field::SnowWaterMm);
            let fallen = 30.0 * 365.25 * (seasons.phase() - phase) as f32;
            assert_all_near(&snow[..59], snow[0], 0.0);
            assert_all_near(&snow[..59], 100.0 + fallen, 0.04 * fallen);
        }
    });
}

#[test]
fn a_new_calendar_keeps_the_season_the_hour_the_weather_and_the_ground() {
    type Change = fn(SeasonOptions) -> SeasonOptions;
    let changes: [Change; 4] = [
        |options| options.with_days_per_year(8.4),
        |options| options.with_season_lengths([30.0, 6.0, 12.0, 12.0]),
        |options| options.with_season_lengths([1.0, 9.0, 0.0, 2.0]).with_days_per_year(8.0),
        |options| options.with_season_lengths([1.0; 4]),
    ];
    on_both_engines(|engine| {
        let (climate, mut seasons) = (&mut *engine(valley(12, 9)), calendar(8.0, 0.2013));
        seasons.set_year(40);
        seasons.apply(climate);
        for how in changes {
            pass(0.013, &mut seasons, climate);
            let (old, ground, air) =
                (seasons.clone(), checksum(climate), read(climate, Field::Celsius)[50]);
            change(&mut seasons, how);
            seasons.apply(climate);
            assert_eq!(
                (seasons.evaluate().to_string(), seasons.year()),
                (old.evaluate().to_string(), 40)
            );
            assert!((seasons.evaluate().winter - old.evaluate().winter).abs() < 1e-9);
            assert!((seasons.time_of_day() - old.time_of_day()).abs() < 1e-9);
            assert_eq!(checksum(climate), ground);
            assert_all_near(&read(climate, Field::Celsius)[50..51], air, 0.15);
        }
    });
}

#[test]
fn an_anomaly_in_degrees_adds_those_degrees() {
    on_both_engines(|engine| {
        let (climate, mut seasons) = (&mut *engine(flat(1, 1)), calendar(8.0, 0.3));
        seasons.apply(climate);
        let before = read(climate, Field::Celsius)[0];
        change(&mut seasons, |options| options.with_anomaly_celsius(-2.0));
        seasons.apply(climate);
        assert_all_near(&read(climate, Field::Celsius), before - 2.0, 1e-4);
    });
    let error =
        SeasonCycle::new(SeasonOptions::default().with_anomaly_celsius(-111.0)).unwrap_err();
    assert!(
        error.to_string().ends_with("as anomaly_celsius it is -111, of at most ±74"),
        "{error}"
    );
}
