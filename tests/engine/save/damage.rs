//! Saves of every version that are damaged, cut short, oversized or foreign.

use std::time::Duration;

use frostline::{
    Climate, ClimateGrid, Error, HeightMap, Influence, Region, Save, SimulationOptions, Weather,
};

use super::{bytes_of, restore, stored};
use crate::simulation::simulate;
use crate::support::{assert_same, at_phase, grid, hills, mutate, shores};

/// Gives edited bytes a right length and checksum, as a buggy or hostile writer would.
fn reseal(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.resize(bytes.len().max(17), 0);
    let len = bytes.len();
    bytes[5..9].copy_from_slice(&(len as u32).to_le_bytes());
    let checksum = xxhash_rust::xxh3::xxh3_64(&bytes[..len - 8]);
    bytes[len - 8..].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

/// Saves of each version and model, with their maps.
fn saves() -> Vec<(Vec<u8>, HeightMap)> {
    let mut all = vec![
        (stored("classic_generated.v1.frsv"), hills(48, 40)),
        (stored("classic_by_hand.v1.frsv"), hills(48, 40)),
        (stored("classic_standalone.v2.frsv"), shores(40, 30)),
        (stored("never_stepped.v2.frsv"), shores(40, 30)),
        (stored("southern.v2.frsv"), shores(40, 30)),
        (stored("played_standalone.v2.frsv"), shores(40, 30)),
    ];
    for at in 0..3 {
        let (seasons, climate) = restore(&all[at].0, Some(&all[at].1)).unwrap();
        let capture = if at < 2 { Save::capture } else { Save::capture_standalone };
        all.push((capture(&seasons, &climate).unwrap().to_bytes(), all[at].1.clone()));
    }
    let (tile, seasons) = (shores(14, 12).tile([2, 3], [9, 5]).unwrap(), at_phase(0.1));
    let mut climate =
        simulate(&tile, SimulationOptions::planet().with_seed(7).with_storminess(2.0));
    let disc = Region::Disc { col: 4, row: 2, radius: 2.0 };
    climate.set_influence(1, Influence::new(disc).with_celsius(9.0)).unwrap();
    climate.set_shelter_in(disc, 0.5);
    seasons.apply(&mut climate);
    climate.set_weather(Some(Weather::new(1.0, 2.0))).unwrap();
    for capture in [Save::capture, Save::capture_standalone] {
        all.push((capture(&seasons, &climate).unwrap().to_bytes(), tile.clone()));
    }
    all
}

#[test]
fn each_kind_of_bad_bytes_says_so() {
    let refuse = |bytes: &[u8]| Save::from_bytes(bytes).unwrap_err();
    for (bytes, _) in saves() {
        assert!((1..bytes.len()).all(|len| refuse(&bytes[..len]) == Error::CutShort));
        assert_eq!(refuse(&[&bytes[..], b"\n"].concat()), Error::TooLong);
        let with = |at: usize, byte: u8| [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
        assert!((9..bytes.len()).all(|at| refuse(&with(at, bytes[at] ^ 2)) == Error::Damaged));
        assert!(matches!(refuse(&with(4, 4)), Error::NewerVersion { found: 4, newest: 3, .. }));
    }
    assert!(matches!(refuse(&grid(40, 30).serialize()), Error::NotClimateData { .. }));
}

#[test]
fn sections_from_a_later_release_are_skipped_and_kept() {
    let mut bytes = bytes_of(&at_phase(0.1), &grid(8, 8));
    let save = Save::from_bytes(&bytes).unwrap();
    bytes.splice(9..9, [200, 3, 0, 0, 0, 1, 2, 3]);
    let later = Save::from_bytes(&reseal(bytes.clone())).unwrap();
    assert_eq!((&later, later.to_bytes()), (&save, reseal(bytes)));
}

#[test]
fn an_option_from_a_later_release_is_refused_by_name() {
    let mut bytes = bytes_of(&at_phase(0.1), &simulate(&hills(2, 2), Default::default()));
    let at = bytes.windows(10).position(|name| name == b"storminess").unwrap();
    bytes[at..at + 10].copy_from_slice(b"moon_count");
    let error = Save::from_bytes(&reseal(bytes)).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"the save holds "moon_count", which this release does not have; upgrade frostline"#
    );
}

#[test]
fn mutated_saves_are_refused_or_work_even_with_a_right_checksum() {
    let mut rng = fastrand::Rng::with_seed(6);
    for (number, (bytes, map)) in saves().into_iter().enumerate() {
        let (original, mut opened) = (restore(&bytes, Some(&map)).unwrap().1, 0);
        let is_classic = original.simulation_options().is_none();
        for _ in 0..if is_classic { 2000 } else { 600 } {
            // Most of what a reader must check lies in the first sections.
            let start =
                rng.usize(..if rng.clone().bool() { bytes.len().min(600) } else { bytes.len() });
            let mutated = [&bytes[..start], &mutate(&mut rng, &bytes[start..])].concat();
            assert!(mutated == bytes || Save::from_bytes(&mutated).is_err());
            let Ok(save) = Save::from_bytes(&reseal(mutated)) else { continue };
            let is_onto = rng.u8(..4) == 0;
            let result = if is_onto { save.restore_onto(&map) } else { save.restore(Some(&map)) };
            let Ok((mut seasons, mut climate)) = result else { continue };
            opened += 1;
            if is_classic && !is_onto {
                assert_same(climate.raw_data(), original.raw_data(), "a save that opened");
            }
            assert!(is_classic || climate.conditions(5, 3).unwrap().celsius.is_finite());
            assert!(Save::from_bytes(&bytes_of(&seasons, &climate)).is_ok());
            seasons.advance(Duration::from_secs(1));
            if is_classic || opened % 8 == 0 {
                seasons.apply_eased(&mut climate, Duration::from_secs(1));
            }
        }
        assert!(opened > 10, "save {number} opened {opened} times");
    }
}

/// Makes a save claim to be of a whole world with this side.
fn claiming(side: u32, mut bytes: Vec<u8>) -> Vec<u8> {
    let size = Save::from_bytes(&bytes).unwrap().size().map(u32::to_le_bytes);
    let at = bytes.windows(8).position(|field| field == size.as_flattened()).unwrap();
    bytes[at..at + 24]
        .copy_from_slice([side, side, 0, 0, side, side].map(u32::to_le_bytes).as_flattened());
    reseal(bytes)
}

#[test]
fn a_save_that_claims_more_cells_than_it_may_or_than_it_has_is_refused_before_allocating() {
    let blank = bytes_of(&at_phase(0.0), &ClimateGrid::new(0x1234, 7).unwrap());
    for (bytes, map) in saves().into_iter().chain([(blank, hills(0x1234, 7))]) {
        assert_eq!(Save::from_bytes(&claiming(60_000, bytes.clone())), Err(Error::Damaged));
        if restore(&bytes, Some(&map)).unwrap().1.simulation_options().is_some() {
            assert_eq!(Save::from_bytes(&claiming(16_384, bytes)), Err(Error::Damaged));
        }
    }
}
