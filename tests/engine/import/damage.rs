//! Files that are cut short, boastful or mutated.

use frostline::Terrain;

use super::files::{
    awkward, awkward_bytes, corner_files, hex_world_files, plain, png_by_hand, tiled_tiff,
};
use super::open;
use crate::support::mutate;
use crate::vectors::file;

#[test]
fn cut_files_and_boastful_headers_are_refused() {
    for (name, bytes, options) in corner_files()
        .into_iter()
        .filter(|(name, ..)| name.contains(".png") || name.contains(".tif"))
    {
        assert!(
            (0..bytes.len() - 4)
                .all(|len| Terrain::from_bytes(&bytes[..len], name, &options).is_err()),
            "{name}"
        );
    }
    for (name, bytes) in hex_world_files() {
        assert!(
            (0..bytes.len()).rev().step_by(61).all(|len| open(&bytes[..len], "").is_err()),
            "{name}"
        );
    }
    for side in [16_000u32, 4_000_000_000] {
        let files = [
            png_by_hand(side.min(1 << 30), side.min(1 << 30), false, &[0; 64]),
            tiled_tiff(side, side, [Some(1), Some(1)]),
            format!("ncols {side}\nnrows {side}\n1 2 3").into_bytes(),
            [&b"HXMP\x03"[..], &side.to_le_bytes(), &side.to_le_bytes(), &[0; 64]].concat(),
            format!(r#"{{"version":3,"width":{side},"height":{side},"cells":"AAAA"}}"#)
                .into_bytes(),
        ];
        for error in files.iter().map(|bytes| open(bytes, "").unwrap_err().to_string()) {
            assert!(
                ["cut short", "at most", "damaged"].iter().any(|cause| error.contains(cause)),
                "{error}"
            );
        }
    }
}

#[test]
fn mutated_files_never_panic() {
    let mut files = corner_files();
    files.extend(
        ["maps/p_plain.hxmp", "maps/p_plain.hexmap.json"].map(|name| (name, file(name), plain())),
    );
    files.extend([
        ("N42E001.hgt", vec![1; 18], plain()),
        ("", tiled_tiff(20, 3, [Some(1), None]), plain()),
    ]);
    let (mut rng, mut opened) = (fastrand::Rng::with_seed(12), 0);
    for (name, bytes, options) in files {
        for _ in 0..3000 {
            if let Ok(terrain) = Terrain::from_bytes(&mutate(&mut rng, &bytes), name, &options) {
                let cells = (terrain.width() * terrain.height()) as usize;
                assert!(
                    terrain
                        .into_height_map(&Default::default())
                        .is_ok_and(|map| map.levels().len() == cells)
                );
                opened += 1;
            }
        }
    }
    assert!(opened > 5000);
}

fn awkward_names() -> Vec<String> {
    let entries = std::fs::read_dir(awkward("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn every_cut_of_a_picture_an_archive_or_a_masked_tiff_is_refused() {
    let names = [
        "hill.bmp",
        "hill.jpg",
        "hill.pgm",
        "hill.tga",
        "hill.webp",
        "hill_float.exr",
        "hill_half.exr",
    ];
    for name in names.into_iter().chain(["N46E007.hgt.gz", "N46E007.hgt.zip", "mask.tif"]) {
        let bytes = awkward_bytes(name);
        // A TGA's footer and a JPEG's end marker hold no heights.
        let spare = if name.ends_with("tga") { 26 } else { 2 * usize::from(name.ends_with("jpg")) };
        // Under three bytes, an archive is a tile of one cell.
        for len in 3..bytes.len() - spare {
            assert!(open(&bytes[..len], name).is_err(), "{name} cut to {len}");
        }
    }
}

#[test]
fn mutated_awkward_files_never_panic() {
    let (mut rng, mut opened) = (fastrand::Rng::with_seed(17), 0);
    for name in awkward_names() {
        let bytes = awkward_bytes(&name);
        for _ in 0..400 {
            // GDAL's tags come before the samples, within the first few hundred bytes.
            let (head, rest) =
                bytes.split_at(bytes.len().min(if rng.bool() { 500 } else { 1 << 20 }));
            if let Ok(terrain) = open(&[&mutate(&mut rng, head), rest].concat(), &name) {
                #[cfg(feature = "internal-tools")]
                assert!(
                    (0.0..=1.0).contains(&frostline::tool::world::water_share(&terrain)),
                    "{name}"
                );
                assert!(
                    terrain.latitudes().iter().flatten().all(|edge| edge.abs() <= 90.0),
                    "{name}"
                );
                assert!(terrain.cell_metres().is_none_or(f64::is_finite), "{name}");
                opened += 1;
            }
        }
    }
    assert!(opened > 3000);
}

#[test]
fn mutated_files_beside_a_terrain_never_panic() {
    let (folder, mut rng, mut placed) =
        (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(18), 0);
    for name in awkward_names() {
        std::fs::copy(awkward(&name), folder.path().join(name)).unwrap();
    }
    let arc_info = b"Projection UTM\nZone 13\nZunits FEET\nUnits METERS\nYshift 0.0".to_vec();
    for (terrain, beside, bytes) in [
        ("a_ft.asc", "a_ft.prj", None),
        ("a_ft.asc", "a_ft.prj", Some(arc_info)),
        (
            "a_ft.asc",
            "a_ft.prj",
            Some(b"+proj=lcc +lat_1=38.4 +lat_2=37 +x_0=2e6 +units=us-ft".to_vec()),
        ),
        ("tfw.tif", "tfw.tfw", None),
        ("tfw.tif", "tfw.tif.aux.xml", None),
        ("scale_baseline.tif", "scale_baseline.tif.aux.xml", None),
        ("mask_beside.tif", "mask_beside.tif.msk", None),
    ] {
        let bytes = bytes.unwrap_or_else(|| awkward_bytes(beside));
        for _ in 0..1000 {
            std::fs::write(folder.path().join(beside), mutate(&mut rng, &bytes)).unwrap();
            let terrain = Terrain::open(folder.path().join(terrain), &plain());
            placed += usize::from(terrain.is_ok_and(|terrain| terrain.latitudes().is_some()));
        }
        std::fs::write(folder.path().join(beside), bytes).unwrap();
    }
    assert!(placed > 2000);
}
