//! Weather.

use frostline::{
    Climate, Conditions, SeasonCycle, SimulationOptions, Surface, Weather, WeatherKind,
};

use super::{Plot, calendar, mean, one_cell, pass, simulate};
use crate::support::map_of;

/// A cell's conditions at some times of each day, from midwinter.
fn record(
    options: SimulationOptions,
    days_per_year: usize,
    years: usize,
    per_day: usize,
) -> Vec<Conditions> {
    let options = options.with_ticks_per_day(per_day as u32);
    let (mut climate, mut seasons) =
        (simulate(&map_of(1, 1, |_, _| 0.0), options), calendar(days_per_year as f64, 0.0));
    let mut next = || {
        pass(1.0 / per_day as f64, &mut seasons, &mut climate);
        climate.conditions(0, 0).unwrap()
    };
    (0..days_per_year * years * per_day).map(|_| next()).collect()
}

#[test]
fn real_days_stray_and_rain_as_they_do_inland() {
    let days = |options| -> Vec<[f32; 2]> {
        let of_day = |day: &[Conditions]| {
            [
                mean(day.iter().map(|now| now.celsius)),
                mean(day.iter().map(|now| now.precipitation_mm_per_day)),
            ]
        };
        record(options, 365, 12, 4).chunks(4).map(of_day).collect()
    };
    let (real, calm) = (
        days(SimulationOptions::default()),
        days(SimulationOptions::default().with_storminess(0.0)),
    );
    let strays: Vec<f32> = real.iter().zip(&calm).map(|(real, calm)| real[0] - calm[0]).collect();
    let deviation = |middle: usize| {
        mean(
            (0..)
                .zip(&strays)
                .filter(|(day, _)| (day + 395 - middle) % 365 < 60)
                .map(|(_, stray)| stray * stray),
        )
        .sqrt()
    };
    let correlation = mean(strays.windows(2).map(|pair| pair[0] * pair[1]))
        / mean(strays.iter().map(|stray| stray * stray));
    let wet = mean(real.iter().map(|day| f32::from(day[1] >= 1.0)));
    let fallen = mean(real.iter().map(|day| day[1])) / mean(calm.iter().map(|day| day[1]));
    assert!(
        mean(calm.iter().map(|day| f32::from(day[1] > 0.0))) < 0.6,
        "calm weather must not drizzle all year"
    );
    let found = [deviation(0), deviation(182), correlation, wet, fallen];
    for (found, range) in found.into_iter().zip([5.7..7.4, 2.9..4.0, 0.6..0.8, 0.2..0.35, 0.9..1.1])
    {
        assert!(range.contains(&found), "{found} is not in {range:?}");
    }
}

#[test]
fn a_storm_lasts_long_enough_to_play_through_and_a_year_has_a_years_rain() {
    let normal = Plot::new(Surface::Land, 0.0).climate.normals(0, 0).unwrap().precipitation_mm;
    for (days_per_year, years) in [(8, 40), (365, 3)] {
        let all = record(SimulationOptions::default(), days_per_year, years, 24);
        let spells = all.chunk_by(|a, b| {
            (a.precipitation_mm_per_day > 0.0) == (b.precipitation_mm_per_day > 0.0)
        });
        let storms = spells.filter(|spell| spell[0].precipitation_mm_per_day > 0.0);
        let seconds = mean(storms.map(|storm| storm.len() as f32 * 120.0 / 24.0));
        assert!((30.0..240.0).contains(&seconds), "{seconds} s in a year of {days_per_year}");
        assert!(
            (365.25 * mean(all.iter().map(|now| now.precipitation_mm_per_day)) / normal - 1.0)
                .abs()
                < 0.12
        );
        assert!(all.iter().all(|now| now.precipitation_mm_per_day < 1.0 || now.cloud > 0.5));
        assert!((2.0..8.0).contains(&mean(all.iter().map(|now| now.wind))));
    }
}

#[test]
fn nights_are_colder_than_days_on_land_and_hardly_at_sea() {
    for (surface, range) in [(Surface::Land, 8.0..12.0), (Surface::Sea, 1.0..3.0)] {
        let mut plot = Plot::new(surface, 0.0);
        plot.climate.set_weather(Some(Weather::new(10.0, 0.0))).unwrap();
        let hours: Vec<f32> = (0..24)
            .map(|_| (pass(1.0 / 24.0, &mut plot.seasons, &mut plot.climate), plot.now().celsius).1)
            .collect();
        assert!(range.contains(&(hours[13] - hours[1])) && (mean(hours) - 10.0).abs() < 0.01);
    }
}

#[test]
fn clouds_travel_east_over_a_valley_and_west_in_a_planets_tropics() {
    let planet = SimulationOptions::planet();
    for (options, row, apart, eastward) in
        [(Default::default(), 0, 10, true), (planet, 22, 2, true), (planet, 45, 2, false)]
    {
        let tile = map_of(1 + apart, 1, |_, _| 0.0).into_tile([50, row], [180, 90]).unwrap();
        let (mut climate, mut seasons) = (simulate(&tile, options), calendar(8.0, 0.0));
        let mut next = || {
            pass(0.04, &mut seasons, &mut climate);
            [0, apart as i32].map(|col| climate.conditions(col, 0).unwrap().cloud)
        };
        let clouds: Vec<[f32; 2]> = (0..1000).map(|_| next()).collect();
        let miss = |from: usize| {
            mean(clouds.windows(2).map(|pair| (pair[1][1 - from] - pair[0][from]).abs()))
        };
        assert_eq!(miss(0) < miss(1), eastward, "{} {}", miss(0), miss(1));
    }
}

