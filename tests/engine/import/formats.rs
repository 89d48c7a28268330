//! PNG, raw files, SRTM, ASCII grids, TIFF and hex-world's maps, and turning their samples into levels.

use frostline::{HeightEncoding, ImportOptions, Terrain, TerrainFormat, Units};
use tiff::encoder::{Compression, colortype};
use tiff::tags::Tag;

use super::files::{ASC, CORNERS, corner_files, hex_world_files, plain, png, tiff, tiled_tiff};
use super::{latitudes, open, samples};
use crate::support::level_at;
use crate::vectors::file;

#[test]
fn the_same_corners_come_back_from_every_format() {
    for (name, bytes, options) in corner_files() {
        let terrain = Terrain::from_bytes(&bytes, name, &options)
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(samples(&terrain), CORNERS.map(|value| Some(value.into())), "{name}");
        assert_eq!(
            (terrain.range(), terrain.nodata(), latitudes(&terrain)),
            ([0.0, 65_535.0], 0, None),
            "{name}"
        );
    }
}

#[test]
fn pictures_with_palettes_voids_and_colour() {
    use png::ColorType::{GrayscaleAlpha, Indexed, Rgb};
    let palette = png(Indexed, 2, &[0b0001_0000, 0b1000_0000], |e| {
        e.set_palette(vec![9, 9, 9, 200, 200, 200, 50, 50, 50])
    });
    assert_eq!(samples(&open(&palette, "").unwrap()), [9.0, 200.0, 50.0, 9.0].map(Some));
    let holed = open(&png(GrayscaleAlpha, 8, &[5, 255, 0, 0, 7, 255, 8, 9], |_| {}), "").unwrap();
    assert_eq!(samples(&holed), [Some(5.0), None, Some(7.0), Some(8.0)]);

    let tile = png(Rgb, 8, &[128, 0, 0, 128, 1, 128, 127, 255, 0, 137, 219, 68], |_| {});
    assert!(open(&tile, "").unwrap_err().to_string().contains("ImportOptions::encoding"));
    let terrarium = plain().with_encoding(Some(HeightEncoding::Terrarium));
    let terrain = Terrain::from_bytes(&tile, "", &terrarium).unwrap();
    assert_eq!(
        (samples(&terrain), terrain.units()),
        ([0.0, 1.5, -1.0, 2523.0 + 68.0 / 256.0].map(Some).to_vec(), Units::Metres)
    );
    assert!(
        Terrain::from_bytes(ASC.as_bytes(), "", &terrarium)
            .unwrap_err()
            .to_string()
            .contains("does not apply")
    );
}

#[test]
fn raw_files_tell_their_byte_order_and_depth_or_ask() {
    let heights: Vec<u16> =
        (0..64 * 64).map(|at| (20_000.0 + 900.0 * level_at(at % 64, at / 64)) as u16).collect();
    let expected: Vec<_> = heights.iter().map(|&height| Some(f32::from(height))).collect();
    for (end, encode) in
        [("little", u16::to_le_bytes as fn(u16) -> [u8; 2]), ("big", u16::to_be_bytes)]
    {
        let bytes: Vec<u8> = heights.iter().copied().flat_map(encode).collect();
        let terrain = open(&bytes, "hills.raw").unwrap();
        assert!(
            samples(&terrain) == expected
                && terrain.assumptions().iter().any(|note| note.starts_with(end))
        );
        // Half of it is as long as an 8-bit square, but does not look like one.
        assert!(
            open(&bytes[..4096], "half.raw")
                .unwrap_err()
                .to_string()
                .contains("ImportOptions::size")
        );
        let sized =
            |size| Terrain::from_bytes(&bytes[..4096], "half.raw", &plain().with_size(Some(size)));
        assert_eq!(samples(&sized([64, 32]).unwrap()), expected[..2048]);
        assert!(sized([64, 64]).is_err() && sized([u32::MAX; 2]).is_err());
    }
    let bytes: Vec<u8> = heights.iter().map(|height| (height / 64) as u8).collect();
    let widened: Vec<u8> = bytes[..2048].iter().flat_map(|&byte| [byte; 2]).collect();
    let floats: Vec<u8> =
        heights.iter().flat_map(|&height| (f32::from(height) / 7.0).to_le_bytes()).collect();
    assert!(open(&widened, "wide.raw").unwrap_err().to_string().contains("sample_type"));
    assert_eq!(open(&floats, "f.raw").unwrap().sample(3, 0), Some(f32::from(heights[3]) / 7.0));
    assert_eq!(open(&bytes, "eight.raw").unwrap().sample(3, 0), Some(bytes[3].into()));
}

