//! The gameplay calls on the GPU. The random scripts of `soak` cover them too.

use frostline::{Climate, Readback, Region, SeasonCycle, SeasonOptions};

use super::host::{both, on_every_adapter};
use crate::gameplay::assert_changes;
use crate::support::{at_phase, grid};

#[test]
fn adding_snow_builds_on_the_gpus_value_and_costs_its_region() {
    on_every_adapter(|host| {
        let mut twin = grid(1000, 600);
        let mut climate = host.climate(&twin);
        climate.set_readback(Readback::OnRequest);
        for _ in 0..3 {
            both!(climate, twin, |each| each
                .add_snow_in(Region::Disc { col: 500, row: 300, radius: 9.0 }, 0.2));
            host.frame(&mut climate);
            assert_eq!(climate.snow_depth(500, 300), 0.0);
        }
        both!(climate, twin, |each| each
            .set_temperature_in([990, 7], [20, 5], &[0.3; 100])
            .unwrap());
        host.assert_syncs_to(&mut climate, &twin);
        assert_eq!(climate.snow_depth(500, 300), 0.6);
        assert!(climate.traffic().staged_bytes < 5000 && climate.traffic().uploaded_bytes < 5000);
    });
}

#[test]
fn no_change_is_missed_when_readbacks_are_skipped_and_everything_changes() {
    on_every_adapter(|host| {
        let start = grid(300, 300);
        let mut climate = host.climate(&start);
        climate.watch(frostline::Watch::EVERYTHING);
        climate.set_readback(Readback::OnRequest);
        for phase in [0.0, 0.5, 0.1] {
            at_phase(phase).apply(&mut climate);
            host.frame(&mut climate);
            assert_eq!(climate.take_changes(), []);
        }
        climate.sync().unwrap();
        let changes = climate.take_changes();
        assert!(changes.len() > 85_000);
        assert_changes(&changes, start.raw_data(), climate.mirror());
    });
}

#[test]
fn skips_and_forecasts_in_an_authored_year_equal_the_cpus() {
    on_every_adapter(|host| {
        let options = SeasonOptions::default()
            .with_season_lengths([4.0, 1.0, 2.0, 1.0])
            .with_temperature_anomaly(-0.05);
        let mut seasons =
            SeasonCycle::new(options.with_accumulation_rate(0.01).with_melt_rate(0.01)).unwrap();
        let mut twin = grid(65, 40);
        let mut climate = host.climate(&twin);
        seasons.advance_days(804.7).unwrap();
        both!(climate, twin, |each| seasons.catch_up(each, 804.7).unwrap());
        assert_eq!(seasons.forecast(&climate, 5, 9, 2.0), seasons.forecast(&twin, 5, 9, 2.0));
        host.assert_syncs_to(&mut climate, &twin);
    });
}