#[test]
fn inland_winters_differ_by_about_two_and_a_half_degrees_however_long_the_year() {
    for days_per_year in [8.0, 48.0, 365.0] {
        let squares = (0..4).flat_map(|seed| {
            let (climate, seasons) = (
                one_cell(SimulationOptions::default().with_seed(seed).with_ticks_per_day(4)),
                calendar(days_per_year, 0.0),
            );
            let months = climate.normals(0, 0).unwrap().celsius;
            (0..25).map(move |year| {
                let [start, end] =
                    [-0.125, 0.125].map(|phase| (f64::from(year) + phase) * days_per_year);
                let winter = seasons.totals(&climate, 0, 0, start..end).unwrap().mean_celsius;
                (winter - mean([months[11], months[0], months[1]])).powi(2)
            })
        });
        let deviation = mean(squares).sqrt();
        assert!((2.1..2.9).contains(&deviation), "{deviation} in {days_per_year} days");
    }
}

#[test]
fn every_kind_of_weather_comes_by_itself_and_each_is_what_its_name_says() {
    for (days_per_year, years) in [(8, 60), (365, 4)] {
        let all = record(SimulationOptions::default(), days_per_year, years, 24);
        let shares: Vec<f32> = WeatherKind::ALL
            .iter()
            .map(|&kind| mean(all.iter().map(|now| f32::from(now.kind == kind))))
            .collect();
        let [clear, _, _, fog, rain, _, snow, storm, _] = shares[..] else { panic!() };
        let is_usual = clear > 0.2
            && (0.01..0.06).contains(&fog)
            && rain > 0.08
            && snow > 0.03
            && (0.005..0.06).contains(&storm);
        assert!(
            is_usual && shares.iter().all(|&share| share > 0.0),
            "{shares:?} in {days_per_year} days"
        );
        for now in &all {
            assert!(now.celsius > -2.0 || now.snow_share == 1.0, "rain in a frost: {now:?}");
            assert!(
                (0.0..=1.0).contains(&now.humidity)
                    && now.humidity >= now.fog
                    && (now.thunder < 0.2 || now.cloud > 0.5),
                "{now:?}"
            );
        }
        let foggy = |hours: std::ops::Range<f32>| {
            mean(
                all.iter()
                    .filter(|now| hours.contains(&(24.0 * now.local_time)))
                    .map(|now| now.fog),
            )
        };
        assert!(foggy(2.0..6.0) > 3.0 * foggy(12.0..16.0));
    }
}

#[test]
fn the_felt_temperature_is_that_of_the_weather_services_tables() {
    // In the polar night the air has no daily swing.
    let (mut climate, seasons) =
        (one_cell(SimulationOptions::default().with_latitude(85.0)), calendar(8.0, 0.0));
    seasons.apply(&mut climate);
    for (celsius, km_an_hour, humidity, felt) in [
        (-20.0, 30.0, 0.6, -33.0),
        (0.0, 10.0, 0.6, -3.0),
        (20.0, 40.0, 0.9, 20.0),
        (32.2, 0.0, 0.7, 41.1),
        (37.8, 9.0, 0.4, 42.8),
    ] {
        climate
            .set_weather(Some(
                Weather::new(celsius, 0.0).with_wind(km_an_hour / 3.6).with_humidity(humidity),
            ))
            .unwrap();
        let now = climate.conditions(0, 0).unwrap();
        assert!((now.felt_celsius - felt).abs() < 0.6, "{now:?}");
    }
}

#[test]
fn three_days_of_hard_frost_leave_no_mud() {
    let mut plot = Plot::new(Surface::Land, 0.8);
    assert!(plot.live(5, 6.0, 20.0).wetness > 0.9);
    assert!(plot.live(3, -6.0, 0.0).wetness < 0.07);
}

#[test]
fn the_seed_changes_the_weather_and_not_the_normals() {
    let [first, second] = [1, 2].map(|seed| {
        let mut climate =
            simulate(&map_of(1, 1, |_, _| 1.0), SimulationOptions::default().with_seed(seed));
        SeasonCycle::default().apply(&mut climate);
        (climate.conditions(0, 0), climate.normals(0, 0))
    });
    assert!(first.0 != second.0 && first.1 == second.1);
}

#[test]
fn a_games_own_weather_is_that_of_level_0_until_it_is_taken_away() {
    let (mut climate, mut seasons) = (
        simulate(&map_of(2, 1, |col, _| 4.0 * col as f32), super::with_cells(6e4)),
        calendar(8.0, 0.0),
    );
    seasons.apply(&mut climate);
    let ours = climate.conditions(0, 0);
    let own = Weather::new(5.0, 12.0).with_wind(30.0).with_wind_from(-90.0);
    climate.set_weather(Some(own)).unwrap();
    let [low, high] = [0, 1].map(|col| climate.conditions(col, 0).unwrap());
    assert!((low.celsius - high.celsius - 11.0).abs() < 0.1 && climate.weather() == Some(own));
    assert_eq!(
        [low.snow_share, high.snow_share, high.precipitation_mm_per_day, high.wind_from],
        [0.0, 1.0, 12.0, 270.0]
    );
    assert!((high.wind - 30.0).abs() < 0.2);

    climate.set_weather(None).unwrap();
    assert_eq!(climate.conditions(0, 0), ours);
    seasons.set_options(seasons.options().with_temperature_anomaly(-0.1)).unwrap();
    seasons.apply(&mut climate);
    assert!(
        (climate.conditions(0, 0).unwrap().celsius - ours.unwrap().celsius + 3.7).abs() < 0.001
    );
}
