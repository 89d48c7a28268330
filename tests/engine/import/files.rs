//! Small terrain files of every kind.

use std::io::Cursor;

use frostline::{ByteOrder, HeightEncoding, ImportOptions};
use tiff::encoder::{Compression, DeflateLevel, Predictor, TiffEncoder, colortype};
use tiff::tags::Tag;

use crate::vectors::file;

pub const CORNERS: [u16; 4] = [0, 1, 256, 65_535];

pub fn plain() -> ImportOptions {
    ImportOptions::default()
}

pub fn png(
    colour: png::ColorType,
    bits: u8,
    data: &[u8],
    more: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.set_color(colour);
    encoder.set_depth(png::BitDepth::from_u8(bits).unwrap());
    more(&mut encoder);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

/// A 16-bit gray PNG with any header, and `stream` as its filtered rows.
pub fn png_by_hand(width: u32, height: u32, interlaced: bool, stream: &[u8]) -> Vec<u8> {
    let mut info = png::Info::with_size(width, height);
    (info.bit_depth, info.interlaced) = (png::BitDepth::Sixteen, interlaced);
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
    writer
        .write_chunk(png::chunk::IDAT, &miniz_oxide::deflate::compress_to_vec_zlib(stream, 6))
        .unwrap();
    drop(writer);
    bytes
}

/// A 2×2 TIFF. `tags` are numbers, text or 16-bit keys by their tag.
pub fn tiff<C: colortype::ColorType>(
    data: &[C::Inner],
    compression: Compression,
    tags: &[(Tag, &str)],
) -> Vec<u8>
where
    [C::Inner]: tiff::encoder::TiffValue,
{
    let mut bytes = Cursor::new(Vec::new());
    let predictor =
        if compression == Compression::Lzw { Predictor::Horizontal } else { Predictor::None };
    let mut encoder = TiffEncoder::new(&mut bytes)
        .unwrap()
        .with_compression(compression)
        .with_predictor(predictor);
    let mut image = encoder.new_image::<C>(2, 2).unwrap();
    image.rows_per_strip(1).unwrap();
    for &(tag, text) in tags {
        let numbers = || text.split(' ').map(|word| word.parse::<f64>().unwrap());
        match tag {
            Tag::GdalNodata | Tag::Unknown(_) => image.encoder().write_tag(tag, text),
            Tag::GeoKeyDirectoryTag => image
                .encoder()
                .write_tag::<&[u16]>(tag, &numbers().map(|key| key as u16).collect::<Vec<_>>()),
            _ => image.encoder().write_tag::<&[f64]>(tag, &numbers().collect::<Vec<_>>()),
        }
        .unwrap();
    }
    image.write_data(data).unwrap();
    bytes.into_inner()
}

/// A big-endian, uncompressed 16-bit TIFF in 16×16 tiles. A tile of `None` is left out.
pub fn tiled_tiff(width: u32, height: u32, tiles: [Option<u16>; 2]) -> Vec<u8> {
    let pair = |a: u32, b: u32| a << 16 | b;
    let length = |tile: Option<u16>| tile.map_or(0, |_| 512);
    let entries: [(u16, u16, u32, u32); 9] = [
        (256, 4, 1, width),
        (257, 4, 1, height),
        (258, 3, 1, pair(16, 0)),
        (259, 3, 1, pair(1, 0)),
        (262, 3, 1, pair(1, 0)),
        (322, 4, 1, 16),
        (323, 4, 1, 16),
        (324, 3, 2, pair(122, 634)),
        (325, 3, 2, pair(length(tiles[0]), length(tiles[1]))),
    ];
    let mut bytes = b"MM\0*\0\0\0\x08\0\x09".to_vec();
    for (tag, kind, count, value) in entries {
        bytes.extend(
            [
                &tag.to_be_bytes()[..],
                &kind.to_be_bytes(),
                &count.to_be_bytes(),
                &value.to_be_bytes(),
            ]
            .concat(),
        );
    }
    bytes.extend([0; 4]);
    bytes.extend(
        tiles
            .iter()
            .flat_map(|first| (0..256).flat_map(|at| (first.unwrap_or(0) + at).to_be_bytes())),
    );
    bytes
}

pub const ASC: &str = "ncols 2\nnrows 2\nxllcorner 500000\nyllcorner 4100000\ncellsize 30\nNODATA_value -9999\n0 1\n256 65535\n";

pub fn corner_files() -> Vec<(&'static str, Vec<u8>, ImportOptions)> {
    use png::ColorType::{Grayscale, GrayscaleAlpha, Rgb, Rgba};
    let wide = |channels: usize, alpha: bool| -> Vec<u8> {
        CORNERS
            .iter()
            .flat_map(|value| {
                [value.to_be_bytes().repeat(channels), [7; 2].repeat(alpha.into())].concat()
            })
            .collect()
    };
    let terrain_rgb = CORNERS
        .map(|metres| (u32::from(metres) * 10 + 100_000).to_be_bytes()[1..].to_vec())
        .concat();
    let floats = CORNERS.map(f32::from);
    vec![
        (
            "gray.png",
            png(Grayscale, 16, &wide(1, false), |e| {
                e.set_source_gamma(png::ScaledFloat::new(0.45))
            }),
            plain(),
        ),
        ("alpha.PNG", png(GrayscaleAlpha, 16, &wide(1, true), |_| {}), plain()),
        ("rgb.png", png(Rgb, 16, &wide(3, false), |_| {}), plain()),
        ("misnamed.raw", png(Rgba, 16, &wide(3, true), |_| {}), plain()),
        (
            "interlaced.png",
            png_by_hand(2, 2, true, &[0, 0, 0, 0, 0, 1, 0, 1, 0, 255, 255]),
            plain(),
        ),
        (
            "mapbox.png",
            png(Rgb, 8, &terrain_rgb, |_| {}),
            plain().with_encoding(Some(HeightEncoding::TerrainRgb)),
        ),
        ("unreal.R16", CORNERS.map(u16::to_le_bytes).concat(), plain()),
        (
            "mac.raw",
            wide(1, false),
            plain().with_byte_order(Some(ByteOrder::Big)).with_size(Some([2, 2])),
        ),
        (
            "unity.raw",
            [256, 65_535, 0, 1u16].map(u16::to_le_bytes).concat(),
            plain().with_flip_rows(true),
        ),
        ("little.r32", floats.map(f32::to_le_bytes).concat(), plain()),
        ("big.r32", floats.map(f32::to_be_bytes).concat(), plain()),
        ("grid.txt", ASC.into(), plain()),
        ("lzw.tif", tiff::<colortype::Gray16>(&CORNERS, Compression::Lzw, &[]), plain()),
        (
            "packbits.tif",
            tiff::<colortype::GrayI32>(&CORNERS.map(i32::from), Compression::Packbits, &[]),
            plain(),
        ),
        (
            "deflate.tif",
            tiff::<colortype::Gray32Float>(&floats, Compression::Deflate(DeflateLevel::Fast), &[]),
            plain(),
        ),
        (
            "double",
            tiff::<colortype::Gray64Float>(&CORNERS.map(f64::from), Compression::Uncompressed, &[]),
            plain(),
        ),
        (
            "rgb.tif",
            tiff::<colortype::RGB16>(
                CORNERS.map(|value| [value; 3]).as_flattened(),
                Compression::Lzw,
                &[],
            ),
            plain(),
        ),
    ]
}

pub fn hex_world_files() -> Vec<(String, Vec<u8>)> {
    let maps = ["p_full", "p_plain", "p_rivers", "legacy/p_rivers.v1", "legacy/p_rivers.v2"];
    let names = maps
        .iter()
        .flat_map(|map| ["hxmp", "hexmap.json"].map(|kind| format!("maps/{map}.{kind}")));
    names.map(|name| (name.clone(), file(&name))).collect()
}

/// The path of one of the files in `tests/data/awkward`.
pub fn awkward(name: &str) -> std::path::PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/data/awkward", name].iter().collect()
}

pub fn awkward_bytes(name: &str) -> Vec<u8> {
    std::fs::read(awkward(name)).unwrap()
}

/// A grid in metres with no place, whose rows are parted by `/`.
pub fn grid(rows: &str) -> Vec<u8> {
    let (height, cells) = (rows.split('/').count(), rows.replace('/', " "));
    format!("ncols {} nrows {height} {cells}", cells.split_whitespace().count() / height).into()
}
