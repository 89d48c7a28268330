//! Time skips, against playing the time through.

use std::time::Duration;

use frostline::{Climate, ClimateGrid, Scope, SeasonCycle, SeasonOptions};

use crate::support::{at_phase, channel, grid};

#[test]
fn a_skip_is_within_four_bytes_of_playing_it_through() {
    // A year is 960 s, so 1/120 fills in half a season.
    let rates = [
        (0.35, 0.5),
        (1.0 / 120.0, 1.0 / 120.0),
        (1.0 / 120.0, 0.5),
        (0.3, 0.004),
        (0.004, 0.005),
        (0.02, 0.006),
        (1.0 / 240.0, 1.0 / 240.0),
        (1.0 / 864.0, 1.0 / 96.0),
    ];
    let mut rng = fastrand::Rng::with_seed(17);
    for ((up, down), band) in rates.into_iter().flat_map(|rates| [(rates, 0.1), (rates, 0.0)]) {
        let options = SeasonOptions::default()
            .with_accumulation_rate(up)
            .with_melt_rate(down)
            .with_band(band);
        let options =
            options.with_season_lengths(if rng.bool() { [1.0; 4] } else { [3.0, 1.0, 2.0, 1.5] });
        let mut seasons = SeasonCycle::new(options.with_phase(rng.f64())).unwrap();
        let mut played = grid(32, 24);
        for seconds in [1, 40, 330, 4300] {
            let (mut skipped, dt) =
                (played.clone(), Duration::from_millis(if seconds > 40 { 100 } else { 5 }));
            for frame in (0..seconds * 1000 / dt.as_millis()).rev() {
                // The last seconds are played finely, for the fast rates.
                let parts = if frame < 60 { 20 } else { 1 };
                for _ in 0..parts {
                    seasons.advance(dt / parts);
                    seasons.apply_eased(&mut played, dt / parts);
                }
            }
            let version = skipped.version();
            seasons.catch_up(&mut skipped, seconds as f64 / 120.0).unwrap();
            let worst = skipped
                .raw_data()
                .iter()
                .zip(played.raw_data())
                .map(|(a, b)| a.abs_diff(*b))
                .max()
                .unwrap();
            assert!(
                worst <= 4 && skipped.version() - version <= 4098,
                "{worst} after {seconds} s of {options:?}"
            );
            assert_eq!(channel(skipped.raw_data(), 3), channel(played.raw_data(), 3));
        }
    }
}

#[test]
fn any_skip_is_bounded_and_leaves_summer_lowland_bare() {
    let slow =
        SeasonOptions::default().with_accumulation_rate(1.0 / 120.0).with_melt_rate(1.0 / 120.0);
    for options in [
        SeasonOptions::default(),
        slow,
        slow.with_day_length(0.0),
        slow.with_accumulation_rate(0.0),
        slow.with_days_per_year(0.0),
    ] {
        for days in [4.0, 804.0, f64::MAX] {
            let mut grid = grid(8, 40);
            at_phase(0.0).apply(&mut grid);
            assert_eq!(grid.snow_depth(0, 10), 1.0);
            let summer = SeasonCycle::new(options.with_phase(0.5)).unwrap();
            assert!(
                summer.catch_up(&mut grid, -1.0).is_err()
                    && summer.catch_up(&mut grid, f64::NAN).is_err()
            );
            summer.catch_up(&mut grid, days).unwrap();
            assert!(grid.snow_depth(0, 10) == 0.0 && grid.version() <= 4099, "{options:?}");
        }
    }
}

/// How far `catch_up` is from steps so short that snow moves half a byte in each.
fn skip_error(options: SeasonOptions, days: f64) -> u8 {
    let mut played = ClimateGrid::new(256, 4).unwrap();
    let every_base: Vec<f32> = (0..1024).map(|at| (at % 256) as f32 / 255.0).collect();
    played.set_temperature(&every_base).unwrap();
    let mut seasons = SeasonCycle::new(options).unwrap();
    seasons.apply(&mut played);
    let (mut skipped, seconds) = (played.clone(), days * options.day_length);
    let steps = (seconds * options.accumulation_rate.max(options.melt_rate) * 510.0).ceil();
    let half = Duration::from_secs_f64(seconds / steps / 2.0);
    for _ in 0..steps as u32 {
        seasons.advance(half);
        seasons.apply_eased(&mut played, 2 * half);
        seasons.advance(half);
    }
    seasons.apply_eased(&mut played, Duration::ZERO);
    seasons.catch_up(&mut skipped, days).unwrap();
    assert!(skipped.version() <= 2 + 4098);
    skipped.raw_data().iter().zip(played.raw_data()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn a_skip_does_not_miss_a_brief_thaw_or_frost() {
    let brief = SeasonOptions::default()
        .with_season_lengths([360.0, 2.0, 1.0, 2.0])
        .with_accumulation_rate(0.0012);
    assert!(skip_error(brief, 12.0) <= 4);

    let mut rng = fastrand::Rng::with_seed(18);
    for _ in 0..std::env::var("FROSTLINE_SKIP_CASES").map_or(12, |cases| cases.parse().unwrap()) {
        let mut rates = [0.0011 + 0.004 * rng.f64().powi(3), 0.03 + 0.1 * rng.f64()];
        rng.shuffle(&mut rates);
        let options = SeasonOptions::default()
            .with_phase(rng.f64())
            .with_accumulation_rate(rates[0])
            .with_melt_rate(rates[1])
            .with_band([0.0, 0.01, 0.1][rng.usize(..3)])
            .with_scope(if rng.u8(..4) == 0 { Scope::Local } else { Scope::Continental })
            .with_opposite_hemispheres(rng.bool())
            .with_season_lengths([(); 4].map(|()| [1.0, 1.0, 2.0, 360.0][rng.usize(..4)]));
        let days = 2.0 + 16.0 * rng.f64();
        let error = skip_error(options, days);
        assert!(error <= 4, "{error} after {days} days of {options:?}");
    }
}
