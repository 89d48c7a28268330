//! The calendar.

use std::time::Duration;

use frostline::{Error, Hemisphere, Scope, Season, SeasonCycle, SeasonOptions};

use crate::support::at_phase;

fn calendar(days_per_year: f64, day_length: f64) -> SeasonCycle {
    let options =
        SeasonOptions::default().with_days_per_year(days_per_year).with_day_length(day_length);
    SeasonCycle::new(options.with_phase(0.0)).unwrap()
}

#[test]
fn single_days_add_up_to_whole_years_for_good() {
    for days in [1, 3, 7, 10, 30, 49, 365] {
        let mut seasons = calendar(days.into(), 37.0);
        for day in 1..=300 * days {
            if day % 2 == 0 {
                seasons.advance_days(1.0).unwrap();
            } else {
                seasons.advance(Duration::from_secs(37));
            }
            let now = (seasons.year(), seasons.day_of_year(), seasons.time_of_day());
            assert_eq!(now, (i64::from(day / days), day % days, 0.0));
        }
        assert_eq!(seasons.phase(), 0.0);
    }
}

#[test]
fn frames_add_up_to_the_same_time_in_any_year() {
    for year in [0, -5, 1 << 50] {
        let mut seasons = calendar(8.0, 120.0);
        seasons.set_year(year);
        (0..18_000).for_each(|_| _ = seasons.advance(Duration::from_millis(10)));
        assert_eq!((seasons.year(), seasons.day_of_year()), (year, 1));
        assert!((seasons.time_of_day() - 0.5).abs() < 1e-12);
    }
}

#[test]
fn the_smallest_steps_still_leave_new_year() {
    let mut seasons = calendar(365.0, 86_400.0);
    (0..1000).for_each(|_| _ = seasons.advance(Duration::from_micros(1)));
    assert!((seasons.phase() * 365.0 * 86_400.0 - 0.001).abs() < 1e-8);
}

#[test]
fn the_time_of_day_runs_on_across_a_new_year_that_falls_at_noon() {
    let mut seasons = calendar(2.5, 1.0);
    let mut days = Vec::new();
    for half in 1..=10 {
        seasons.advance_days(0.5).unwrap();
        assert!((seasons.time_of_day() - f64::from(half % 2) / 2.0).abs() < 1e-9);
        days.push(seasons.day_of_year());
    }
    assert_eq!(days, [0, 1, 1, 2, 0, 1, 1, 2, 2, 0]);
}

#[test]
fn set_phase_wraps_and_keeps_the_year() {
    let mut seasons = at_phase(0.3);
    assert_eq!(seasons.phase(), 0.3);
    seasons.set_year(4);
    for (given, wrapped) in [(-0.25, 0.75), (7.5, 0.5), (1.0, 0.0), (1e300, 0.0), (-1e-300, 0.0)] {
        seasons.set_phase(given).unwrap();
        assert_eq!((seasons.phase(), seasons.year()), (wrapped, 4));
    }
    seasons.set_phase(-1e-18).unwrap();
    assert!(seasons.phase() < 1.0 && seasons.day_of_year() == 7 && seasons.time_of_day() < 1.0);
}

#[test]
fn a_season_starts_on_its_first_day() {
    let mut seasons = calendar(24.0, 1.0);
    seasons.advance_days(3.0).unwrap();
    for season in ["spring", "summer", "autumn", "winter"] {
        for third in ["Early", "Mid", "Late"] {
            assert_eq!(seasons.evaluate().to_string(), format!("{third} {season}"));
            (0..2).for_each(|_| _ = seasons.advance_days(1.0).unwrap());
        }
    }
}

