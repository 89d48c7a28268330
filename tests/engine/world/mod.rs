//! Influences, shelter and the regions that they cover, under both models.

mod terraform;

use std::time::Duration;

use frostline::{
    Climate, ClimateGrid, Influence, Region, Save, Scope, SeasonCycle, SeasonOptions, Surface,
    WATER_FREEZE_POINT, Weather,
};

use crate::naive_regions::Plain;
use crate::script::Script;
use crate::simulation::{cells, pass, simulate};
use crate::support::{at_phase, grid, map_of, shores};

const WATER: Option<f32> = Some(WATER_FREEZE_POINT);

fn disc(col: i32, row: i32, radius: f32) -> Region {
    Region::Disc { col, row, radius }
}

/// A plateau with a pond in rows 10 to 14, under each model, with a cycle in midwinter.
fn winters() -> [(SeasonCycle, ClimateGrid); 2] {
    let surfaces = (0..32 * 16)
        .map(|at| if (10..15).contains(&(at / 32)) { Surface::Lake } else { Surface::Land });
    let map = map_of(32, 16, |_, _| 3.0).with_surfaces(surfaces.collect()).unwrap();
    [ClimateGrid::from_map(&map, &Default::default()).unwrap(), simulate(&map, Default::default())]
        .map(|mut climate| {
            let seasons = SeasonCycle::new(
                SeasonOptions::default().with_phase(0.99).with_scope(Scope::Local),
            )
            .unwrap();
            seasons.apply(&mut climate);
            (seasons, climate)
        })
}

#[test]
fn classic_equals_the_naive_engine_in_a_changing_world() {
    for (seed, (width, height)) in
        (0..).zip([(1, 1), (3, 30), (200, 12), (70, 30), (33, 5), (97, 9)])
    {
        let mut script = Script::lively(seed, width, height);
        let (mut grid, mut naive) = (script.start(), script.start_naive());
        for turn in 0..1500 {
            let call = script.next();
            call.make(&script.seasons, &mut grid);
            naive.make(&call, &script.seasons);
            naive.assert_equals(&grid, &format!("seed {seed}, turn {turn}"));
            if turn % 211 == 0 {
                // A clone plans from its cells alone.
                grid = grid.clone();
            }
        }
    }
}

#[test]
fn saves_with_and_without_a_map_and_forecasts_follow_a_changing_world() {
    for seed in 0..8 {
        let mut script = [Script::lively, Script::simulated][seed as usize / 4](seed, 45, 14);
        let (mut original, mut restored) = (script.start(), script.start());
        for turn in 0..300 {
            let call = script.next();
            for climate in [&mut original, &mut restored] {
                call.make(&script.seasons, climate);
            }
            assert_eq!(
                (original.checksum(), original.influences()),
                (restored.checksum(), restored.influences())
            );
            if turn % 15 == 0 {
                let map = script.rng.bool().then(|| script.map());
                let save = if map.is_some() {
                    Save::capture(&script.seasons, &restored)
                } else {
                    Save::capture_standalone(&script.seasons, &restored)
                };
                restored = Save::from_bytes(&save.unwrap().to_bytes())
                    .unwrap()
                    .restore(map.as_ref())
                    .unwrap()
                    .1;

                let (mut seasons, mut then) = (script.seasons.clone(), original.clone());
                pass(0.05, &mut seasons, &mut then);
                for (col, row) in cells(&then).step_by(11) {
                    let found = script.seasons.forecast(&restored, col, row, 0.05).unwrap();
                    assert_eq!(
                        (found.snow_depth, found.effective_temperature),
                        (then.snow_depth(col, row), then.effective_temperature(col, row))
                    );
                    assert_eq!(restored.shelter(col, row), original.shelter(col, row));
                }
            }
        }
    }
}

#[test]
fn a_campfire_keeps_a_ring_bare_and_a_pond_open_and_lava_never_freezes() {
    for (mut seasons, mut climate) in winters() {
        climate.set_influence(1, Influence::new(disc(5, 4, 3.0)).with_celsius(30.0)).unwrap();
        climate.set_influence(2, Influence::new(disc(5, 12, 2.0)).with_celsius(30.0)).unwrap();
        let flow = Region::Rect { col: 20, row: 0, width: 8, height: 16 };
        climate
            .set_influence(3, Influence::new(flow).with_celsius(f32::MAX).with_softness(0.0))
            .unwrap();
        // Classic has no weather to hold steady.
        climate.set_weather(Some(Weather::new(0.0, 1.0))).ok();
        seasons.advance_days(0.3).unwrap();
        seasons.catch_up(&mut climate, 0.3).unwrap();
        assert_eq!([5, 6, 9].map(|col| climate.snow_depth(col, 4).ceil()), [0.0, 0.0, 1.0]);
        assert_eq!([5, 9].map(|col| climate.is_frozen(col, 12, WATER)), [false, true]);
        let lava = climate.summary(flow);
        assert_eq!((lava.cells(), lava.under_snow(0.0), lava.frozen(WATER)), (128, 0.0, 0.0));
        assert_eq!(seasons.days_until_frozen(&climate, 20, 12, WATER), None);
    }
}

