//! `HXCL` and base64.

use frostline::{Climate, ClimateGrid, Error};

use crate::support::{at_phase, grid, mutate};

fn winter() -> ClimateGrid {
    let mut grid = grid(37, 21);
    at_phase(0.05).apply(&mut grid);
    grid
}

#[test]
fn each_fault_has_its_own_error_and_changes_nothing() {
    let (blob, mut target) = (winter().serialize(), grid(37, 21));
    let with = |at: usize, byte: u8| [&blob[..at], &[byte], &blob[at + 1..]].concat();
    let mut refuse = |bytes: &[u8]| target.load(bytes).unwrap_err();
    for other in [&b""[..], b"\x89PNG\r\n", &with(4, 0)] {
        assert!(matches!(refuse(other), Error::NotClimateData { .. }));
    }
    assert!(matches!(refuse(&with(4, 2)), Error::NewerVersion { found: 2, .. }));
    assert_eq!(
        refuse(&grid(21, 37).serialize()).to_string(),
        "the data is for a 21x37 map, but this one is 37x21"
    );
    assert!((1..blob.len()).all(|len| refuse(&blob[..len]) == Error::CutShort));
    assert_eq!(refuse(&[&blob[..], &[0]].concat()), Error::TooLong);
    assert_eq!(refuse(&with(16, 255)), Error::TooLong);
    assert_eq!((target.raw_data(), target.version()), (grid(37, 21).raw_data(), 0));
}

#[test]
fn base64_loads_as_people_paste_it() {
    let text = winter().to_base64();
    assert!(text.ends_with('=') && text.contains('/') && text.contains('+'));
    let lines: Vec<&str> =
        text.as_bytes().chunks(76).map(|line| str::from_utf8(line).unwrap()).collect();
    for pasted in [
        lines.join("\r\n"),
        format!("\u{feff}  {}\u{a0}\n\n", lines.join("\n    ")),
        text.trim_end_matches('=').to_owned(),
        text.replace('+', "-").replace('/', "_"),
        format!("\"{text}\"\n"),
    ] {
        let mut target = grid(37, 21);
        target.load_base64(&pasted).unwrap();
        assert_eq!(target.raw_data(), winter().raw_data());
    }
    let refuse = |text: &str| grid(37, 21).load_base64(text).unwrap_err();
    assert!((2..text.len() - 2).all(|len| refuse(&text[..len]) == Error::CutShort));
    assert!(matches!(
        refuse(&format!("{}\n{}…", lines[0], lines[1])),
        Error::NotBase64 { found: '…', line: 2, .. }
    ));
    assert!(matches!(refuse(&text.repeat(2)), Error::NotBase64 { found: '=', .. }));
}

#[test]
fn mutated_blobs_load_whole_or_not_at_all() {
    let (mut rng, blob, start) = (fastrand::Rng::with_seed(3), winter().serialize(), grid(37, 21));
    let mut loaded = 0;
    for _ in 0..20_000 {
        let mut target = start.clone();
        if target.load(&mutate(&mut rng, &blob)).is_ok() {
            loaded += 1;
            assert!(
                target
                    .raw_data()
                    .chunks(4)
                    .zip(start.raw_data().chunks(4))
                    .all(|(a, b)| a[..2] == b[..2])
            );
        } else {
            assert!(target.raw_data() == start.raw_data() && target.version() == 0);
        }
    }
    assert!((100..15_000).contains(&loaded));
}