#[test]
fn bad_times_are_refused_and_change_nothing() {
    let mut seasons = at_phase(0.4);
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert!(seasons.set_phase(bad).is_err() && seasons.advance_days(bad).is_err());
    }
    assert!(seasons.advance_days(1e300).is_err());
    assert_eq!(seasons, at_phase(0.4));

    let mut fast = calendar(1e-9, 1e-300);
    fast.advance(Duration::MAX);
    assert_eq!(fast.year(), i64::MAX);
}

#[test]
fn options_out_of_range_are_refused_by_name() {
    type Setter = fn(SeasonOptions, f64) -> SeasonOptions;
    let options: [(&str, Setter, f64); 15] = [
        ("phase", SeasonOptions::with_phase, f64::NAN),
        ("days_per_year", SeasonOptions::with_days_per_year, -1.0),
        ("day_length", SeasonOptions::with_day_length, -1.0),
        ("polar_amplitude", SeasonOptions::with_polar_amplitude, 55.0),
        ("equator_amplitude", SeasonOptions::with_equator_amplitude, -8.0),
        ("local_summer", SeasonOptions::with_local_summer, 25.0),
        ("local_amplitude", SeasonOptions::with_local_amplitude, 3.0),
        ("local_variation", SeasonOptions::with_local_variation, 3.0),
        ("snow_threshold", SeasonOptions::with_snow_threshold, 32.0),
        ("temperature_anomaly", SeasonOptions::with_temperature_anomaly, 3.0),
        ("season_lengths", |o, days| o.with_season_lengths([1.0, 1.0, days, 1.0]), -1.0),
        ("band", SeasonOptions::with_band, -0.1),
        ("accumulation_rate", SeasonOptions::with_accumulation_rate, -0.1),
        ("melt_rate", SeasonOptions::with_melt_rate, -0.1),
        (
            "top latitude",
            |o, top| o.with_hemisphere(Some(Hemisphere::Range { top, bottom: 0.0 })),
            91.0,
        ),
    ];
    let mut seasons = SeasonCycle::default();
    for (expected, set, bad) in options {
        for bad in [bad, f64::NAN, f64::INFINITY] {
            let options = set(SeasonOptions::default(), bad);
            assert!(SeasonCycle::new(options).is_err());
            let error = seasons.set_options(options).unwrap_err();
            assert!(matches!(error, Error::OutOfRange { name, .. } if name == expected), "{error}");
        }
    }
    assert_eq!(seasons, SeasonCycle::default());
}

#[test]
fn new_options_keep_the_time_and_the_pause() {
    let mut seasons = at_phase(0.6);
    seasons.set_year(3);
    seasons.set_paused(true);
    seasons.set_options(SeasonOptions::default().with_days_per_year(100.0)).unwrap();
    assert_eq!((seasons.phase(), seasons.year(), seasons.day_of_year()), (0.6, 3, 60));
    assert!(seasons.is_paused());
}

#[test]
fn opposite_hemispheres_swap_the_seasons_without_a_jump() {
    let options = SeasonOptions::default().with_phase(0.0).with_opposite_hemispheres(true);
    let seasons = SeasonCycle::new(options).unwrap();
    assert_eq!(seasons.temperature_offset_at_degrees(90.0), 0.55);
    assert_eq!(seasons.temperature_offset_at_degrees(-45.0), 0.0);
    assert_eq!(seasons.temperature_offset_at(0.5), seasons.temperature_offset_at_degrees(45.0));
    for degrees in [-0.001, 0.0, 0.001] {
        assert!((seasons.temperature_offset_at_degrees(degrees) - 0.04).abs() < 1e-4);
    }
    let local = SeasonCycle::new(options.with_scope(Scope::Local)).unwrap();
    assert_eq!(local.temperature_offset_at_degrees(-45.0), 0.72);
}

