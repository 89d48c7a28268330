//! Pictures that are not plainly gray, and OpenEXR.

use exr::prelude::{AnyChannel, AnyChannels, FlatSamples, Image, WritableImage};

use super::files::{awkward_bytes, png};
use super::{assert_refused, open, samples};

#[test]
fn every_lossless_picture_gives_the_same_heights_and_a_jpeg_nearly() {
    let read = |name: &str| samples(&open(&awkward_bytes(name), name).unwrap());
    let expected = read("level.png");
    for name in [
        "hill.bmp",
        "hill.pgm",
        "hill.tga",
        "hill.webp",
        "almost_gray.png",
        "red_only.png",
        "rgb8.raw",
    ] {
        assert_eq!(read(name), expected, "{name}");
    }
    let errors = read("hill.jpg").into_iter().zip(expected).map(|(a, b)| a.unwrap() - b.unwrap());
    assert!(errors.map(f32::abs).all(|error| error <= 8.0));
}

#[test]
fn a_picture_is_gray_one_channel_or_refused() {
    let read =
        |data: [[u8; 3]; 4]| open(&png(png::ColorType::Rgb, 8, data.as_flattened(), |_| {}), "");
    for (data, expected) in [
        ([[1, 0, 0], [2, 3, 2], [2, 2, 1], [4; 3]], [0.0, 2.0, 2.0, 4.0]),
        ([[0, 1, 0], [2, 90, 0], [0, 200, 3], [0; 3]], [1.0, 90.0, 200.0, 0.0]),
    ] {
        assert_eq!(samples(&read(data).unwrap()), expected.map(Some));
    }
    // Sixteen bits split over red and green, and a flat Terrain-RGB tile.
    assert_refused(read([[9, 200, 0], [10, 7, 0], [90, 90, 0], [200, 1, 0]]), "colour picture");
    assert_refused(
        read([[1, 134, 160], [1, 134, 170], [1, 134, 180], [1, 134, 20]]),
        "colour picture",
    );
}

#[test]
fn a_pgm_keeps_its_numbers_whatever_its_white() {
    for file in
        [&b"P2\r\n# a note\r\n2 1\r\n4095\r\n7 4001\r\n"[..], b"P5 2 1 5000\n\x00\x07\x0f\xa1"]
    {
        assert_eq!(samples(&open(file, "").unwrap()), [Some(7.0), Some(4001.0)]);
    }
}

#[test]
fn an_exr_gives_its_one_channel_of_heights() {
    const HILL: [f32; 4] = [-3.5, 0.25, 900.0, 12.0];
    const OTHER: [f32; 4] = [700.0, 1.0, 2.0, 3.0];
    let read = |channels: &[(&str, [f32; 4])]| {
        let list = channels
            .iter()
            .map(|(name, values)| AnyChannel::new(*name, FlatSamples::F32(values.into())));
        let mut file = std::io::Cursor::new(Vec::new());
        Image::from_channels((2, 2), AnyChannels::sort(list.collect()))
            .write()
            .to_buffered(&mut file)
            .unwrap();
        open(file.get_ref(), "")
    };
    for channels in [
        &[("View.Depth.Z", HILL)][..],
        &[("A", HILL)],
        &[("R", HILL), ("G", HILL), ("B", HILL), ("A", [0.0; 4])],
        &[("R", HILL), ("G", [0.0; 4]), ("B", [1.0; 4])],
        &[("Height", HILL), ("flow", OTHER)],
        &[("Height.R", HILL), ("Flow.R", OTHER), ("Y", OTHER)],
        &[("R", HILL), ("G", HILL), ("B", HILL), ("Normal.Y", OTHER)],
    ] {
        assert_eq!(samples(&read(channels).unwrap()), HILL.map(Some), "{channels:?}");
    }
    assert_eq!(read(&[("Y", HILL), ("A", [1.0, 0.0, 1.0, 1.0])]).unwrap().nodata(), 1);
    assert_eq!(
        read(&[("Y", [0.0, 1.0, 2.0, 3.0]), ("A", [0.0, 1.0, 2.0, 3.0])]).unwrap().nodata(),
        0
    );
    assert_refused(read(&[("wear", HILL), ("flow", OTHER)]), r#"["flow", "wear"]"#);
}