#[test]
fn an_influence_has_a_soft_edge_and_overlaps_add_and_saturate() {
    let [_, (_, mut climate)] = winters();
    let air = |climate: &ClimateGrid| {
        (8..17).map(|col| climate.conditions(col, 4).unwrap().celsius).collect::<Vec<_>>()
    };
    let before = air(&climate);
    let added = |climate: &ClimateGrid| {
        air(climate)
            .iter()
            .zip(&before)
            .map(|(now, before)| (now - before).round())
            .collect::<Vec<_>>()
    };
    climate.set_influence(1, Influence::new(disc(8, 4, 6.0)).with_celsius(20.0)).unwrap();
    assert_eq!(added(&climate), [20.0, 20.0, 20.0, 20.0, 17.0, 9.0, 1.0, 0.0, 0.0]);
    climate.set_influence(2, Influence::new(disc(8, 4, 0.0)).with_celsius(-50.0)).unwrap();
    assert_eq!(added(&climate)[..2], [-30.0, 20.0]);
    (3..300).for_each(|key| {
        climate.set_influence(key, Influence::new(disc(8, 4, 1.0)).with_celsius(f32::MAX)).unwrap()
    });
    assert_eq!(added(&climate)[..3], [128.0, 128.0, 20.0]);
}

#[test]
fn a_blizzard_leaves_a_track_of_snow_and_no_other_trace() {
    let [_, (mut seasons, mut climate)] = winters();
    climate.set_weather(Some(Weather::new(-5.0, 0.0))).unwrap();
    climate.clear_seasonal();
    for col in 0..20 {
        climate
            .set_influence(7, Influence::new(disc(col, 3, 2.0)).with_precipitation_mm_per_day(10.0))
            .unwrap();
        assert_eq!(
            climate.conditions(col, 3).map(|now| (now.precipitation_mm_per_day, now.cloud)),
            Some((10.0, 1.0))
        );
        pass(0.03, &mut seasons, &mut climate);
    }
    assert!(climate.remove_influence(7).is_some() && climate.remove_influence(7).is_none());
    assert!(
        climate.snow_depth(10, 3) > 0.5
            && climate.snow_depth(10, 6) == 0.0
            && climate.snow_depth(22, 3) == 0.0
    );
    assert!(
        cells(&climate).all(|(col, row)| climate
            .conditions(col, row)
            .unwrap()
            .precipitation_mm_per_day
            == 0.0)
    );
}

#[test]
fn what_is_removed_again_leaves_classic_and_its_save_as_they_were() {
    let [(seasons, mut climate), _] = winters();
    let size = |climate: &ClimateGrid| Save::capture(&seasons, climate).unwrap().to_bytes().len();
    let before = (climate.checksum(), size(&climate));
    climate.set_influence(1, Influence::new(disc(5, 4, 9.0)).with_celsius(18.5)).unwrap();
    climate.set_shelter_in(disc(25, 4, 3.0), 0.6);
    let cold = climate.effective_temperature(5, 4);
    seasons.apply(&mut climate);
    assert!((climate.effective_temperature(5, 4) - cold - 0.5).abs() < 0.004);
    assert_eq!(
        (climate.snow_depth(25, 4), climate.shelter(25, 4), climate.shelter(99, 0)),
        (0.4, 0.6, 0.0)
    );
    assert!(size(&climate) > before.1);

    climate.remove_influence(1);
    climate.set_shelter_in(disc(25, 4, 3.0), 0.0);
    seasons.apply_eased(&mut climate, Duration::from_secs(5));
    assert_eq!((climate.checksum(), size(&climate)), before);
}