#[test]
fn an_advance_reports_each_season_and_year_that_it_crossed() {
    let (mut seasons, mut rng) = (calendar(8.0, 1.0), fastrand::Rng::with_seed(13));
    for _ in 0..300 {
        let (mut walker, quarters) = (seasons.clone(), rng.i32(-70..70));
        let mut expected = Vec::new();
        for _ in 0..quarters.abs() {
            let before = walker.evaluate().season;
            walker.advance_days(0.25 * f64::from(quarters.signum())).unwrap();
            expected.extend(Some(walker.evaluate().season).filter(|&now| now != before));
        }
        let (year, crossed) =
            (seasons.year(), seasons.advance_days(0.25 * f64::from(quarters)).unwrap());
        assert_eq!(crossed.entered().collect::<Vec<_>>(), expected);
        assert_eq!(
            (crossed.years, crossed.seasons),
            (seasons.year() - year, expected.len() as i64 * i64::from(quarters.signum()))
        );
    }
    assert_eq!(seasons.advance(Duration::from_secs(8000)).seasons, 4000);
    seasons.set_paused(true);
    assert_eq!(seasons.advance(Duration::from_secs(8000)).seasons, 0);
}

#[test]
fn names_labels_and_weather_follow_unequal_seasons() {
    let mut seasons = calendar(60.0, 1.0);
    seasons.set_options(seasons.options().with_season_lengths([30.0, 6.0, 12.0, 12.0])).unwrap();
    let days: Vec<_> = (0..60).map(|_| (seasons.evaluate(), seasons.advance_days(1.0)).0).collect();
    let count = |season| days.iter().filter(|day| day.season == season).count();
    assert_eq!(
        [Season::Winter, Season::Spring, Season::Summer, Season::Autumn].map(count),
        [30, 6, 12, 12]
    );
    assert_eq!(
        [14, 15, 17, 19, 21].map(|day| days[day].to_string()),
        ["Late winter", "Early spring", "Mid spring", "Late spring", "Early summer"]
    );
    for error in [days[0].winter - 1.0, days[18].warming - 1.0, days[27].winter, days[39].warming] {
        assert!(error.abs() < 1e-12);
    }
}

#[test]
fn the_year_passes_over_a_season_of_no_length() {
    use Season::*;
    let years = [
        ([0.0, 1.0, 2.0, 1.0], vec![Summer, Autumn, Spring]),
        ([1.0, 0.0, 1.0, 0.0], vec![Summer, Winter]),
        ([3.0, 1.0, 0.0, 0.0], vec![Spring, Winter]),
        ([0.0, 0.0, 1.0, 0.0], vec![]),
    ];
    for (lengths, order) in years {
        let mut seasons =
            SeasonCycle::new(SeasonOptions::default().with_phase(0.0).with_season_lengths(lengths))
                .unwrap();
        assert!(seasons.clone().advance_days(8.0).unwrap().entered().eq(order.clone()));
        let mut entered = Vec::new();
        for _ in 0..64 {
            entered.extend(seasons.advance_days(0.125).unwrap().entered());
            assert!(
                lengths[seasons.evaluate().season as usize] > 0.0
                    && seasons.evaluate().winter.is_finite()
            );
        }
        assert_eq!(entered, order);
        assert_eq!(seasons.advance_days(-16.0).unwrap().seasons, -2 * order.len() as i64);
    }
    let none = SeasonCycle::new(SeasonOptions::default().with_season_lengths([0.0; 4]));
    assert!(none.unwrap_err().to_string().ends_with("above 0 for at least one season"));
}

#[test]
fn a_new_length_of_year_keeps_the_hour_and_its_days_stay_within_the_year() {
    let mut seasons = SeasonCycle::new(SeasonOptions::default().with_phase(0.3)).unwrap();
    seasons.set_options(seasons.options().with_days_per_year(31.0)).unwrap();
    for hours in 0..24 * 70 {
        let expected = (0.4 + f64::from(hours) / 24.0).fract();
        assert!((seasons.time_of_day() - expected).abs() < 1e-9 && seasons.day_of_year() < 31);
        seasons.advance_days(1.0 / 24.0).unwrap();
    }
}
