//! Leaves, and how well things grow.

use frostline::{Climate, Conditions, NormalYear, SimulationOptions, Surface};

use super::*;

/// Its second year, at 96 times from the middle of January.
fn year(options: SimulationOptions, days: f64) -> Vec<Conditions> {
    let (mut climate, mut seasons) =
        (one_cell(options.with_ticks_per_day(12)), calendar(days, 0.0));
    seasons.catch_up(&mut climate, days).unwrap();
    let read = |_| {
        let now = climate.conditions(0, 0).unwrap();
        pass(days / 96.0, &mut seasons, &mut climate);
        now
    };
    (0..96).map(read).collect()
}

#[test]
fn leaves_come_out_turn_and_fall_once_a_year_in_both_hemispheres() {
    for (days, latitude) in [(8.0, 47.0), (365.0, 47.0), (8.0, -47.0), (365.0, -47.0)] {
        let mut all = year(
            SimulationOptions::default().with_latitude(latitude).with_precipitation_scale(2.0),
            days,
        );
        all.rotate_left(if latitude < 0.0 { 48 } else { 0 });
        let name = |now: &Conditions| match (now.leaves > 0.5, now.autumn_leaves > 0.3) {
            (true, _) => "green",
            (_, true) => "gold",
            _ => "bare",
        };
        let runs: Vec<_> =
            all.chunk_by(|a, b| name(a) == name(b)).map(|run| (name(&run[0]), run.len())).collect();
        let [("bare", winter), ("green", summer), ("gold", autumn), ("bare", _)] = runs[..] else {
            panic!("{runs:?}")
        };
        assert!(
            (22..36).contains(&winter) && (32..50).contains(&summer) && (4..12).contains(&autumn),
            "{runs:?}"
        );
    }
}

#[test]
fn a_warm_spring_brings_leaves_sooner_whatever_comes_after() {
    let [warm, cold] = [9.0, -2.0].map(|celsius| {
        let mut plot = Plot::new(Surface::Land, 0.12);
        plot.live(25, celsius, 2.0);
        (1..200).find(|_| plot.live(1, 10.0, 2.0).leaves > 0.25).unwrap()
    });
    assert!(warm + 7 < cold, "{warm}, {cold}");
}

#[test]
fn a_rainforest_is_always_green_and_a_savanna_browns_in_its_dry_season() {
    let of = |normal, latitude| {
        year(
            SimulationOptions::default().with_latitude(latitude).with_normal_year(Some(normal)),
            365.0,
        )
    };
    assert!(
        of(NormalYear::RAINFOREST, 2.0)
            .iter()
            .all(|now| now.leaves == 1.0 && now.autumn_leaves == 0.0)
    );
    let savanna = of(NormalYear::SAVANNA, 12.0);
    assert!(savanna[8].parched > 0.9 && savanna[8].leaves < 0.1 && savanna[58].leaves == 1.0);
    assert!(
        of(NormalYear::ICE_CAP, -80.0).iter().all(|now| now.leaves == 0.0 && now.growth == 0.0)
    );
}

#[test]
fn growth_needs_warmth_and_water() {
    let after = |celsius, mm| Plot::new(Surface::Land, 0.35).live(80, celsius, mm).growth;
    assert!(after(22.0, 5.0) == 1.0 && (0.3..0.6).contains(&after(11.0, 5.0)));
    assert!(
        [after(2.0, 5.0), after(46.0, 20.0), after(28.0, 0.0)].iter().all(|&growth| growth < 0.05)
    );
    assert_eq!(Plot::new(Surface::Lake, 0.5).now().growth, 0.0);
}
