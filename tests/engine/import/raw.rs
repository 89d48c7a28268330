//! Telling what a headerless file holds, and SRTM tiles in archives.

use std::io::{Cursor, Write};

use frostline::{ByteOrder, SampleType, Terrain};

use super::files::plain;
use super::{assert_refused, assumes, open, samples};

/// A round hill from 0 to 1, on a plain.
fn hill() -> impl Iterator<Item = f64> {
    (0..64 * 64)
        .map(|at| (1.0 - f64::from(at % 64 - 32).hypot(f64::from(at / 64 - 32)) / 30.0).max(0.0))
}

#[test]
fn sixteen_bits_are_signed_only_where_the_ground_passes_through_zero() {
    type Shape = fn(f64) -> i32;
    let shapes: [(Shape, bool); 11] = [
        (|up| (3000.0 * up - 900.0) as i32, true),
        (|up| (59_000.0 * up - 30_000.0) as i32, true),
        (|up| if up == 0.0 { -100 } else { (2000.0 * up) as i32 }, true),
        (|up| if up == 0.0 { -32_768 } else { 1 + (2000.0 * up) as i32 }, true),
        (|up| if up == 0.0 { -1 } else { (2000.0 * up) as i32 }, true),
        (|up| (65_535.0 * up) as i32, false),
        // Unreal's, which start at 32,768.
        (|up| 32_768 + (900.0 * up) as i32, false),
        // A white wall, and two mesas.
        (|up| if up == 0.0 { 65_535 } else { 5000 + (2000.0 * up) as i32 }, false),
        (|up| (700.0 * up) as i32 + if up > 0.5 { 50_000 } else { 0 }, false),
        (|up| (3000.0 * up) as i32 + if up > 0.5 { 62_000 } else { 0 }, false),
        // Eight bits, widened with an error of one.
        (|up| 256 * (253.0 * up) as i32 + [0, 1, -1, 0][(3.9 * up) as usize], false),
    ];
    for (at, (shape, is_signed)) in shapes.into_iter().enumerate() {
        let expected: Vec<_> =
            hill().map(shape).map(|value| (value != -32_768).then_some(value as f32)).collect();
        for encode in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = hill().flat_map(|up| encode(shape(up) as u16)).collect();
            let terrain = open(&bytes, "a.r16").unwrap();
            assert!(samples(&terrain) == expected, "shape {at}");
            assert_eq!(assumes(&terrain, "signed samples, from"), is_signed);
            assert!(!is_signed || terrain.sea_level() == 0.0);
        }
    }
}