#[test]
fn an_srtm_tile_knows_its_place_and_its_voids() {
    let bytes = [1100, i16::MIN, -55, 256].map(i16::to_be_bytes).concat();
    for (name, expected) in [
        ("N42E001.hgt", Some([43.0, 42.0])),
        ("s09w078.SRTMGL1.HGT", Some([-8.0, -9.0])),
        ("a.hgt", None),
    ] {
        let terrain = open(&bytes, name).unwrap();
        assert_eq!(
            (latitudes(&terrain), samples(&terrain)),
            (expected, vec![Some(1100.0), None, Some(-55.0), Some(256.0)])
        );
        let levels = terrain.into_height_map(&Default::default()).unwrap();
        assert_eq!((levels.level(0, 0), levels.level(0, 1)), (Some(2.0), Some(-0.1)));
    }
}

#[test]
fn ascii_grids_read_alike_in_any_spelling() {
    let clean = "ncols 3\nnrows 2\nxllcorner 7.5\nyllcorner 46\ncellsize 0.25\nNODATA_value -9999\n1.5 -9999 3\n-4 5000.25 6\n";
    let utf16 = |text: &str| {
        [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
    };
    let mut spellings: Vec<Vec<u8>> = vec![utf16(&clean.replace('\n', "\r\n"))];
    let texts = [
        clean.to_uppercase().replace('\n', "\r"),
        format!(
            "\u{feff}Survey of 2020\n# in metres\n{}\n\n\u{1a}",
            clean.replace(' ', " \t\u{a0}")
        ),
        clean.replace('.', ","),
        clean.replace('.', ",").replace(' ', ";"),
        clean.replace(' ', ",").replace('\n', ",\n"),
        clean.replace(' ', ", "),
        clean.replace('\n', " "),
        clean.replace("NODATA_value -9999\n", "").replace("-4 ", "\u{2212}0.4D+01\n"),
        clean.replace("-9999", "nan").replace("ncols 3", "ncols = 3.0"),
        clean
            .replace("value -9999", "value -3.4028234663852886e+38")
            .replace("-9999", "-3.402823e38"),
        clean.replace("yllcorner 46\ncellsize", "dx 0.5\nyllcenter 46.125\ndy"),
    ];
    spellings.extend(texts.map(String::into_bytes));
    for bytes in spellings {
        let text = String::from_utf8_lossy(&bytes);
        let terrain = open(&bytes, "").unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(
            samples(&terrain),
            [Some(1.5), None, Some(3.0), Some(-4.0), Some(5000.25), Some(6.0)],
            "{text}"
        );
        assert_eq!(latitudes(&terrain), Some([46.5, 46.0]), "{text}");
    }
    for (from, to, message) in [
        (
            "1.5 -9999 3\n-4 5000.25",
            "1 2 3\n4 5,000",
            "line 8: \"5,000\" could have a decimal comma",
        ),
        ("5000.25", "987,5", "other values have a point"),
        ("5000.25", "high", "line 8: \"high\" is not a number"),
        ("5000.25", "5 000", "3x2 cells, but 7 values"),
        ("nrows 2\n", "", "no nrows"),
        ("ncols 3", "ncols -3", "line 1"),
    ] {
        let error = open(clean.replace(from, to).as_bytes(), "").unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn projected_coordinates_are_not_taken_for_degrees() {
    for (x, y, cell, expected) in [
        (0, 0, 1.0, None),
        (0, 0, 0.5, None),
        (10, 20, 2.0, None),
        (300, 5000, 0.1, None),
        (-105, 40, 0.01, Some([40.02, 40.0])),
        (-180, -90, 90.0, Some([90.0, -90.0])),
    ] {
        let text = format!(
            "ncols 4\nnrows 2\nxllcorner {x}\nyllcorner {y}\ncellsize {cell}\n1 2 3 4 5 6 7 8"
        );
        assert_eq!(latitudes(&open(text.as_bytes(), "").unwrap()), expected, "{text}");
    }
}

#[test]
fn gdals_metadata_is_read_as_xml() {
    let scale = r#"<Item sample="0" role="scale">2</Item>"#;
    for (xml, sample, is_damaged) in [
        ("<Item role='scale' name='a > b'\n sample = '0'> 2 </Item>".to_owned(), 20.0, false),
        (format!(r#"<!-- <Item sample="0" role="scale">9</Item> -->{scale}"#), 20.0, false),
        (format!(r#"<Item sample="1" role="scale">9</Item>{scale}"#), 20.0, false),
        (format!(r#"<Item name="by">R&D</b></Item>{scale}"#), 20.0, false),
        (format!(r#"{scale}<Item sample="0" role="off"#), 20.0, true),
        (scale.replace("</Item>", ""), 10.0, true),
    ] {
        let xml = format!("<GDALMetadata>{xml}</GDALMetadata>");
        let tags = [(Tag::Unknown(42_112), xml.as_str())];
        let file = tiff::<colortype::GrayI16>(&[10; 4], Compression::Uncompressed, &tags);
        let terrain = open(&file, "").unwrap();
        let is_noted = terrain.assumptions().iter().any(|note| note.contains("damage"));
        assert_eq!((terrain.sample(0, 0), is_noted), (Some(sample), is_damaged), "{xml}");
    }
}

#[test]
fn geotiffs_give_their_voids_units_and_latitudes() {
    let placed = |keys, scale| {
        let tags = [
            (Tag::GdalNodata, "-99.99000000000000001"),
            (Tag::GeoKeyDirectoryTag, keys),
            (Tag::ModelTiepointTag, "0 0 0 6 50 0"),
            (Tag::ModelPixelScaleTag, scale),
        ];
        open(
            &tiff::<colortype::Gray32Float>(
                &[1.0, -99.99, 3.0, 4.0],
                Compression::Uncompressed,
                &tags,
            ),
            "",
        )
        .unwrap()
    };
    let degrees = placed("1 1 0 1 1024 0 1 2", "1 0.5 0");
    assert_eq!(samples(&degrees), [Some(1.0), None, Some(3.0), Some(4.0)]);
    assert_eq!((latitudes(&degrees), degrees.units()), (Some([50.0, 49.0]), Units::Metres));
    let projected = placed("1 1 0 2 1024 0 1 1 4099 0 1 9003", "1 0.5 0");
    assert_eq!((latitudes(&projected), projected.units()), (None, Units::Feet));
    let south_up = placed("1 1 0 1 1024 0 1 2", "1 -0.5 0");
    assert_eq!((latitudes(&south_up), south_up.sample(0, 0)), (Some([51.0, 50.0]), Some(3.0)));

    let gdal = r#"<GDALMetadata><Item name="SCALE" sample="0" role="scale">0.5</Item>
        <Item name="OFFSET" sample="0" role="offset">100</Item><Item name="UNITTYPE" sample="0" role="unittype">ft</Item>"#;
    let scaled = tiff::<colortype::GrayI16>(
        &[10, i16::MIN, -30, 0],
        Compression::Lzw,
        &[(Tag::Unknown(42_112), gdal)],
    );
    let scaled = open(&scaled, "").unwrap();
    assert_eq!(
        (samples(&scaled), scaled.units()),
        (vec![Some(105.0), None, Some(85.0), Some(100.0)], Units::Feet)
    );

    let tiled = open(&tiled_tiff(20, 3, [Some(1000), Some(2000)]), "").unwrap();
    assert_eq!(
        (tiled.sample(15, 2), tiled.sample(17, 1), tiled.units()),
        (Some(1047.0), Some(2017.0), Units::Unitless)
    );
    let sparse = open(&tiled_tiff(20, 3, [Some(1000), None]), "").unwrap();
    assert_eq!((sparse.nodata(), sparse.sample(17, 1)), (0, Some(0.0)));
}

#[test]
fn lzw_tiles_that_overhang_the_image_are_read() {
    // Written by tifffile: 76×64 in 64×64 tiles. The right-hand tile is nearly all padding.
    let terrain = open(include_bytes!("../../data/lzw_tiles.tif"), "").unwrap();
    assert_eq!(
        samples(&terrain),
        (0..76 * 64).map(|at| Some((at * 37 % 211) as f32)).collect::<Vec<_>>()
    );
}

#[test]
fn hex_world_maps_of_every_version_keep_their_levels() {
    for (name, bytes) in hex_world_files() {
        let terrain = open(&bytes, "").unwrap();
        assert_eq!(terrain.format() == TerrainFormat::Hxmp, name.ends_with("hxmp"));
        let levels =
            file(&format!("{}.elev.i8", name.replace("legacy/", "").split('.').next().unwrap()));
        let expected: Vec<f32> = levels.iter().map(|&byte| f32::from(byte as i8)).collect();
        assert_eq!(
            terrain.into_height_map(&Default::default()).unwrap().levels(),
            expected,
            "{name}"
        );
    }
}

#[test]
fn voids_are_filled_from_their_own_surroundings() {
    let height = |col: u32, row: u32| match (col, row) {
        (0..4, _) => -3000,
        (6..50, 5..45) => -9999,
        _ => 550 + 11 * col as i32,
    };
    let body: Vec<String> = (0..60 * 50).map(|at| height(at % 60, at / 60).to_string()).collect();
    let terrain = open(format!("ncols 60 nrows 50 {}", body.join(" ")).as_bytes(), "").unwrap();
    assert_eq!(terrain.nodata(), 44 * 40);
    let map = terrain.into_height_map(&Default::default()).unwrap();
    for (col, row) in (6..50).flat_map(|col| (5..45).map(move |row| (col, row))) {
        let level = map.level(col, row).unwrap();
        assert!(
            (1.1..=2.0).contains(&level) && (level - map.level(col + 1, row).unwrap()).abs() < 0.2
        );
    }
    assert!(open(b"ncols 1 nrows 2 -9999 nan", "").unwrap_err().to_string().contains("every cell"));
}

#[test]
fn unitless_files_span_their_range_and_options_override_it() {
    let levels = |heights: [u16; 4], options: ImportOptions| {
        let terrain =
            Terrain::from_bytes(&heights.map(u16::to_le_bytes).concat(), "a.r16", &options)
                .unwrap();
        terrain.into_height_map(&Default::default()).unwrap().levels().to_vec()
    };
    assert_eq!(levels([10, 20, 30, 40], plain()), [0.0, 4.0, 8.0, 12.0]);
    assert_eq!(
        levels([10, 20, 30, 40], plain().with_sea_level(Some(20.0))),
        [-6.0, 0.0, 6.0, 12.0]
    );
    assert_eq!(
        levels([10, 20, 30, 40], plain().with_level_height(Some(10.0))),
        [0.0, 1.0, 2.0, 3.0]
    );
    assert_eq!(levels([7; 4], plain()), [0.0; 4]);
    assert_eq!(levels([7; 4], plain().with_sea_level(Some(9.0))), [-2.0; 4]);
}