#[test]
fn a_roof_keeps_its_share_of_snow_and_rain_off() {
    let [_, (mut seasons, mut climate)] = winters();
    climate.clear_seasonal();
    climate.set_shelter_in(disc(1, 1, 0.0), 1.0);
    climate.set_shelter_in(disc(2, 1, 0.0), 0.6);
    climate.set_weather(Some(Weather::new(-5.0, 5.0))).unwrap();
    pass(0.5, &mut seasons, &mut climate);
    let [open, roof, trees] = [0, 1, 2].map(|col| climate.conditions(col, 1).unwrap());
    assert!(
        roof.snow_water_mm == 0.0 && (trees.snow_water_mm / open.snow_water_mm - 0.4).abs() < 0.01
    );
    climate.set_weather(Some(Weather::new(20.0, 20.0))).unwrap();
    pass(0.5, &mut seasons, &mut climate);
    assert!(
        climate.conditions(0, 1).unwrap().wetness > 0.9
            && climate.conditions(1, 1).unwrap().wetness < 0.01
    );
}

#[test]
fn a_bad_influence_or_terraforming_is_refused_and_changes_nothing() {
    for (_, mut climate) in winters() {
        let (version, fire) = (climate.version(), Influence::new(disc(1, 1, 2.0)));
        for (name, bad) in [
            ("celsius", fire.with_celsius(f32::NAN)),
            ("softness", fire.with_softness(2.0)),
            ("radius", Influence::new(disc(0, 0, f32::NAN))),
        ] {
            assert!(climate.set_influence(1, bad).unwrap_err().to_string().starts_with(name));
        }
        climate.set_shelter_in(disc(1, 1, 2.0), f32::NAN);
        let (mut other, patch) = (map_of(5, 5, |_, _| 1.0), map_of(1, 1, |_, _| 9.0));
        assert_eq!(
            climate.terraform(&mut other, [0, 0], &patch).unwrap_err().kind(),
            "SizeMismatch"
        );
        climate.terraform(&mut map_of(32, 16, |_, _| 3.0), [i32::MAX, i32::MIN], &patch).unwrap();
        assert!(
            climate.version() == version
                && climate.influences().is_empty()
                && other.level(0, 0) == Some(1.0)
        );
    }
    let mut map = map_of(5, 5, |_, _| 1.0);
    let refused =
        ClimateGrid::new(5, 5).unwrap().terraform(&mut map, [0, 0], &map_of(1, 1, |_, _| 9.0));
    assert!(refused.unwrap_err().kind() == "WrongModel" && map.level(0, 0) == Some(1.0));
}

#[test]
fn summaries_count_the_very_cells_of_a_region() {
    for seed in 0..4 {
        let mut script = Script::lively(seed, 41, 17);
        let (mut climate, plain) = (script.start(), Plain { width: 41, wraps: seed % 2 == 1 });
        at_phase(0.1).apply(&mut climate);
        for _ in 0..200 {
            let region = script.region();
            let inside: Vec<_> = cells(&climate)
                .filter(|&(col, row)| plain.holds(region, col.into(), row.into()))
                .collect();
            let share = |holds: &dyn Fn(i32, i32) -> bool| {
                (inside.iter().filter(|at| holds(at.0, at.1)).count() as f64
                    / inside.len().max(1) as f64) as f32
            };
            let summary = climate.summary(region);
            assert_eq!(
                (summary.cells(), &summary),
                (inside.len(), &climate.summary_of(&inside)),
                "{region:?}"
            );
            assert_eq!(
                summary.under_snow(0.3),
                share(&|col, row| climate.snow_depth(col, row) >= 0.3)
            );
            assert_eq!(
                summary.frozen(WATER),
                share(&|col, row| climate.is_frozen(col, row, WATER))
            );
        }
    }
}

#[test]
fn hex_discs_are_rings_of_hexes_and_the_widest_regions_cover_the_map() {
    let climate = grid(30, 30);
    for row in [14, 15] {
        assert_eq!(
            [0.0, 1.0, 2.0, 3.0]
                .map(|radius| climate.summary(Region::HexDisc { col: 15, row, radius }).cells()),
            [1, 7, 19, 37]
        );
    }
    let wrapping =
        ClimateGrid::from_map(&shores(30, 30).with_wrap(true), &Default::default()).unwrap();
    let (from, to) = ([i32::MIN, i32::MAX], [i32::MAX, i32::MIN]);
    for climate in [climate, wrapping] {
        for (width, cells) in [(f32::INFINITY, 900), (f32::MAX, 900), (f32::NAN, 0), (-1.0, 0)] {
            let regions = [
                Region::Path { from, to, width },
                Region::HexPath { from, to, width },
                disc(i32::MIN, i32::MAX, width),
            ];
            assert_eq!(regions.map(|region| climate.summary(region).cells()), [cells; 3]);
        }
    }
}