#[test]
fn a_given_sample_type_wins() {
    let bytes = [1, 1, 1, 255].repeat(12);
    for (kind, size, first) in [
        (SampleType::U8, [8, 6], 1.0),
        (SampleType::U16, [4, 6], 257.0),
        (SampleType::I16, [6, 4], 257.0),
        (SampleType::Rgba8, [4, 3], 1.0),
    ] {
        let options = plain()
            .with_sample_type(Some(kind))
            .with_size(Some(size))
            .with_byte_order(Some(ByteOrder::Little));
        let terrain = Terrain::from_bytes(&bytes, "a.r32", &options).unwrap();
        assert_eq!(
            (terrain.sample(0, 0), terrain.range()[0] < 0.0),
            (Some(first), kind == SampleType::I16)
        );
    }
    let rgba: Vec<u8> = hill()
        .map(|up| (255.0 * up) as u8)
        .flat_map(|gray| [gray, gray, gray, 255 * u8::from(gray > 0)])
        .collect();
    assert_eq!(open(&rgba, "a.raw").unwrap().range(), [0.0, 255.0]);
    let integers: Vec<u8> = hill().flat_map(|up| ((9000.0 * up) as i32).to_le_bytes()).collect();
    assert_refused(open(&integers, "a.raw"), "neither floats nor grays");
    let floats: Vec<u8> =
        hill().take(2048).flat_map(|up| (1.0 + up as f32).to_le_bytes()).collect();
    assert!(assumes(&open(&floats, "a.raw").unwrap(), "could be floats"));
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_narrow_tile_is_read_from_among_other_files_in_a_zip() {
    let tile: Vec<u8> = (0..3601i16).flat_map(|row| row.to_be_bytes().repeat(1801)).collect();
    let members = [
        ("readme.txt", &b"hello"[..]),
        ("__MACOSX/._N60E010.hgt", b".."),
        ("P32/N60E010.HGT", &tile),
    ];
    let terrain = open(&zip(&members), "download.zip").unwrap();
    assert_eq!((terrain.width(), terrain.height()), (1801, 3601));
    assert_eq!(
        (terrain.sample(1800, 3000), terrain.latitudes()),
        (Some(3000.0), Some([61.0, 60.0]))
    );

    assert_refused(open(&zip(&members[..2]), "a.zip"), "not of an .hgt file");
    assert_refused(open(&zip(&[("a.hgt", &[0; 8]), ("b.hgt", &[0; 8])]), "a.zip"), "holds 2 tiles");
    assert_refused(open(&zip(&[("a.hgt", &[0; 10])]), "a.zip"), "not a square");
}

#[test]
fn a_gzip_that_holds_more_than_it_claims_is_not_inflated() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&[0; 80_000]).unwrap();
    let mut bytes = gzip.finish().unwrap();
    assert_eq!(open(&bytes, "N46E007.hgt.gz").unwrap().width(), 200);
    assert_refused(open(&bytes, "a.asc.gz"), "unpack it first");
    *bytes.last_chunk_mut().unwrap() = 8u32.to_le_bytes();
    assert_refused(open(&bytes, "N46E007.hgt.gz"), "more than it claims");
}

#[test]
fn planes_that_repeat_the_first_or_are_blank_are_left_out() {
    let gray: Vec<u8> = hill().map(|height| (20.0 + 200.0 * height) as u8).collect();
    let deep: Vec<u8> =
        hill().flat_map(|height| ((60_000.0 * height) as u16).to_be_bytes()).collect();
    let (gray, deep, black, white) = (&gray[..], &deep[..], &[0; 4096][..], &[255; 4096][..]);
    for planes in [
        &[gray, black][..],
        &[gray, white],
        &[gray; 3],
        &[gray, black, black],
        &[gray, gray, gray, white],
        &[deep; 3],
    ] {
        let alone = samples(&open(planes[0], "a.raw").unwrap());
        assert_eq!(
            samples(&open(&planes.concat(), "a.raw").unwrap()),
            alone,
            "{} planes",
            planes.len()
        );
    }
    let told = |kind| {
        Terrain::from_bytes(&[gray, black].concat(), "a.raw", &plain().with_sample_type(Some(kind)))
    };
    assert_eq!(told(SampleType::U8).unwrap().range(), [20.0, 220.0]);
    assert_eq!(told(SampleType::U16).unwrap().range()[0], 0.0);

    let trough =
        |side: u32| (0..side * side).map(move |at| (100 * (at % side).abs_diff(30)) as u16);
    let deep: Vec<u8> = trough(64).flat_map(u16::to_le_bytes).collect();
    let rgb: Vec<u8> = trough(63).flat_map(|height| [(height / 50) as u8; 3]).collect();
    for plain_map in [deep, rgb, [0, 128].repeat(4096)] {
        assert!(!assumes(&open(&plain_map, "a.raw").unwrap(), "planes"));
    }
    for highest in [300.0, 60_000.0] {
        let north = hill().take(2048).flat_map(|height| ((highest * height) as u16).to_le_bytes());
        let half_flat = open(&north.chain([0; 4096]).collect::<Vec<_>>(), "a.raw").unwrap();
        assert!(half_flat.range()[1] > 255.0 && !assumes(&half_flat, "planes"));
    }
}
