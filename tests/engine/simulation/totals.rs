//! A cell's weather over some days.

use frostline::{Climate, Field, Influence, Weather};

use super::{ALL, calendar, flat, mean, pass, span, valley};

#[test]
fn totals_are_what_playing_those_days_shows_whether_they_are_coming_or_past() {
    for (days_per_year, phase) in [(8.0, 0.75), (365.0, 0.88)] {
        let (mut climate, mut seasons) = (valley(12, 9), calendar(days_per_year, phase));
        seasons.apply(&mut climate);
        let coming = seasons.totals(&climate, 3, 4, 0.0..7.0).unwrap();
        let mut next = |_| {
            pass(1.0 / 96.0, &mut seasons, &mut climate);
            climate.conditions(3, 4).unwrap()
        };
        let seen: Vec<_> = (0..7 * 96).map(&mut next).collect();
        let real_days = 7.0 * 365.25 / days_per_year as f32;
        let [least, greatest] = span(seen.iter().map(|now| now.celsius));
        let fallen = real_days * mean(seen.iter().map(|now| now.precipitation_mm_per_day));
        let snow =
            real_days * mean(seen.iter().map(|now| now.precipitation_mm_per_day * now.snow_share));
        let growth = 7.0 * mean(seen.iter().map(|now| (now.celsius - 5.0).max(0.0)));
        let expected = [
            mean(seen.iter().map(|now| now.celsius)),
            least,
            greatest,
            fallen,
            fallen - snow,
            0.8 * snow,
            growth,
        ];
        let frosts =
            seen.chunks(96).filter(|day| day.iter().any(|now| now.celsius < 0.0)).count() as u32;
        for its in [coming, seasons.totals(&climate, 3, 4, -7.0..0.0).unwrap()] {
            let found = [
                its.mean_celsius,
                its.least_celsius,
                its.greatest_celsius,
                its.precipitation_mm,
                its.rain_mm,
                its.snowfall_cm,
                its.growing_degree_days,
            ];
            let is_near = found
                .iter()
                .zip(expected)
                .all(|(found, expected)| (found - expected).abs() < 0.3 + 0.03 * expected.abs());
            assert!(
                is_near && its.frost_days == frosts,
                "{its:?} is not {expected:?} and {frosts}"
            );
        }
    }
}

#[test]
fn past_days_keep_the_weather_that_the_game_gave_them_and_agree_with_the_ground() {
    let (mut climate, mut seasons) = (flat(1, 1), calendar(112.0, 0.0));
    seasons.apply(&mut climate);
    climate.set_field_in(Field::SnowCm, ALL, 0.0).unwrap();
    for (days, celsius, mm) in [(2.0, -20.0, 5.0), (3.0, -30.0, 0.0), (1.0, -15.0, 10.0)] {
        climate.set_weather(Some(Weather::new(celsius, mm))).unwrap();
        pass(days, &mut seasons, &mut climate);
    }
    climate.set_weather(None).unwrap();
    let lying = climate.conditions(0, 0).unwrap().snow_water_mm;
    seasons.settle(&mut climate);
    let [all, dry] =
        [-6.0..0.0, -4.0..-1.0].map(|days| seasons.totals(&climate, 0, 0, days).unwrap());
    assert!((all.precipitation_mm - lying).abs() < 0.5, "{all:?}");
    assert_eq!(
        (all.frost_days, dry.precipitation_mm, dry.mean_celsius.round(), all.rain_mm),
        (6, 0.0, -30.0, 0.0)
    );
}

#[test]
fn a_bad_span_or_cell_is_refused_by_name() {
    let (climate, seasons) = (flat(2, 2), calendar(8.0, 0.0));
    for ((col, row), days, name) in [
        ((0, 0), 1.0..1.0, "the span in days is 0"),
        ((0, 0), 0.0..1e18, "the span in days"),
        ((0, 0), f64::NAN..1.0, "the first day is NaN"),
        ((2, 0), 0.0..1.0, "col is 2"),
        ((0, -1), 0.0..1.0, "row is -1"),
    ] {
        assert!(
            seasons.totals(&climate, col, row, days).unwrap_err().to_string().starts_with(name),
            "{name}"
        );
    }
    assert_eq!(
        seasons.totals(&crate::support::grid(2, 2), 0, 0, 0.0..1.0).unwrap_err().kind(),
        "WrongModel"
    );
    assert!(
        calendar(0.0, 0.3)
            .totals(&climate, 0, 0, -1e9..1.0 - 1e9)
            .unwrap()
            .mean_celsius
            .is_finite()
    );
}

#[test]
fn a_fire_or_a_blizzard_does_not_change_the_past_and_a_greenhouse_counts_throughout() {
    let (mut climate, seasons) = (valley(12, 9), calendar(8.0, 0.0));
    seasons.apply(&mut climate);
    let both = |climate: &frostline::ClimateGrid| {
        [-1.0..0.0, 0.0..1.0].map(|days| seasons.totals(climate, 3, 4, days).unwrap())
    };
    let open = both(&climate);
    climate.set_influence(1, Influence::new(ALL).with_celsius(10.0).with_softness(0.0)).unwrap();
    let warmed = both(&climate);
    assert!((warmed[0].mean_celsius - open[0].mean_celsius - 10.0).abs() < 0.1);
    for passing in [Influence::campfire(ALL), Influence::blizzard(ALL)] {
        climate.set_influence(2, passing.with_softness(0.0)).unwrap();
        let [past, coming] = both(&climate);
        assert!(past == warmed[0] && coming != warmed[1]);
    }
}
